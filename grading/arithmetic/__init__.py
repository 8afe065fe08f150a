"""From a tree to its value, exactly or within a known error."""
