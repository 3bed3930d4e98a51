"""Formulas, modifiers, stacking, breakdowns and odds. Knows no content."""
