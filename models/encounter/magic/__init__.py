"""Spells and special attacks in a fight: their numbers, what each target faces, and the odds."""
