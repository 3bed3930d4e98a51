"""Bringing things into a campaign, with a preview first, and taking them out."""
