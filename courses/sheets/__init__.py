"""Reads and writes spreadsheets, as CSV in any dialect or as xlsx, and reads ods. Needs no Django."""
