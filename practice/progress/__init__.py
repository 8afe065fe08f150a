"""What a student knows, judged from their first tries, and what they should do next."""
