"""Encounters, prompts, deadlines, and log lines that are hidden or have details."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, Text

from models.store.migrations.record_tables import create_records

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    create_records("deadlines", name=Text, due=Integer)
    create_records("encounters", name=Text, stage=Text)
    create_records("figures", encounter="encounters", creature="creatures?")
    create_records("prompts", text=Text)
    op.add_column("log", Column("hidden", Boolean, nullable=False, server_default="0"))
    op.add_column("log", Column("detail", Text, nullable=False, server_default=""))
