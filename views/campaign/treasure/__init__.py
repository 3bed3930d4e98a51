"""The Treasure tab of the Campaign page."""
