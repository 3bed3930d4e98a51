"""The cells that say what one target can expect from a spell or a special attack."""

from models.actions.fight.magic.onslaughts import exposure_of
from models.actions.healing import is_mended
from models.campaign.table import Table
from models.content.entry import SpecialAttack
from models.core.words import capitalized, percent
from models.encounter.checks import Check, part_lines
from models.encounter.magic.odds import prospects
from models.encounter.magic.onslaught import Onslaught
from views.widgets.rows import Cell, Column

COLUMNS = (
    Column("Hit", 5, ">"),
    Column("Resists", 5, ">"),
    Column("Save", 8, "^"),
    Column("Fails", 5, ">"),
    Column("Damage", 5, ">"),
    Column("", 24),
)
_EVASION = ("", "evasion", "improved evasion")


def has_odds(attack: SpecialAttack) -> bool:
    return attack != SpecialAttack(dc=attack.dc, descriptors=attack.descriptors)


def odds_cells(table: Table, onslaught: Onslaught, target: str, volleys: int, first: bool) -> list[Cell]:
    blank = [Cell()] * (len(COLUMNS) - 1)
    healing = table.library.spells[onslaught.spell].healing if onslaught.spell else None
    if healing and (mended := is_mended(table.sheet(target), healing)) is not False:
        return [*blank, Cell("Is healed", tone="good") if mended else Cell("Unaffected", tone="dim")]
    found = exposure_of(table, onslaught, target, volleys, first)
    if found.barred:
        return [*blank, Cell(capitalized(found.barred), tone="warning")]
    odds, save = prospects(found), found.save
    willing = onslaught.attack.willing and onslaught.attack.save and not save
    remarks = (_EVASION[found.evasion], *(cause for cause, _ in found.misses), "willing" if willing else "")
    return [
        Cell(percent(odds.hit), _tip(found.attack)) if found.attack or found.misses else Cell(),
        Cell(percent(odds.resisted), _tip(found.resistance)) if found.resistance else Cell(),
        Cell(f"{save.key.removeprefix('save.').title()} {save.bonus.total:+}", _tip(save)) if save else Cell(),
        Cell() if odds.fails is None else Cell(percent(odds.fails), _tip(save)),
        Cell(f"{float(odds.damage):.1f}", "On average, after its defenses") if odds.damage else Cell(),
        Cell(capitalized(", ".join(filter(None, remarks))), tone="dim"),
    ]


def _tip(check: Check | None) -> str:
    if not check or not check.dc:
        return ""
    return "\n".join((f"{check.label} {check.bonus.total:+} against {check.dc.total}", *part_lines(check.bonus)))
