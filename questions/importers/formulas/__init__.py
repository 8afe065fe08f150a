"""The formulas of calculated questions: parsed, worked out and written as Python, but never run."""
