"""Creatures as figures on a battlefield."""
