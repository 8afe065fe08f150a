"""Connecting to a campus’s learning system, and talking to it."""
