"""The Armory page: designing weapons and armor."""
