"""Days that pass for everyone at once: healing, work and upkeep."""
