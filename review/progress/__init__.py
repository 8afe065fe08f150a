"""What staff see of practice: the class's mastery and slips, and who needs help."""
