"""What an exam is: its file, its terms, its validation, and the built-in ones."""
