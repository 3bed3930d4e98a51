"""The party stash, and what is done with loot."""
