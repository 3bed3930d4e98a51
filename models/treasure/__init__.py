"""Random treasure, fair shares and wealth."""
