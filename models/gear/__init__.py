"""Building, naming and pricing items; containers; load."""
