"""The grid of the fire rule."""
