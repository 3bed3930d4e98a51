"""The `[muster]` table of a character file: ids, links and pictures, kept apart from what a person reads."""

from typing import Any

from msgspec import Struct

from models.campaign.records import RuleState
from models.campaign.table import Table
from models.core.blob import Blob
from models.core.errors import MusterError
from models.exchange.fields import Fields, items, pairs, text
from models.exchange.plain_fields import converted

FORMAT = 1
LINKS = ("player", "leader", "portrait")
_KEYS = ("format", "id", *LINKS, "clock", "house_rules", "gear", "effects", "kept", "picture")


class Kept(Struct, frozen=True, forbid_unknown_fields=True):
    """What a house rule keeps for the character."""

    rule: str
    id: str
    data: dict[str, Any] | str = {}


class Bookkeeping:
    """Ids are listed under the names of their lines, so that lines can be added, moved and removed by hand."""

    def __init__(self, value: object, table: Table, taken: set[str]) -> None:
        self.written = value is not None
        self._table, self._taken = table, taken
        if isinstance(value, dict) and isinstance(version := value.get("format"), int) and version > FORMAT:
            raise MusterError("this file is from a newer Muster; update Muster to read it")
        self._fields = fields = Fields({} if value is None else value, _KEYS)
        self.id = self._claim(fields.text("id")) or table.new_id()
        self.links = {name: fields.text(name) for name in LINKS if name in fields}
        self.clock = fields.number("clock", most=2**48) if "clock" in fields else None
        with fields.field("house_rules") as rules:
            self.house_rules = [text(rule) for rule in items(rules)]
        self._ids: dict[tuple[str, str], list[str]] = {}
        for part in ("gear", "effects"):
            with fields.field(part) as listed:
                self._ids |= {(part, name.strip()): list(map(text, items(ids))) for name, ids in pairs(listed)}

    def id_of(self, part: str, name: str) -> str:
        """Of the next line with this name; none if it was added by hand."""
        waiting = self._ids.get((part, name))
        return self._claim(waiting.pop(0)) if waiting else ""

    def states(self) -> list[RuleState]:
        with self._fields.field("kept") as value:
            return [
                RuleState(id=kept.id, rule=kept.rule, owner=self.id, data=converted(kept.data, dict[str, Any]))
                for kept in converted(items(value), list[Kept])
            ]

    def pictures(self) -> list[Blob]:
        if "picture" not in self._fields:
            return []
        with self._fields.field("picture") as value:
            return [Blob.of(converted("".join(text(value).split()), bytes), "picture")]

    def _claim(self, wanted: str) -> str:
        if wanted in self._taken:
            return ""
        self._taken.add(wanted)
        return wanted
