"""Fighters and paladins mark a foe, who pays for attacking anyone else."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.events import FightEnded
from models.actions.fight.attack.strike import Strike
from models.actions.fight.fields import ACTOR, TARGET
from models.actions.fight.health.wounds import hurt
from models.actions.fight.maneuvers.opportunity import opportunities_left
from models.actions.fight.moments import Attacked
from models.actions.fight.play import Play
from models.campaign.combat import FightParts, Move
from models.campaign.desk import RuleAction
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.entry import Feature
from models.content.library import Library
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.encounter.harm import Harm, Portion
from models.encounter.records import Figure
from models.encounter.swing import Swing
from models.encounter.vitality import is_out
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec, id_meant
from models.houserules.state import State

_STRIKES, _SMITES = "marks:opportunity", "marks:damage"


class Mark(State, frozen=True):
    """Its owner is the one marked."""

    kind = "marks/mark"
    marker: str


def _names(text: str) -> list[str]:
    return [name for name in text.split(",") if name.strip()]


def _check_classes(text: str, library: Library) -> None:
    for name in _names(text):
        library.classes.find(name)


def _with_feature(settings: Settings, sheet: Sheet, sources: list[Source]) -> list[Source]:
    pays = {_STRIKES: "gives you an attack of opportunity", _SMITES: f"takes {settings['damage']} + your Cha damage"}
    for tag, setting in ((_SMITES, "smiting"), (_STRIKES, "striking")):
        if any(id_meant(name, sheet.library.classes) in sheet.class_levels for name in _names(str(settings[setting]))):
            summary = (
                f"A foe that you mark takes -{settings['penalty']} on attacks that leave you out, and {pays[tag]}."
            )
            feature = Feature(name="Mark", summary=summary, category="attack", tags=(tag,))
            return [*sources, Source(feature.name, feature, "class")]
    return sources


def _can_mark(sheet: Sheet) -> bool:
    return sheet.has(f"has:{_STRIKES}") or sheet.has(f"has:{_SMITES}")


def mark(table: Table, actor: str, target: str) -> Change:
    """It replaces the marker's old mark, and any other on the foe."""
    if not _can_mark(table.sheet(actor)):
        raise MusterError(f"{table.creature(actor).name} has no class that can mark a foe")
    old = (
        each.record(table.campaign) for each in Mark.all(table.campaign) if each.marker == actor or each.owner == target
    )
    new = Mark(id=table.new_id(), owner=target, marker=actor).record(table.campaign)
    text = f"{table.creature(actor).name} marks {table.creature(target).name}"
    return Change(text, (new,), tuple(old), table.log(f"{text}."))


def marker_of(table: Table, creature_id: str) -> str:
    """A mark holds while its maker is in the fight."""
    markers = (each.marker for each in Mark.of(table.campaign, creature_id))
    return next((m for m in markers if figure_in_fight(table.campaign, m) and not is_out(table.sheet(m))), "")


def _hinder(penalty: int, table: Table, swing: Swing) -> Swing:
    marker = marker_of(table, swing.check.creature)
    if marker in ("", swing.check.opponent):
        return swing
    bonus = swing.check.bonus.plus(f"Marked by {table.creature(marker).name}", -penalty)
    return replace(swing, check=replace(swing.check, bonus=bonus))


def _punish(damage: int, play: Play, attacked: Attacked) -> None:
    foe, marker = attacked.attacker, marker_of(play.table, attacked.attacker)
    if marker in ("", attacked.target) or attacked.resumed or not attacked.struck or is_out(play.sheet(foe)):
        return
    sheet = play.sheet(marker)
    if sheet.has(f"has:{_SMITES}"):
        amount = max(0, damage + sheet.modifier("cha"))
        play.say(f"{play.name(marker)}'s mark burns {play.name(foe)}.", f"{damage} base\n{amount - damage:+} Cha", foe)
        hurt(play, Harm(target=foe, portions=(Portion(amount),), source=marker, origin="special"))
    elif opportunities_left(play.table, marker) and not attacked.struck[0].swing.opportunity:
        question = f"{play.name(foe)} ignores the mark. Is {play.name(marker)} in reach, for an attack of opportunity?"
        if play.agrees(question, marker, usually=True):
            Strike(attacker=marker, target=foe, opportunity=True).play(play)


def _badge(table: Table, figure: Figure) -> Iterator[str]:
    if marker := marker_of(table, figure.creature or ""):
        yield f"marked by {table.creature(marker).name}"


def _clear(table: Table, _: FightEnded) -> Change:
    marks = () if Fight.running(table.campaign) else Mark.all(table.campaign)
    return Change("", deleted=tuple(each.record(table.campaign) for each in marks))


_MOVE = Move(
    RuleAction("Mark a foe", "It replaces any older mark of yours, and any other on the foe.", (ACTOR, TARGET), mark),
    "Attack",
    offered=lambda table, actor: bool(actor.creature and _can_mark(table.sheet(actor.creature))),
)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    parts = FightParts(
        adjustments=((Swing, partial(_hinder, int(settings["penalty"]))),),
        hooks=((Attacked, partial(_punish, int(settings["damage"]))),),
        moves=(_MOVE,),
        badges=(_badge,),
    )
    creature = replace(ruleset.creature, readings=(*ruleset.creature.readings, partial(_with_feature, settings)))
    return replace(ruleset.fighting(parts), creature=creature, reactions=(*ruleset.reactions, (FightEnded, _clear)))


RULE = HouseRule(
    id="marks",
    name="Marks",
    topic="Combat",
    help="A fighter or a paladin can mark one foe, who then pays for attacking anyone else.",
    rulings=(
        "The marked foe takes -2 on attacks that leave out the marker. When it makes one, a fighter in reach gets an "
        "attack of opportunity, and a paladin deals it 3 + Cha damage. A new mark replaces the old.",
        "It pays once for a full attack. One who has both classes marks as a paladin. A mark falls with its maker.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("penalty", "The penalty on its attacks", 2, most=20),
        SettingSpec("damage", "A paladin's damage, before Cha", 3),
        SettingSpec(
            "striking", "Classes that get the attack", "fighter", check=_check_classes, example="fighter, barbarian"
        ),
        SettingSpec(
            "smiting", "Classes that deal the damage", "paladin", check=_check_classes, example="paladin, blackguard"
        ),
    ),
    apply=_apply,
)
