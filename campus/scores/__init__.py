"""Keeps the platform’s gradebook in step with the scores here."""
