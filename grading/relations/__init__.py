"""Equations and inequalities: how they are read, and whether two hold at the same points."""
