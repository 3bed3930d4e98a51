"""Casting a spell, using a special attack, and an area effect, on the figures of a fight."""
