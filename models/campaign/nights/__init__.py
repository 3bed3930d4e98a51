"""What is read from the game nights: their order, their recaps, and the characters as they then were."""
