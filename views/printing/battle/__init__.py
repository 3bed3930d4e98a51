"""A battle on paper: unit cards, the roster, the rules and counters."""
