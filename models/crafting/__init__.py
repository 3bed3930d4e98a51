"""Making things: the Craft skill and the creation of magic items."""
