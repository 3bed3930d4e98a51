"""Forms for the campaign's own entries, drawn from the content schema, and their packs."""
