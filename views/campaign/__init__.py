"""The Campaign page: money, experience and the log."""
