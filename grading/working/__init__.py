"""A student's working: lines that should each equal the answer. It never changes a mark."""
