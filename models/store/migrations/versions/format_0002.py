"""Encounters, the chronicle of a campaign, blobs, and more about each line of the log."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, LargeBinary, Text

from models.store.migrations.record_tables import create_records

revision = "0002"
down_revision = "0001"

_TOKENS = "unicode61 remove_diacritics 2"


def upgrade() -> None:
    create_records("deadlines", name=Text, due=Integer)
    create_records("encounters", name=Text, stage=Text)
    create_records("figures", encounter="encounters", creature="creatures?")
    create_records("prompts", text=Text)
    create_records("players", name=Text)
    create_records("game_nights", date=Text)
    create_records("notes", title=Text)
    op.create_table(
        "blobs",
        Column("id", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    op.execute(f"CREATE VIRTUAL TABLE blob_search USING fts5(id UNINDEXED, text, tokenize='{_TOKENS}')")
    op.add_column("log", Column("hidden", Boolean, nullable=False, server_default="0"))
    op.add_column("log", Column("detail", Text, nullable=False, server_default=""))
    op.add_column("log", Column("topic", Text, nullable=False, server_default=""))
    op.add_column("log", Column("mark", Text))
    op.create_index("ix_log_mark", "log", ["mark"])
