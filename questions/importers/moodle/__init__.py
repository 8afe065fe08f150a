"""Reads Moodle XML."""
