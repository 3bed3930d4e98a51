"""A whole campaign as a folder of text."""
