"""Sheets, summaries, stat blocks and unit cards as PDF. Loads no Qt."""
