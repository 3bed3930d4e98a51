"""Making a table of records, for the revisions. What it makes must never change, or they would."""

from typing import Any

from alembic import op
from sqlalchemy import Column, ForeignKey, Text


def create_records(table: str, /, **columns: Any) -> None:
    """Each column is given as its type, or as the table that it refers to, with "?" if it may be null."""
    middle = (_column(name, kind) for name, kind in columns.items())
    op.create_table(table, Column("id", Text, primary_key=True), *middle, Column("details", Text, nullable=False))


def _column(name: str, kind: Any) -> Column[Any]:
    if not isinstance(kind, str):
        return Column(name, kind, nullable=False)
    key = ForeignKey(f"{kind.removesuffix('?')}.id", deferrable=True, initially="DEFERRED")
    return Column(name, Text, key, nullable=kind.endswith("?"), index=True)
