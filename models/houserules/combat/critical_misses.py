"""A natural 1 that is confirmed is a fumble."""

import re
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from models.actions.fight.health.conditions import impose
from models.actions.fight.moments import Struck
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.library import Library
from models.core.clock import parse_span
from models.core.dice import Dice
from models.core.words import percent
from models.encounter.swing import Swing
from models.houserules.credits import STINSON
from models.houserules.rule import HouseRule, Settings, SettingSpec, id_meant

_FACES = (
    "Loses its footing and falls [prone]",
    "Overreaches, and is open until its next turn [flat-footed for 1 round]",
    "Wrenches a shoulder [sickened for 1 round]",
    "Gets grit in its eyes [dazzled for 3 rounds]",
    "Loses its grip: the weapon drops, or a natural one is numb for a round",
    "Swings wide: roll the attack against the nearest ally in reach",
)
_BRACKETS = re.compile(r"\s*\[\s*(.+?)(?:\s+for\s+(.+?))?\s*\]")


def fumble_chance(swing: Swing) -> Fraction:
    return swing.check.weight(1) ** swing.attack.rolls * (1 - swing.check.chance())


def _conditions(text: str) -> list[tuple[str, int | None]]:
    """The names in brackets, each with its rounds."""
    return [(name, parse_span(span) if span else None) for name, span in _BRACKETS.findall(text)]


def _check_face(text: str, library: Library) -> None:
    for name, _ in _conditions(text):
        library.find_lasting(name)


def _note(_: Table, swing: Swing) -> Swing:
    return replace(swing, notes=(*swing.notes, f"fumbles {percent(fumble_chance(swing))}"))


def _fumble(settings: Settings, play: Play, struck: Struck) -> None:
    if struck.outcome.natural != 1:
        return
    attacker = struck.swing.check.creature
    again = play.roll(replace(struck.swing.check, kind="confirmation"), final=True)
    play.say(f"A natural 1. Again: {again}, {'no' if again.success else 'a'} fumble.", again.detail, attacker)
    if not again.success:
        face = play.roll_dice(Dice(1, len(_FACES)), "the fumble table", attacker).total
        text = str(settings[f"face-{face}"])
        play.say(f"{play.name(attacker)} fumbles ({face}): {_BRACKETS.sub('', text).rstrip('.')}.", about=attacker)
        library = play.table.library
        for name, rounds in _conditions(text):
            impose(play, attacker, id_meant(name, library.effects, library.spells), rounds)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    return ruleset.fighting(FightParts(adjustments=((Swing, _note),), hooks=((Struck, partial(_fumble, settings)),)))


RULE = HouseRule(
    id="critical-misses",
    name="Critical misses",
    topic="Combat",
    help="On a natural 1, roll the attack again. If that would miss too, roll a d6 on the fumble table.",
    rulings=(
        "The table was never published, so these six faces are Muster's own. Write yours over them: a condition in "
        "brackets is put on the attacker, and the rest is for the GM to play out.",
    ),
    credit=STINSON,
    settings=tuple(
        SettingSpec(f"face-{face}", f"On a {face}", text, check=_check_face, example="Trips [prone]")
        for face, text in enumerate(_FACES, 1)
    ),
    apply=_apply,
)
