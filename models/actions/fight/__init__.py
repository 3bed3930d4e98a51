"""What happens in a fight. Its actions are deeds, which can stop for a question; see `play`."""
