"""How an entry or a section stands in the list of results."""

from collections.abc import Hashable

from models.actions.homebrew import homebrew_of, original_of
from models.campaign.table import Table
from models.content.characters import CharacterClass
from models.content.creatures import Monster
from models.content.entry import Entry
from models.content.items import ItemKind
from models.content.kinds import kind_of
from models.content.magic import Spell, Status
from models.content.rules_text.sections import Section
from models.content.search import Found
from views.compendium.text.facts import gold_text
from views.widgets.controls import shortened
from views.widgets.rows import Cell, Column, Row

COLUMNS = (Column(""), Column("", 10, ">"))


def key_of(found: Found) -> Hashable:
    """The same for an entry before and after it is edited."""
    return found if isinstance(found, Section) else (type(found), found.id)


def origin(table: Table, entry: Entry) -> str:
    """What sets the entry apart from the SRD's own, if anything does."""
    own = ("Edited" if original_of(table, entry) else "Homebrew") if homebrew_of(table, entry) else ""
    return "Retired: no longer offered, but whoever has it keeps it" if entry.retired else own


def result_row(found: Found, table: Table) -> Row:
    if isinstance(found, Section):
        trail = " › ".join((*found.trail, found.title))
        under = Cell(shortened(found.parent.title.capitalize(), 11) if found.parent else "rules", trail, "dim")
        return Row(found, (Cell(f"§ {found.title}", trail), under), found)
    mark = origin(table, found).partition(":")[0].lower()
    note = Cell(mark, _brief(found), "accent") if mark else Cell(_brief(found), tone="dim")
    return Row(key_of(found), (Cell(found.name, f"{found.name}\n{found.summary}".strip()), note), found)


def _brief(entry: Entry) -> str:
    match entry:
        case Monster():
            return f"CR {entry.challenge}"
        case Spell() if entry.levels:
            least, most = min(entry.levels.values()), max(entry.levels.values())
            return f"spell {least}" + (f"–{most}" if most > least else "")
        case ItemKind() if entry.price and not entry.stores_spell:
            return gold_text(entry.price)
        case Status():
            return entry.category
        case CharacterClass() if entry.category == "prestige":
            return "prestige"
    return kind_of(type(entry)).singular
