"""Units of five in a fight."""
