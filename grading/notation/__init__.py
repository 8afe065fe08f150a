"""From text to a tree, and from a tree to LaTeX."""
