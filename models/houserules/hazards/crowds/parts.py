"""All that a crowd adds to a fight, whether it is an entry of its own or a mob."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from models.actions.fight.magic.spells import Casting
from models.actions.fight.maneuvers.maneuver import move
from models.actions.fight.moments import RoundBegins, StateChanged, Swinging, TurnBegins, TurnEnds, Wounded
from models.actions.fight.play import Play, perform
from models.campaign.combat import Briefing, FightParts, Move
from models.campaign.desk import OneOf, Option, RuleAction, Tick, Values
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.encounter.checks import stat_check
from models.encounter.records import Figure
from models.encounter.swing import Swing
from models.houserules.fields import one_of
from models.houserules.hazards.crowds import desk, fields
from models.houserules.hazards.crowds.checks import DIPLOMACY, ESCAPE_ARTIST, INTIMIDATE, REFLEX
from models.houserules.hazards.crowds.crowd import MOODS, crowd_around, crowd_of, terms
from models.houserules.hazards.crowds.moving import DirectCrowd, MoveInCrowd, StruggleFree
from models.houserules.hazards.crowds.press import is_entangled, keep_true, pressed, uncovered
from models.houserules.hazards.crowds.staging import state_words
from models.houserules.hazards.crowds.turn import CrowdTurn, brief, take_fright, turn_begins, turn_ends

GROUP, KEY = "Crowds", "Y"
_CONCENTRATION_DC = 15
_SKILLS = {DIPLOMACY: "Diplomacy, DC 15: a full-round action", INTIMIDATE: "Intimidate, DC 20: a free action"}
_ORDERS = {
    "": "Keep its pace",
    "standing": "Stand still",
    "calm": "Move calmly",
    "walking": "Walk away",
    "running": "Run",
}


def _in_the_press(table: Table, swing: Swing) -> Swing:
    check, around = swing.check, crowd_around(table, swing.check.opponent)
    if around and around.owner == check.creature and check.dc:
        swing = replace(swing, check=replace(check, dc=uncovered(check.dc)))
    if swing.attacker.has("when:charging") and is_entangled(table, check.creature):
        swing = replace(swing, notes=(*swing.notes, "cannot charge while entangled"))
    return swing


def _shelter(play: Play, swinging: Swinging) -> Swinging | None:
    """SRD, "Cover and Attacks of Opportunity"."""
    check = swinging.swing.check
    around = crowd_around(play.table, check.opponent) if swinging.swing.opportunity else None
    if not around or not around.heavy or around.owner == check.creature or swinging.called_off:
        return None
    play.say(f"{play.name(check.opponent)} has cover in the crowd: no attack of opportunity.", about=check.opponent)
    return replace(swinging, called_off=True)


def _concentrate(play: Play, casting: Casting) -> Casting | None:
    caster = casting.onslaught.user
    if casting.from_item or casting.handled or not is_entangled(play.table, caster):
        return None
    if play.test(stat_check(play.sheet(caster), "skill.concentration", _CONCENTRATION_DC), "the crowd").success:
        return None
    play.say(f"{casting.spell.name} is lost.", about=caster)
    return replace(casting, targets=(), handled=True)


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    if crowd := crowd_of(table, figure):
        mood, *rest = state_words(crowd)
        if not (crowd.owner and crowd.mood == "calm"):  # as a mob usually is
            yield mood
        yield from rest
        if not crowd.owner:
            yield crowd.attitude
    if figure.creature and (around := crowd_around(table, figure.creature)) and around.flows:
        yield f"{around.inside[figure.creature].heading} the flow"


def _rivals(table: Table, values: Values) -> Iterator[Option]:
    yield Option("", "Nobody")
    others = fields.CREATURE.options(table, values)
    yield from (option for option in others if option.value != values.get("actor"))


def _direct(mood: str, **values: Any) -> DirectCrowd:
    return DirectCrowd(mood=next((each for each in MOODS if each == mood), None), **values)


def _has_crowds(table: Table, actor: str = "") -> bool:
    return bool(fields.at_hand(table, actor))


def _is_crowd(table: Table, figure: Figure) -> bool:
    return crowd_of(table, figure) is not None


_TURN = RuleAction(
    "Move the crowd",
    "It calls for each save. If you go to the next turn instead, a crowd does as its state says and a mob stays.",
    (fields.crowd_field("mood", "toward", "cornered"), fields.MOOD, fields.TOWARD, fields.CORNERED),
    lambda table, **values: perform(table, CrowdTurn(**values)),
    lambda table, **values: CrowdTurn(**values).outlook(table),
    button="Play its turn",
)
_MOVES = (
    Move(_TURN, GROUP, KEY, _is_crowd),
    move(
        StruggleFree,
        "Struggle free of the crowd",
        "A move action.",
        one_of("key", "With", {REFLEX: "A new Reflex save", ESCAPE_ARTIST: "Escape Artist"}),
        fields.HEADING,
        group=GROUP,
        key=KEY,
        when=is_entangled,
    ),
    move(
        MoveInCrowd,
        "Move in a crowd",
        "Into it or through it, at half speed. The way matters only while it flows.",
        fields.crowd_field(),
        fields.HEADING,
        Tick("leaves", "The move ends outside it"),
        group=GROUP,
        key=KEY,
        when=_has_crowds,
    ),
    move(
        _direct,
        "Direct a crowd",
        "Against a rival, the higher roll is heeded if it makes its DC.",
        fields.crowd_field(),
        one_of("key", "With", _SKILLS),
        one_of("mood", "Tell it to", _ORDERS),
        fields.TOWARD,
        OneOf("rival", "Rival", _rivals),
        one_of("rival_key", "The rival uses", _SKILLS),
        group=GROUP,
        key=f"Shift+{KEY}",
        when=_has_crowds,
    ),
    Move(desk.PLACE, GROUP, offered=lambda table, figure: _has_crowds(table)),
    Move(desk.CHANGE, GROUP, offered=lambda table, figure: _has_crowds(table)),
    Move(desk.ADD, "The fight", offered=lambda table, figure: terms(table).crowds),
)
_PARTS = FightParts(
    adjustments=((Swing, _in_the_press), (Briefing, brief)),
    hooks=(
        (RoundBegins, keep_true),
        (StateChanged, keep_true),
        (TurnBegins, turn_begins),
        (TurnEnds, turn_ends),
        (Wounded, take_fright),
        (Swinging, _shelter),
        (Casting, _concentrate),
    ),
    moves=_MOVES,
    badges=(_badges,),
)


def with_crowding(ruleset: Ruleset, with_crowds: bool) -> Ruleset:
    """Once, though both rules ask for it."""
    if pressed in ruleset.creature.readings:
        return ruleset
    creature = replace(ruleset.creature, readings=(*ruleset.creature.readings, pressed))
    return replace(ruleset.fighting(_PARTS), creature=creature, desks=(*ruleset.desks, desk.desk(with_crowds)))
