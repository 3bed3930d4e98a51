"""The first format."""

from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    _records("campaign", name=Text, now=Integer)
    _records("switches", on=Boolean)
    _records("rule_states", rule=Text, owner=Text)
    _records("homebrew", kind=Text)
    _records("creatures", name=Text, race=Text, role=Text, master="creatures?")
    _records("items", holder="creatures", container="items?", count=Integer)
    _records("effects", creature="creatures", entry=Text, on="items?")
    _records("ledger", creature="creatures", time=Integer, account=Text, amount=Integer)
    _records("armies", name=Text)
    _records("units", army="armies", creature="creatures", number=Integer)
    _records("routines", name=Text)
    _records("jobs", crafter="creatures")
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


def _records(table: str, /, **columns: Any) -> None:
    """Each column is given as its type, or as the table that it refers to, with "?" if it may be null."""
    middle = (_column(name, kind) for name, kind in columns.items())
    op.create_table(table, Column("id", Text, primary_key=True), *middle, Column("details", Text, nullable=False))


def _column(name: str, kind: Any) -> Column[Any]:
    if not isinstance(kind, str):
        return Column(name, kind, nullable=False)
    key = ForeignKey(f"{kind.removesuffix('?')}.id", deferrable=True, initially="DEFERRED")
    return Column(name, Text, key, nullable=kind.endswith("?"), index=True)
