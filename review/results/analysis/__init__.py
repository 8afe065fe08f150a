"""From marked answers to a report: which mistakes were made, and how well each part works."""
