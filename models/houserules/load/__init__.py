"""House rules for load."""
