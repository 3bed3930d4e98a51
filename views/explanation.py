"""What the side panel shows for a selected number."""

from collections.abc import Callable

from msgspec import Struct

from models.campaign.table import Table
from models.creature.labels import stat_label, stat_text
from models.creature.sheet import Sheet
from models.creature.situation import Situation
from models.stats.breakdown import Breakdown

ROLLED = ("save", "skill", "check", "initiative", "grapple")


def signed(value: int) -> str:
    return f"{value:+}"


class Section(Struct, frozen=True):
    breakdown: Breakdown
    heading: str = ""
    show: Callable[[int], str] = signed  # how its values are written: `weight_text` for a weight


class Explanation(Struct, frozen=True):
    title: str
    total: str = ""
    sections: tuple[Section, ...] = ()
    text: str = ""  # said before the sections
    creature: str = ""  # with `target`, the panel offers to add a modifier to this creature's number
    target: str = ""
    when: str = ""  # the condition that such a modifier starts with
    roll: str = ""  # the key of the check that the panel offers to roll


# Asked again after every change, so that the panel follows. None, or a MusterError, if the number is gone.
Explainer = Callable[[Table], Explanation | None]


def explain_stat(sheet: Sheet, key: str) -> Explanation:
    breakdown, (family, _, rest) = sheet.stat(key), key.partition(".")
    sections, roll = [Section(breakdown)], key if family in ROLLED else ""
    if family == "ability" and not breakdown.absent:
        roll = f"check.{rest}"
        sections.append(Section(sheet.stat(roll), f"{stat_label(sheet, roll)} {sheet.stat(roll).total:+}"))
    text = f"{sheet.creature.name} has no such number." if breakdown.absent else ""
    total = stat_text(key, breakdown)
    return Explanation(stat_label(sheet, key), total, tuple(sections), text, sheet.creature.id, key, roll=roll)


def stat_explainer(creature_id: str, key: str, situation: Situation | None = None) -> Explainer:
    return lambda table: explain_stat(table.sheet(creature_id).under(situation or Situation()), key)
