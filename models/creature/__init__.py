"""A character or monster, and its computed sheet."""
