"""The schema. A record's identity and relations are columns; its other fields are one JSON leaf, `details`."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, LargeBinary, MetaData, Table, Text, column, table

metadata = MetaData()


def _records(name: str, *columns: Column[str] | Column[int] | Column[bool]) -> Table:
    return Table(
        name, metadata, Column("id", Text, primary_key=True), *columns, Column("details", Text, nullable=False)
    )


def _text(name: str) -> Column[str]:
    return Column(name, Text, nullable=False)


def _integer(name: str) -> Column[int]:
    return Column(name, Integer, nullable=False)


def _reference(name: str, target: str, nullable: bool = False) -> Column[str]:
    """Checked at the commit, so that a change may write its records in any order. Nothing cascades."""
    key = ForeignKey(f"{target}.id", deferrable=True, initially="DEFERRED")
    return Column(name, Text, key, nullable=nullable, index=True)


_records("campaign", _text("name"), _integer("now"))
_records("switches", Column("on", Boolean, nullable=False))
_records("rule_states", _text("rule"), _text("owner"))
_records("homebrew", _text("kind"))
_records("creatures", _text("name"), _text("race"), _text("role"), _reference("master", "creatures", nullable=True))
_records("items", _reference("holder", "creatures"), _reference("container", "items", nullable=True), _integer("count"))
_records("effects", _reference("creature", "creatures"), _text("entry"), _reference("on", "items", nullable=True))
_records("ledger", _reference("creature", "creatures"), _integer("time"), _text("account"), _integer("amount"))
_records("armies", _text("name"))
_records("units", _reference("army", "armies"), _reference("creature", "creatures"), _integer("number"))
_records("routines", _text("name"))
_records("jobs", _reference("crafter", "creatures"))
_records("deadlines", _text("name"), _integer("due"))
_records("encounters", _text("name"), _text("stage"))
_records("figures", _reference("encounter", "encounters"), _reference("creature", "creatures", nullable=True))
_records("prompts", _text("text"))
_records("players", _text("name"))
_records("game_nights", _text("date"))
_records("notes", _text("title"))

blobs = Table(
    "blobs", metadata, Column("id", Text, primary_key=True), _text("kind"), Column("data", LargeBinary, nullable=False)
)
blob_search = table("blob_search", column("id"), column("text"))  # FTS5, which the metadata cannot describe
log = Table(
    "log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("step", Integer, index=True),  # the undo step that wrote it, which may be long gone
    _integer("time"),
    _text("text"),
    Column("hidden", Boolean, nullable=False, server_default="0"),
    Column("detail", Text, nullable=False, server_default=""),
    Column("topic", Text, nullable=False, server_default=""),
    Column("mark", Text, index=True),
)
steps = Table(
    "steps",
    metadata,
    Column("id", Integer, primary_key=True),
    _text("label"),
    Column("undone", Boolean, nullable=False, index=True),
    _text("forward"),
    _text("backward"),
    sqlite_autoincrement=True,  # the log refers to steps, so their ids are never used again
)
