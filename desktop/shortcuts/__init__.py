"""Help's list of every key."""
