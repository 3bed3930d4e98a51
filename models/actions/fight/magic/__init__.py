"""Spells and special attacks."""
