"""The dice box and hidden rolls."""
