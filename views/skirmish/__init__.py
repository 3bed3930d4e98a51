"""The Skirmish page: armies, their units, and wound bands."""
