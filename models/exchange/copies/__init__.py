"""A player's copy of a campaign, and bringing a character up to date when its file comes back."""
