"""Runs authors' code in a confined child process."""
