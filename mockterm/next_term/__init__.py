"""What becomes of a course when its term ends: it is copied, archived or deleted."""
