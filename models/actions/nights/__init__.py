"""The roster of players and characters, and their game nights."""
