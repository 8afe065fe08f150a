"""Works a variant again as students might: with a step gone wrong, or with every step rounded."""
