"""Reads question files. No author's code runs here."""
