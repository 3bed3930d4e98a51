"""A creature to print, with what the page says about its campaign."""

from msgspec import Struct

from models.campaign.records import Info
from models.campaign.table import Table
from models.core.calendar import Calendar
from models.creature.sheet import Sheet


class Subject(Struct, frozen=True):
    sheet: Sheet
    campaign: str  # none for a character file or a compendium creature
    now: int
    house_rules: tuple[str, ...]
    calendar: Calendar | None = None
    portrait: bytes = b""

    @classmethod
    def at(cls, table: Table, sheet: Sheet) -> "Subject":
        info = table.campaign.info
        sheet = table.ruleset.as_known(sheet)
        name = "" if info.name == Info().name else info.name
        return cls(sheet, name, info.now, table.ruleset.in_force, info.calendar, table.blob(sheet.creature.portrait))


def house_rules_text(subjects: list[Subject]) -> str:
    rules = dict.fromkeys(rule for subject in subjects for rule in subject.house_rules)
    return f"House rules: {', '.join(rules)}" if rules else ""
