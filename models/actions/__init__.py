"""Every function that returns a Change, and settle()."""
