"""Reads and writes spreadsheets, as CSV in any dialect or as xlsx. Needs no Django."""
