"""Players, game nights, notes and blobs."""

from alembic import op
from sqlalchemy import Column, LargeBinary, Text

from models.store.migrations.record_tables import create_records

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    create_records("players", name=Text)
    create_records("game_nights", date=Text)
    create_records("notes", title=Text)
    op.create_table(
        "blobs",
        Column("id", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    op.execute(
        "CREATE VIRTUAL TABLE blob_search USING fts5(id UNINDEXED, text, tokenize='unicode61 remove_diacritics 2')"
    )
    op.add_column("log", Column("topic", Text, nullable=False, server_default=""))
    op.add_column("log", Column("mark", Text))
    op.create_index("ix_log_mark", "log", ["mark"])
