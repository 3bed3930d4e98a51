"""Marks on paper, lines of text, and blocks that flow on to pages. Nothing here knows the game."""
