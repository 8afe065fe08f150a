"""Finds an expression that explains many students' wrong answers, though each had different numbers."""
