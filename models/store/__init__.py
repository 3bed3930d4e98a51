"""A campaign as one SQLite file. The only SQL."""
