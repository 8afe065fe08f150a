"""What to tell a student whose answer is wrong."""
