"""Where the floor is, and taking it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.experience import set_xp_to_level
from models.advancement.experience import effective_level, xp_for_level
from models.campaign.desk import Heading, Line, Listing, OneOf, Option, RuleAction, Values
from models.campaign.experience import living_party, xp_ledger
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import ordinal
from models.creature.sheet import Sheet
from models.houserules.rule import Settings

_REASON = "the level floor"


def below_top(settings: Settings, top: int) -> int:
    return max(1, top - int(settings["epic-gap" if top >= int(settings["epic-from"]) else "gap"]))


def floor_under(settings: Settings, top: int) -> int:
    """0 while there is none."""
    return below_top(settings, top) if top >= int(settings["from"]) else 0


def _floor(settings: Settings, table: Table) -> int:
    return floor_under(settings, max(map(effective_level, living_party(table)), default=0))


def _lacking(settings: Settings, table: Table, sheet: Sheet) -> int:
    return max(0, xp_for_level(sheet, max(1, _floor(settings, table))) - sheet.creature.xp)


def _bar(table: Table, creature_id: str) -> str:
    return next(filter(None, (bar(table, creature_id) for bar in table.ruleset.catch_up_bars)), "")


def _below(settings: Settings, table: Table, _: Values) -> Iterator[Option]:
    return (Option(s.creature.id, s.creature.name) for s in living_party(table) if _lacking(settings, table, s))


def _outlook(settings: Settings, table: Table, who: str) -> str:
    sheet, floor = table.sheet(who), _floor(settings, table)
    if bar := _bar(table, who):
        raise MusterError(f"the floor does not help {sheet.creature.name}, who {bar}")
    gain, least = _lacking(settings, table, sheet), xp_for_level(sheet, floor)
    return f"{sheet.creature.name} gains {gain:,} XP, and has the {least:,} of {ordinal(floor)} level."


def _take(settings: Settings, table: Table, who: str) -> Change:
    _outlook(settings, table, who)
    change = set_xp_to_level(table, who, _floor(settings, table), _REASON)
    return replace(change, label=f"{table.creature(who).name} takes the floor")


def _lines(settings: Settings, table: Table) -> Iterator[Line]:
    if not (floor := _floor(settings, table)):
        return
    for sheet in living_party(table):
        who, lacking = sheet.creature.id, _lacking(settings, table, sheet)
        taken = sum(entry.amount for entry in xp_ledger(table.campaign, who) if entry.reason == _REASON)
        bar = _bar(table, who)
        offer = f"barred: {bar}" if bar else f"may take {lacking:,} XP" if lacking else "not below it"
        where = f"{ordinal(floor)}, at {xp_for_level(sheet, floor):,}"
        cells = sheet.creature.name, where, offer, f"{taken:,}" if taken else ""
        yield Line(who, cells, {"who": who}, dim=bool(bar or not lacking))


def listing(settings: Settings) -> Listing:
    take = RuleAction(
        "Take the level floor",
        "A character below the floor takes its least XP, and may then level up.",
        (OneOf("who", "Character", partial(_below, settings), "nobody is below the floor"),),
        partial(_take, settings),
        partial(_outlook, settings),
        "Take the floor",
    )
    headings = Heading("Character"), Heading("The floor", 18), Heading("Standing"), Heading("XP taken", 11, ">")
    empty = f"There is no floor until someone in the party is of {ordinal(int(settings['from']))} level."
    return Listing("The level floor", headings, partial(_lines, settings), empty, (take,), "Floor")
