"""The first format."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, Text

from models.store.migrations.record_tables import create_records

revision = "0001"
down_revision = None


def upgrade() -> None:
    create_records("campaign", name=Text, now=Integer)
    create_records("switches", on=Boolean)
    create_records("rule_states", rule=Text, owner=Text)
    create_records("homebrew", kind=Text)
    create_records("creatures", name=Text, race=Text, role=Text, master="creatures?")
    create_records("items", holder="creatures", container="items?", count=Integer)
    create_records("effects", creature="creatures", entry=Text, on="items?")
    create_records("ledger", creature="creatures", time=Integer, account=Text, amount=Integer)
    create_records("armies", name=Text)
    create_records("units", army="armies", creature="creatures", number=Integer)
    create_records("routines", name=Text)
    create_records("jobs", crafter="creatures")
    op.create_table(
        "log",
        Column("id", Integer, primary_key=True),
        Column("step", Integer, index=True),
        Column("time", Integer, nullable=False),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "steps",
        Column("id", Integer, primary_key=True),
        Column("label", Text, nullable=False),
        Column("undone", Boolean, nullable=False, index=True),
        Column("forward", Text, nullable=False),
        Column("backward", Text, nullable=False),
        sqlite_autoincrement=True,
    )
