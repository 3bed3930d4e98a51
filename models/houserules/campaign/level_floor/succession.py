"""A new character in the place of one who died or retired."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Literal

from models.actions.building import start_character
from models.actions.creatures import edit_creature
from models.actions.experience import set_xp_to_level
from models.actions.steps import Action, in_one_step
from models.advancement.experience import effective_level, xp_for_level
from models.campaign.desk import Heading, Line, Listing, OneOf, Option, RuleAction, Text, Values
from models.campaign.experience import living_party, xp_ledger
from models.campaign.table import Table
from models.core.change import Change
from models.core.words import ordinal
from models.creature.creature import Creature
from models.encounter.vitality import is_dead
from models.houserules.campaign.level_floor.floor import below_top, floor_under
from models.houserules.rule import Settings
from models.houserules.state import State

Fate = Literal["retired", "dead"]
_NEW = "new"


class Succession(State, frozen=True, kw_only=True):
    """Its owner is the newcomer."""

    kind: ClassVar[str] = "level-floor/succession"
    leaver: str
    name: str  # the leaver's, who may be removed from the campaign
    fate: Fate
    level: int  # at which the newcomer started


def _leavers(fate: Fate, table: Table, _: Values) -> Iterator[Option]:
    replaced = {each.leaver for each in Succession.all(table.campaign)}
    for each in table.campaign.where(Creature, "role", "pc"):
        dead = each.standing == "dead" or is_dead(table.sheet(each.id))
        if not each.master and dead == (fate == "dead") and (each.standing == "active" or each.id not in replaced):
            yield Option(each.id, each.name)


def _newcomers(table: Table, values: Values) -> Iterator[Option]:
    """Any who has earned no XP in play can be the one."""
    yield Option(_NEW, "A new character")
    placed = {values["leaver"], *(each.owner for each in Succession.all(table.campaign))}
    for creature in (sheet.creature for sheet in living_party(table)):
        earned = any(entry.amount > 0 and not entry.gives for entry in xp_ledger(table.campaign, creature.id))
        if creature.id not in placed and not earned:
            yield Option(creature.id, creature.name)


def _starting_level(settings: Settings, fate: Fate, table: Table, leaver: str, newcomer: str) -> int:
    own = effective_level(table.sheet(leaver))
    top = max([own, *(effective_level(sheet) for sheet in living_party(table) if sheet.creature.id != newcomer)])
    if fate == "dead":
        return below_top(settings, top)
    return max(1, own - int(settings["retiring"]), floor_under(settings, top))


def _outlook(settings: Settings, fate: Fate, table: Table, leaver: str, newcomer: str, name: str) -> str:
    level, made = _starting_level(settings, fate, table, leaver, newcomer), table.campaign.find(Creature, newcomer)
    points = xp_for_level(table.sheet(leaver), level)
    who = made.name if made else name or "The new character"
    text = f"{who} starts with {points:,} XP, for {ordinal(level)} level."
    if made and (built := effective_level(table.sheet(newcomer))) > level:
        return f"{text} The sheet is of {ordinal(built)} level: remove the rest on its Build tab."
    return text if made else f"{text} Build the character on the Party page."


def _succeed(settings: Settings, fate: Fate, table: Table, leaver: str, newcomer: str, name: str) -> Change:
    old, level = table.creature(leaver), _starting_level(settings, fate, table, leaver, newcomer)
    made = start_character(table, name) if newcomer == _NEW else Change("")
    new = table.after(made).creature(made.put[0].id if made else newcomer)
    record = Succession(id=table.new_id(), owner=new.id, leaver=leaver, name=old.name, fate=fate, level=level)
    text = f"{new.name} takes the place of {old.name}, who {'has died' if fate == 'dead' else 'retires'}."
    steps: list[Action] = [
        lambda _: made,
        lambda now: edit_creature(now, leaver, "standing", standing=fate),
        lambda now: edit_creature(now, new.id, "player", player=new.player or old.player),
        lambda now: Change("", (record.record(now.campaign),), log=now.log(text, topic="level")),
        partial(set_xp_to_level, creature_id=new.id, level=level, reason=f"in the place of {old.name}"),
    ]
    return in_one_step(table, f"Replace {old.name}", steps)


def _action(settings: Settings, fate: Fate, label: str, button: str, help_text: str) -> RuleAction:
    lacking = "no dead character waits to be replaced" if fate == "dead" else "there is no character to retire"
    fields = (
        OneOf("leaver", "Character", partial(_leavers, fate), lacking),
        OneOf("newcomer", "Successor", _newcomers),
        Text("name", "Name", "of a new character"),
    )
    run, outlook = partial(_succeed, settings, fate), partial(_outlook, settings, fate)
    return RuleAction(label, help_text, fields, run, outlook, button)


def _lines(table: Table) -> Iterator[Line]:
    for each in reversed(Succession.all(table.campaign)):
        yield Line(each.id, (table.creature(each.owner).name, f"{each.name}, {each.fate}", ordinal(each.level)))


def listing(settings: Settings) -> Listing:
    actions = (
        _action(settings, "dead", "Replace a dead character", "Replace the dead", "The successor starts at the floor."),
        _action(
            settings, "retired", "Retire a character for another", "Retire", "It costs a level, down to the floor."
        ),
    )
    headings = Heading("Character"), Heading("In the place of"), Heading("Started at", 10, "^")
    empty = "When a character dies or retires, bring in the next one here."
    return Listing("Successors", headings, _lines, empty, actions, "Successors")
