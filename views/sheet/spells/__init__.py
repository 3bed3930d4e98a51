"""The Spells tab: learning, preparing, casting, using items, and routines."""
