"""Ending a fight, and taking its loot."""
