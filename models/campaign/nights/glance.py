"""Where the campaign stands, in a few lines."""

from datetime import date

from models.advancement.experience import may_level
from models.campaign.chronicle import GameNight
from models.campaign.due import ringing, upcoming
from models.campaign.nights.order import ago_text, date_text, night_name
from models.campaign.roster import company, party
from models.campaign.table import Table
from models.content.magic import Status
from models.core import clock
from models.core.words import listed
from models.creature.sheet import Sheet
from models.encounter.vitality import is_dead

CAPTIONS = ("Now", "Last played", "Hurt", "May level", "Due next")
_MOST_DUE = 2


def glance(table: Table, today: date) -> dict[str, str]:
    """Each line under its caption."""
    campaign = table.campaign
    sheets = (table.sheet(creature.id) for creature in company(campaign))
    hurt = [f"{sheet.creature.name} ({found})" for sheet in sheets if (found := hurts(sheet))]
    ready = [creature.name for creature in party(campaign) if may_level(table.sheet(creature.id))]
    now = f"{clock.date_text(campaign.now // clock.DAY, campaign.calendar, full=True)}, {clock.hour_text(campaign.now)}"
    lines = now, _last_night(table, today), listed(hurt) or "Nobody", listed(ready) or "Nobody", _due_next(table)
    return dict(zip(CAPTIONS, lines, strict=True))


def hurts(sheet: Sheet) -> str:
    """Its wounds, lost ability points and conditions; nothing if it is well."""
    if is_dead(sheet):
        return "dead"
    creature, entries = sheet.creature, (sheet.library.lasting(e.entry) for e in sheet.effects if e.active)
    found = [f"{sheet.hit_points_left} of {sheet.stat('hp').total} hp"] if creature.damage else []
    found += [f"{creature.nonlethal} nonlethal"] if creature.nonlethal else []
    found += [f"{ability.title()} −{lost}" for ability, lost in creature.ability_damage.items() if lost]
    found += [entry.name.lower() for entry in entries if isinstance(entry, Status) and entry.category == "condition"]
    return ", ".join(dict.fromkeys(found))


def _last_night(table: Table, today: date) -> str:
    if not (nights := table.campaign.all(GameNight)):
        return "None yet. Begin a game night on the Nights tab."
    last = nights[-1]
    return f"{date_text(last.date)}, {ago_text(last.date, today)} · {night_name(table.campaign, last)}"


def _due_next(table: Table) -> str:
    found = [f"{deadline.name} (now)" for deadline in ringing(table.campaign)]
    for due in upcoming(table):
        whose = f"{due.whose}, " if due.whose else ""
        found.append(f"{due.name} ({whose}in {clock.span_text(due.time - table.campaign.now)})")
    more = f"; and {len(found) - _MOST_DUE} more" if found[_MOST_DUE:] else ""
    return "; ".join(found[:_MOST_DUE]) + more or "Nothing"
