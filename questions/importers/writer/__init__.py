"""Writes a foreign question as a question file."""
