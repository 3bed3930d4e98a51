"""A level for an ability: a level that is earned and not yet played at, traded for a lasting +1."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from models.actions.building import remove_level
from models.actions.experience import set_xp_to_level
from models.actions.steps import Action, in_one_step
from models.advancement.experience import earned_level, effective_level, may_level, spare_xp, xp_for_level
from models.campaign.campaign import Campaign
from models.campaign.chronicle import GameNight
from models.campaign.desk import Desk, Heading, Line, Listing, OneOf, Option, RuleAction, Values
from models.campaign.experience import living_party, xp_ledger
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import ordinal
from models.creature.rules import Raise, Raises
from models.creature.sheet import Sheet
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings
from models.houserules.state import State
from models.stats.abilities import ABILITIES, Ability

NAME = "Level for an ability"


class Trade(State, frozen=True, kw_only=True):
    kind: ClassVar[str] = "level-for-ability/trade"
    ability: Ability
    level: int  # the character level that was kept


def _raises(campaign: Campaign) -> Raises:
    found: dict[str, tuple[Raise, ...]] = {}
    for trade in Trade.all(campaign):
        found[trade.owner] = (*found.get(trade.owner, ()), Raise(NAME, trade.ability, trade.level))
    return found


def _floor_bar(table: Table, creature_id: str) -> str:
    return "traded a level for an ability" if Trade.of(table.campaign, creature_id) else ""


def _is_unplayed(campaign: Campaign, sheet: Sheet) -> bool:
    """Whether its level was put on the sheet with no XP gained since, and no game night that its player came to."""
    creature, ledger = sheet.creature, xp_ledger(campaign, sheet.creature.id)
    since = max((entry.id for entry in ledger if entry.entered == effective_level(sheet)), default="")
    if not since or any(entry.amount > 0 and entry.id > since for entry in ledger):
        return False
    nights = (night for night in campaign.all(GameNight) if night.id > since)  # ids sort in the order of their making
    return all(creature.player and night.players and creature.player not in night.players for night in nights)


def _level_at_stake(table: Table, sheet: Sheet) -> int:
    """The effective level that it could give up; 0 if there is none."""
    if not sheet.level:
        return 0
    if may_level(sheet):
        return effective_level(sheet) + 1
    fresh = sheet.creature.levels and spare_xp(sheet) >= 0 and _is_unplayed(table.campaign, sheet)
    return effective_level(sheet) if fresh else 0


def _obstacle(table: Table, sheet: Sheet) -> str:
    if not (level := _level_at_stake(table, sheet)):
        return "no level is earned and not yet played at"
    given = next((entry for entry in xp_ledger(table.campaign, sheet.creature.id) if level in entry.gives), None)
    return f"{ordinal(level)} level was given, not earned ({given.reason})" if given else ""


def _checked_level(table: Table, sheet: Sheet) -> int:
    if obstacle := _obstacle(table, sheet):
        raise MusterError(f"{sheet.creature.name}: {obstacle}")
    return _level_at_stake(table, sheet)


def _outlook(table: Table, who: str, ability: Ability) -> str:
    sheet = table.sheet(who)
    level, score = _checked_level(table, sheet), sheet.score(ability) or 0
    least = xp_for_level(sheet, level - 1)
    said = [
        f"{ABILITIES[ability]} {score} to {score + 1}. {sheet.creature.name} stays at {ordinal(level - 1)} level with "
        f"{least:,} XP, and gives up {sheet.creature.xp - least:,}."
    ]
    if level == effective_level(sheet):
        said.append("The last level comes off the sheet; ranks and feats chosen for it are then listed as problems.")
    if earned_level(sheet) > level:
        said.append(f"That is the XP for {ordinal(earned_level(sheet))} level: level up first to give up only one.")
    return " ".join(said)


def _trade(table: Table, who: str, ability: Ability) -> Change:
    sheet = table.sheet(who)
    creature, level = sheet.creature, _checked_level(table, sheet)
    entered = level == effective_level(sheet)
    trade = Trade(id=table.new_id(), owner=who, ability=ability, level=sheet.level - entered)
    what = f"+1 {ability.title()} in place of {ordinal(level)} level"
    taken = Change("", (trade.record(table.campaign),), log=table.log(f"{creature.name} takes {what}.", topic="level"))
    steps: list[Action] = [partial(remove_level, creature_id=who, index=len(creature.levels) - 1)] if entered else []
    steps += [lambda _: taken, partial(set_xp_to_level, creature_id=who, level=level - 1, reason=what)]
    return in_one_step(table, f"{creature.name}: {what}", steps)


def _candidates(table: Table, _: Values) -> Iterator[Option]:
    return (Option(s.creature.id, s.creature.name) for s in living_party(table) if _level_at_stake(table, s))


def _abilities(table: Table, values: Values) -> Iterator[Option]:
    lacks = table.sheet(values["who"]).own_shape.body.lacks if values["who"] else ()
    return (Option(ability, name) for ability, name in ABILITIES.items() if ability not in lacks)


def _lines(table: Table) -> Iterator[Line]:
    for sheet in living_party(table):
        who, obstacle = sheet.creature.id, _obstacle(table, sheet)
        offer = obstacle or f"may trade {ordinal(_level_at_stake(table, sheet))} level"
        taken = ", ".join(f"+1 {trade.ability.title()}" for trade in Trade.of(table.campaign, who))
        yield Line(who, (sheet.creature.name, offer, taken), {"who": who}, dim=bool(obstacle))


_TRADE = RuleAction(
    "Trade a level for an ability",
    "+1 to an ability in place of a new level. The level floor never helps this character again.",
    (
        OneOf("who", "Character", _candidates, "nobody has a level that is earned and not yet played at"),
        OneOf("ability", "Ability", _abilities),
    ),
    _trade,
    _outlook,
    "Trade",
)
_HEADINGS = Heading("Character", 20), Heading("Standing"), Heading("Taken", 20)
_DESK = Desk(NAME, "XP", (Listing(NAME, _HEADINGS, _lines, "Add characters to the party.", (_TRADE,)),))


def _apply(ruleset: Ruleset, _: Settings) -> Ruleset:
    bars, desks = (*ruleset.catch_up_bars, _floor_bar), (*ruleset.desks, _DESK)
    return replace(ruleset, raises=_raises, catch_up_bars=bars, desks=desks)


RULE = HouseRule(
    id="level-for-ability",
    name=NAME,
    topic="Characters and the campaign",
    help=(
        "A character who has earned a level and not yet played at it may take +1 to an ability instead, and goes back "
        "to the least XP of the level before it. A level that the level floor gave cannot be traded, and the floor "
        "never helps the character again. The trade is made on the XP tab of the Campaign page."
    ),
    rulings=(
        "A level that is already on the sheet can be traded until the character gains XP, or a game night begins that "
        "its player comes to. The trade takes it off the sheet.",
        "The levels that a character starts with are not earned, and cannot be traded.",
        "The +1 has no type, and adds to any other. Intelligence gained so gives skill points at later levels only.",
    ),
    credit=PLAYTEST,
    apply=_apply,
)
