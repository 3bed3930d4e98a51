"""House rules for armor."""
