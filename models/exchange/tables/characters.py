"""A plain list of characters, each row of which is read as a short character file."""

import json
import re

from msgspec.structs import replace

from models.actions.nights.roster import add_player
from models.campaign.chronicle import Player
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import Coins
from models.core.words import counted
from models.creature.creature import Creature
from models.exchange.characters.reading import read_character
from models.exchange.importing.imported import Imported
from models.exchange.tables.grid import Grid, Row
from models.exchange.tables.numbers import Numbers
from models.exchange.tables.phrases import parts_of
from models.stats.abilities import ABILITIES

_MOST_ROWS = 500


def read_characters(table: Table, grid: Grid, label: str) -> Imported:
    grid.limit(len(grid.rows), _MOST_ROWS, "characters")
    whole, numbers, ids = Change(label), Numbers(grid, ("coins",)), []
    for row in grid.rows:
        text = _character_file(grid, numbers, row)
        try:
            change = read_character(table, text)
        except MusterError as error:
            raise MusterError(f"line {row.line}: {re.sub(r'^line [0-9]+: ', '', str(error))}") from error
        creature = next(record for record in change.put if isinstance(record, Creature))
        if player := grid.name(row, "player"):
            change = change.then(_played_by(table, creature, player))
        whole, table = whole.then(change), table.after(change)
        ids.append(creature.id)
    return Imported(whole, counted(len(ids), "character"), grid.remarks, tuple(ids))


def _played_by(table: Table, creature: Creature, name: str) -> Change:
    """A player whom the campaign lacks is added."""
    known = (each for each in table.campaign.all(Player) if each.name.casefold() == name.casefold())
    player = next(known, None) or add_player(table, name).put[0]
    return Change("", (player, replace(creature, player=player.id)))


def _character_file(grid: Grid, numbers: Numbers, row: Row) -> str:
    fields: dict[str, object] = {key: row.text(key) for key in ("name", "race", "alignment", "role", "notes")}
    levels, level = grid.name(row, "class"), numbers.whole(row, "level", least=1)
    if levels and not any(map(str.isdigit, levels)):
        if not level:
            grid.remark("assumed", f"{row.text('name')[:200]} has no level, and so is of the first.", row.line)
        levels = f"{levels} {level or 1}"
    fields |= {"levels": levels, "xp": numbers.whole(row, "xp")}
    fields |= {key: parts_of(row.text(key)) for key in ("feats", "gear")}
    fields |= {f"abilities.{ability}": numbers.whole(row, ability, least=1) for ability in ABILITIES}
    coins = Coins.worth(round(numbers.copper(row, "coins") or 0))
    fields |= {f"coins.{coin}": count for coin, count in coins.by_coin().items()}
    if any(ability in row.cells for ability in ABILITIES):
        grid.remark("assumed", "Ability scores are taken to be before race and increases.", row.line)
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items() if value)
