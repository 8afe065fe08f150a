"""What an attempt earns: marking, which score counts, and when it is released."""
