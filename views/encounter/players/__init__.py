"""The window that the players see."""
