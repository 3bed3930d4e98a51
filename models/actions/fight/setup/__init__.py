"""Before a fight and after it."""
