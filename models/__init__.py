"""The game and its storage. Nothing here loads Qt."""
