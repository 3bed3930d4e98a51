"""The Roster tab: where things stand, the players, and their characters."""
