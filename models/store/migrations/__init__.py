"""The revisions of the campaign file, for Alembic."""
