"""The Party page: one creature, its sheet, and all that builds it."""
