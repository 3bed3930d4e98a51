"""Definitions of races, classes, feats, spells, items and creatures; packs of them; finding one by name."""
