"""Turns a template and a seed into a variant. This runs authors' code, so only the sandbox imports it."""
