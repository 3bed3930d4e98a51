"""The exports that are one text, declared once for the command and the window."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from models.campaign.roster import STASH, regulars
from models.campaign.table import Table
from models.creature.creature import Creature


class Export(Struct, frozen=True):
    title: str
    ending: str  # of the suggested file name, after the creature's or the campaign's
    text: Callable[[Table, Sequence[str]], str]

    @property
    def suffix(self) -> str:
        return self.ending[self.ending.rindex(".") :]

    def data(self, table: Table, creature_ids: Sequence[str]) -> bytes:
        """Excel takes a CSV file for UTF-8 only if it has a byte order mark."""
        return self.text(table, creature_ids).encode("utf-8-sig" if self.suffix == ".csv" else "utf-8", "replace")


def owners(table: Table) -> list[str]:
    """All who can have gear and money: the regulars, and the party's stash."""
    stash = [STASH] if table.campaign.find(Creature, STASH) else []
    return [*(creature.id for creature in regulars(table.campaign)), *stash]


def _character(table: Table, creature_ids: Sequence[str]) -> str:
    from models.exchange.characters.writing import character_toml

    return character_toml(table, creature_ids[0])


def _stat_blocks(table: Table, creature_ids: Sequence[str], markdown: bool) -> str:
    from models.exchange.stat_blocks.writing import stat_block_text

    return "\n\n".join(stat_block_text(table.sheet(each), markdown).rstrip("\n") for each in creature_ids) + "\n"


def _inventory(table: Table, creature_ids: Sequence[str]) -> str:
    from models.exchange.tables.writing import inventory_csv

    return inventory_csv(table, creature_ids)


def _ledger(table: Table, creature_ids: Sequence[str]) -> str:
    from models.exchange.tables.writing import ledger_csv

    return ledger_csv(table, creature_ids)


EXPORTS = {
    "toml": Export("Character file", ".toml", _character),
    "text": Export("Stat block", ".txt", partial(_stat_blocks, markdown=False)),
    "markdown": Export("Stat block in Markdown", ".md", partial(_stat_blocks, markdown=True)),
    "inventory": Export("Inventory", " inventory.csv", _inventory),
    "ledger": Export("Ledger", " ledger.csv", _ledger),
}
