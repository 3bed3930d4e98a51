"""Units of five on the Encounter page."""
