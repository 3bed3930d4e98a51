"""Entries and sections of rules as rich text, for the reader and the homebrew preview."""
