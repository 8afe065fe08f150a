"""Sitting an exam: attempts, answers, dealing and deadlines."""
