"""The Rules tab's listings: each crowd's state, and who is in which."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from models.actions.fight.play import perform
from models.campaign.desk import Desk, Heading, Line, Listing, RuleAction, Text, Tick
from models.campaign.table import Table
from models.core.change import Change
from models.core.words import capitalized
from models.houserules.fields import ENCOUNTER, one_of, open_fights
from models.houserules.hazards.crowds import fields
from models.houserules.hazards.crowds.crowd import crowds_in, name_of, those_inside
from models.houserules.hazards.crowds.press import is_entangled
from models.houserules.hazards.crowds.staging import (
    EVERYONE,
    FRIENDS,
    NOBODY,
    Disperse,
    PlaceInCrowd,
    add_crowd,
    change_crowd,
    state_words,
)

_STATE = (fields.MOOD, fields.TOWARD, fields.ATTITUDE, fields.HEAVY, fields.CORNERED, fields.SKITTISH)
_BUILD = (fields.SIZE, fields.SPEED)
_WHO = one_of("who", "Who is in it", {each: each for each in (NOBODY, FRIENDS, EVERYONE)})
_CARRIED = {"ask": "Ask each time", "resists": "Resists being carried", "yields": "Is carried along"}


def _place(table: Table, **values: Any) -> Change:
    return perform(table, PlaceInCrowd(**values))


ADD = RuleAction(
    "Add a crowd",
    "It acts on initiative 0.",
    (ENCOUNTER, Text("name", "Name", "Crowd"), fields.MEMBERS, *_BUILD, _WHO, *_STATE),
    add_crowd,
    button="Add",
)
CHANGE = RuleAction(
    "Change a crowd",
    "A mob is always heavy, and has the size and speed of its creature.",
    (fields.crowd_field(*(field.id for field in (*_STATE, *_BUILD)), anywhere=True), *_STATE, *_BUILD),
    change_crowd,
    button="Change",
)
PLACE = RuleAction(
    "Say who is in a crowd",
    "Nothing is rolled.",
    (
        fields.crowd_field(anywhere=True),
        fields.CREATURE,
        Tick("inside", "Is in it", True),
        fields.HEADING,
        one_of("carried", "If entangled", _CARRIED),
    ),
    _place,
    button="Place",
)
_REMOVE = RuleAction(
    "Remove a crowd",
    "It disperses, and frees all who are in it.",
    (fields.crowd_field(anywhere=True),),
    lambda table, crowd: perform(table, Disperse(crowd=crowd)),
    button="Remove",
)


def _crowds(table: Table) -> Iterator[Line]:
    for fight in open_fights(table):
        for crowd in crowds_in(table, fight):
            members = table.library.race(crowd.members).name.lower() if crowd.members else crowd.size.title()
            state = capitalized(", ".join((*state_words(crowd), crowd.attitude, f"{members} members")))
            cells = name_of(table, crowd), state, str(len(those_inside(table, crowd)))
            yield Line(crowd.id, cells, {"crowd": crowd.id, "encounter": fight.encounter.id})


def _people(table: Table) -> Iterator[Line]:
    for fight in open_fights(table):
        crowds = list(crowds_in(table, fight))
        for creature in fight.creatures:
            if not (others := [crowd for crowd in crowds if crowd.owner != creature]):
                continue
            crowd = next((crowd for crowd in others if creature in crowd.inside), others[0])
            values, where = {"crowd": crowd.id, "creature": creature}, "Outside"
            if presence := crowd.inside.get(creature):
                values |= {"heading": presence.heading, "carried": presence.carried}
                caught = "entangled, " * is_entangled(table, creature)
                where = f"{name_of(table, crowd)}: {caught}{presence.heading} the flow"
            key = f"{fight.encounter.id} {creature}"
            yield Line(key, (table.creature(creature).name, where), values, dim=not presence)


@cache
def desk(with_crowds: bool) -> Desk:
    """With mobs alone, there is no crowd to add or remove."""
    headings = Heading("Crowd", 12), Heading("State"), Heading("In", 3, ">")
    actions = (CHANGE, ADD, _REMOVE) if with_crowds else (CHANGE,)
    empty = "Choose “Add”." if with_crowds else "Add creatures to an encounter as a mob."
    people = Listing("Who is in it", (Heading("Who", 12), Heading("Where")), _people, empty, (PLACE,), "Who is in it")
    return Desk("Crowds", "Encounter", (Listing("Crowds", headings, _crowds, empty, actions, "State"), people))
