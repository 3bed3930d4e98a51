"""Preparing encounters ahead of their fights."""
