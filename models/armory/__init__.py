"""Trying items on a creature: what one would change, and what a budget buys."""
