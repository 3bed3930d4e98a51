"""What the window does when something goes wrong, and the backups that it keeps against that day."""
