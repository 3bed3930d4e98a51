"""The character file: `reading` and `writing` it, its lists, and the `Character` that it holds."""
