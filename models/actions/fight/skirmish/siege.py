"""SRD, "Siege Engines" and "Smashing an Object": engines that shoot and reload, and objects that make no saves."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from models.actions.fight.fields import ACTOR, TARGET
from models.actions.fight.magic.specials import Unleash
from models.actions.fight.moments import Swinging
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play, perform
from models.actions.pools import spend
from models.campaign.combat import FightParts, Move
from models.campaign.desk import Number, OneOf, Option, RuleAction, Tick, Values
from models.campaign.fight import Fight
from models.campaign.routine import Target
from models.campaign.table import Table
from models.core.dice import Dice
from models.core.errors import MusterError
from models.core.words import counted, percent
from models.creature.abilities import ability_line
from models.creature.creature import Creature
from models.creature.progression import base_attack_line
from models.creature.sheet import Sheet
from models.encounter.checks import NO_THREAT, Check, Outcome, flat
from models.encounter.magic.arsenal import specials
from models.encounter.objects import hardness, is_object
from models.encounter.records import Figure
from models.encounter.swing import Swing
from models.stats.breakdown import resolve

_AIM_DC, _INCREMENT, _LEAST_RANGE = "special.aim_dc", "special.range_increment", "special.least_range"
_MOST_INCREMENTS, _MOST_MISSES = 10, 5
_OWN_CREW = "crew"
# As the crew sees it: 1 on the d8 is back toward the catapult, and the rest go clockwise around the target.
_DIRECTIONS = (
    "short",
    "short and to the left",
    "to the left",
    "long and to the left",
    "long",
    "long and to the right",
    "to the right",
    "short and to the right",
)


class Lob(Deed, frozen=True):
    """A catapult is aimed at the target's square."""

    kind = "lob"
    actor: str
    target: str
    feet: int
    chief: str = _OWN_CREW
    misses: int = 0  # at this square, so far
    unseen: bool = False  # the crew has no line of sight, and goes by an observer's word

    def check(self, table: Table) -> Check:
        engine = table.sheet(self.actor)
        least, most = engine.stat(_LEAST_RANGE).total, _MOST_INCREMENTS * _increment(engine)
        if not _lobs(engine):
            raise MusterError(f"{engine.creature.name} is no catapult")
        if not least <= self.feet <= most:
            raise MusterError(f"{engine.creature.name} reaches from {least:,} to {most:,} feet")
        _check_loaded(engine)
        chief = engine if self.chief == _OWN_CREW else table.sheet(self.chief)
        bonus = resolve([base_attack_line(chief), ability_line(chief, "int")])
        bonus = bonus.plus("Range", -2 * (self._increments(engine) - 1)).plus("No line of sight", -6 * self.unseen)
        bonus = bonus.plus("Earlier misses", min(self.misses, _MOST_MISSES) * (1 if self.unseen else 2))
        dc = flat("DC", engine.stat(_AIM_DC).total)
        return Check(creature=chief.creature.id, label="Catapult's aim", bonus=bonus, dc=dc)

    def _increments(self, engine: Sheet) -> int:
        return max(1, -(-self.feet // _increment(engine)))

    def play(self, play: Play) -> str:
        engine = play.sheet(self.actor)
        if play.test(self.check(play.table)).success:
            Unleash.of(specials(engine)[0], (Target(self.target),)).play(play)
            return f"{engine.creature.name} hits {play.name(self.target)}"
        _discharge(play, engine)
        way = _DIRECTIONS[play.roll_dice(Dice(1, len(_DIRECTIONS)), "where it lands").total - 1]
        play.say(f"The shot lands {counted(3 * self._increments(engine), 'square')} {way}.", about=self.actor)
        return f"{engine.creature.name} misses {play.name(self.target)}"


def _increment(engine: Sheet) -> int:
    return max(1, engine.stat(_INCREMENT).total)


def _lobs(sheet: Sheet) -> bool:
    return sheet.has("has:engine") and sheet.stat(_AIM_DC).total > 0 and bool(specials(sheet))


def _is_loaded(engine: Sheet) -> bool:
    return all(pool.left for pool in engine.pools)


def _check_loaded(engine: Sheet) -> None:
    if not _is_loaded(engine):
        raise MusterError(f"{engine.creature.name} is still being loaded")


def _discharge(play: Play, engine: Sheet) -> None:
    for pool in engine.pools:
        play.do(spend(play.table, engine.creature.id, pool.key, 1), quietly=True)


def _shoot(play: Play, swinging: Swinging) -> Swinging | None:
    """It is called off, and not refused, so that one engine does not hold up the attacks of a whole army."""
    engine = play.sheet(swinging.swing.check.creature)
    if swinging.called_off or not engine.has("has:engine"):
        return None
    if not _is_loaded(engine):
        play.say(f"{engine.creature.name} is still being loaded.", about=engine.creature.id)
        return replace(swinging, called_off=True)
    _discharge(play, engine)
    return None


def _engine_swing(table: Table, swing: Swing) -> Swing:
    if swing.attacker.has("has:no-criticals"):
        swing = replace(swing, threat=NO_THREAT)
    if swing.attacker.has("has:engine") and not _is_loaded(swing.attacker):
        swing = replace(swing, notes=(*swing.notes, "still being loaded"))
    return swing


def _fail_save(play: Play, outcome: Outcome) -> Outcome | None:
    """SRD, "Saving Throws": an unattended object that is not magical makes none."""
    check = outcome.check
    if check.kind == "save" and play.table.campaign.find(Creature, check.creature):
        return replace(outcome, ruling=False) if is_object(play.sheet(check.creature)) else None
    return None


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    if figure.creature and (found := hardness(table.sheet(figure.creature))):
        yield f"hardness {found}"


def _chiefs(table: Table, _: Values) -> Iterator[Option]:
    yield Option(_OWN_CREW, "Its own")
    fight = Fight.running(table.campaign)
    sheets = map(table.sheet, fight.creatures if fight else ())
    yield from (Option(sheet.creature.id, sheet.creature.name) for sheet in sheets if not is_object(sheet))


def _outlook(table: Table, **fields: Any) -> str:
    check = adjusted(table, Lob(**fields).check(table))
    parts = "".join(f", {part.source.lower()} {part.value:+}" for part in check.bonus.parts if part.value)
    return f"{percent(check.chance())} to hit the square: {check.bonus.total:+}{parts}."


_LOB = RuleAction(
    "Aim and shoot the catapult",
    "Once a stone has hit, later ones hit the same square: use the catapult's special attack for those.",
    (
        ACTOR,
        TARGET,
        Number("feet", "Distance", 150, unit="ft"),
        OneOf("chief", "Crew chief", _chiefs),
        Number("misses", "Misses at this square", most=99),
        Tick("unseen", "No line of sight"),
    ),
    lambda table, **fields: perform(table, Lob(**fields)),
    _outlook,
    "Shoot",
)

PARTS = FightParts(
    adjustments=((Swing, _engine_swing),),
    hooks=((Swinging, _shoot), (Outcome, _fail_save)),
    moves=(Move(_LOB, "Attack", offered=lambda table, f: bool(f.creature and _lobs(table.sheet(f.creature)))),),
    badges=(_badges,),
)
