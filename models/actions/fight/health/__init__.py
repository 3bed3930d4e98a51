"""Wounds and afflictions, and recovering from them."""
