"""The Projects tab: what house rules offer for long undertakings."""
