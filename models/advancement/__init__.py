"""Building a creature by the rules: what is left to choose, what is open, and what is wrong."""
