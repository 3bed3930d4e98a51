"""Telling what a file or a pasted text is, and reading it."""
