"""The Encounter page: preparing a fight, and running it."""
