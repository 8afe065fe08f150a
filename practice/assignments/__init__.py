"""Set work: built like an exam, and worked like a drill."""
