"""HTML in, Markdown out."""
