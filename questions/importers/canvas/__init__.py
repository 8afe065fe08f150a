"""Reads the QTI 1.2 that Canvas writes, for Classic and New Quizzes."""
