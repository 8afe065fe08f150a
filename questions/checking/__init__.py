"""Decides whether drawn variants are fit for students."""
