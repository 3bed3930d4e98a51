"""Playing a battle many times over, to see who is likely to win it."""
