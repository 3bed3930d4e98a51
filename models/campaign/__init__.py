"""The whole state of a game, and the rules that it is played by."""
