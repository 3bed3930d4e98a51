"""Cutting off a head, and searing its stump before two more grow."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from msgspec.structs import replace

from models.actions.fight.attack.strike import rolled_damage
from models.actions.fight.heads.count import Heads, Stump, head_hit_points, heads_of, jaws, keep_heads, maimed
from models.actions.fight.health.afflictions import slay
from models.actions.fight.health.wounds import hurt
from models.actions.fight.magic.onslaughts import exposure_of
from models.actions.fight.maneuvers.attempt import Attempt, Opposed
from models.actions.fight.maneuvers.contests import Verdict
from models.actions.fight.maneuvers.disarm import opposed_attack
from models.actions.fight.maneuvers.footing import is_present
from models.actions.fight.maneuvers.maneuver import FLANKING, WHICH_ATTACK, choice, fixed_choice, is_free, move
from models.actions.fight.maneuvers.sunder import can_sunder_with, sundering
from models.actions.fight.maneuvers.weapons import at_hand, single_row, swing_with, touch_with, with_arm
from models.actions.fight.moments import Wounded
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Option, Text
from models.campaign.fight import Fight, present_count
from models.campaign.table import Table
from models.content.entry import SpecialAttack
from models.core.dice import Dice, parse_dice
from models.core.errors import MusterError
from models.core.words import counted, percent
from models.creature.sheet import Sheet
from models.encounter.harm import Harm, Portion, tagged, through_defenses
from models.encounter.magic.onslaught import Onslaught
from models.encounter.swing import Swing
from models.encounter.vitality import is_dead
from models.stats.odds import distribution

_EDGE = ("slashing",)
_REGROWTH = Dice(1, 4)  # rounds
_SEARS = 5  # points
_MOST_COUNTED = 300  # of the greatest sum; the odds of a larger roll would hold up the typing


class Sever(Opposed, frozen=True, kw_only=True):
    """A sunder, which the head's own attack opposes."""

    kind = "sever head"
    weapon: str = ""

    def _heads(self, table: Table) -> Heads:
        if (heads := heads_of(table, self.target)) and heads.living:
            return heads
        raise MusterError(f"{table.creature(self.target).name} has no head that can be severed")

    def _swing(self, table: Table) -> Swing:
        sheet = table.sheet(self.actor)
        return swing_with(table, self.actor, self.target, single_row(with_arm(sheet, self.weapon), *sundering(sheet)))

    def plan(self, table: Table) -> Attempt:
        self._heads(table)
        sheet, target, attack = table.sheet(self.actor), table.sheet(self.target), self._swing(table).attack
        if not can_sunder_with(attack, _EDGE):
            raise MusterError(f"{attack.name} deals no lethal slashing damage")
        bite = jaws(target)
        return Attempt(
            name="sever a head of",
            own=self.attack_roll(table, opposed_attack(sheet, attack, target)),
            against=(opposed_attack(target, with_arm(target, bite.key if bite else ""), sheet),),
            provokes=not sheet.has("has:improved-sunder"),
        )

    def stakes(self, table: Table) -> str:
        heads = self._heads(table)
        whole = head_hit_points(table.sheet(self.target), heads)
        return f"The head has {whole - heads.wound} of {whole} hp, against {self._swing(table).attack.damage_text}."

    def win(self, play: Play, verdict: Verdict) -> str:
        heads, target = self._heads(play.table), play.sheet(self.target)
        harm, whole = rolled_damage(play, self._swing(play.table)), head_hit_points(target, heads)
        dealt, actor, name = through_defenses(target, harm).amount, play.name(self.actor), target.creature.name
        if heads.wound + dealt < whole:
            keep_heads(play, self.target, replace(heads, wound=heads.wound + dealt))
            return self.told(play, f"{actor} strikes a head of {name} for {dealt}")
        label = self.told(play, f"{actor} severs a head of {name}")
        stump = Stump(play.table.campaign.now + play.roll_dice(_REGROWTH).total, present_count(play.table.campaign))
        heads = replace(heads, living=heads.living - 1, stumps=(stump, *heads.stumps), wound=0)
        _burn(play, self.target, heads, _searing(target, harm))
        if not is_dead(play.sheet(self.target)):
            hurt(play, Harm(target=self.target, portions=(Portion(whole // 2),), source=self.actor))
        return label


class Sear(Opposed, frozen=True, kw_only=True):
    kind = "sear stump"
    energy: str
    damage: str
    reach: str = "melee"

    def _dice(self) -> Dice:
        if not self.damage.strip():
            raise MusterError("type the damage, such as 1d6")
        return parse_dice(self.damage)

    def _heads(self, table: Table) -> Heads:
        if (heads := heads_of(table, self.target)) and heads.stumps:
            return heads
        raise MusterError(f"{table.creature(self.target).name} has no open stump")

    def plan(self, table: Table) -> Attempt:
        self._heads(table)
        self._dice()
        touch = touch_with(table, self.actor, self.target)
        ray = Onslaught("Ranged touch attack", SpecialAttack(touch="ranged"), self.actor)
        if self.reach == "ranged" and (aimed := exposure_of(table, ray, self.target)).attack:
            touch = replace(touch, check=aimed.attack, misses=aimed.misses)
        return Attempt(name="sear a stump of", own=touch.check, against=(), touch=touch)

    def stakes(self, table: Table) -> str:
        needed, dice = _SEARS - self._heads(table).stumps[0].burned, self._dice()
        text = f"It takes {counted(needed, 'point')} to sear it."
        if dice.count * dice.sides > _MOST_COUNTED:
            return text
        ways = distribution(((dice, 0),))
        enough = sum(number for total, number in ways.items() if self._points(table, total) >= needed)
        return f"{text} In all, {percent(self.chance(table) * Fraction(enough, ways.total()))} to do so."

    def _points(self, table: Table, rolled: int) -> int:
        harm = Harm(target=self.target, portions=(Portion(max(0, rolled), self.energy),))
        return _searing(table.sheet(self.target), harm)

    def win(self, play: Play, verdict: Verdict) -> str:
        points = self._points(play.table, play.roll_dice(self._dice(), self.energy, self.actor).total)
        label = self.told(play, f"{play.name(self.actor)} burns a stump of {play.name(self.target)} for {points}")
        _burn(play, self.target, self._heads(play.table), points)
        return label


def _searing(sheet: Sheet, harm: Harm) -> int:
    """The points of it that get through, and are of an energy that sears this creature's stumps."""
    portions = tuple(portion for portion in harm.portions if sheet.has(f"has:seared-by:{portion.type}"))
    return through_defenses(sheet, replace(harm, portions=portions)).amount


def _burn(play: Play, creature: str, heads: Heads, points: int, every: bool = False) -> None:
    """Burn the first stump, or every one, and store the heads. With neither heads nor open stumps, it dies."""
    reached = len(heads.stumps) if every else 1
    burned = [replace(stump, burned=stump.burned + points) for stump in heads.stumps[:reached]]
    left = sorted((*(s for s in burned if s.burned < _SEARS), *heads.stumps[reached:]), key=lambda stump: stump.due)
    keep_heads(play, creature, replace(heads, stumps=tuple(left)))
    if seared := len(heads.stumps) - len(left):
        play.say(f"{play.name(creature)} has {counted(seared, 'stump')} seared.", about=creature)
    if not (heads.living or left):
        slay(play, creature, "it has lost every head")


def _in_the_blast(play: Play, wounded: Wounded) -> None:
    harm = wounded.toll.harm
    heads = heads_of(play.table, harm.target) if harm.area else None
    if heads and heads.stumps and not is_dead(sheet := play.sheet(harm.target)):
        _burn(play, harm.target, heads, _searing(sheet, harm), every=True)


def _many_headed(table: Table, sheet: Sheet) -> Iterator[Option]:
    fight = Fight.running(table.campaign)
    return _others(table, sheet, fight.creatures if fight else (), lambda heads: heads.living)


def _stumped(table: Table, sheet: Sheet) -> Iterator[Option]:
    return _others(table, sheet, maimed(table), lambda heads: heads.stumps)


def _others(table: Table, sheet: Sheet, among: Iterable[str], has: Callable[[Heads], object]) -> Iterator[Option]:
    for other in among:
        heads = heads_of(table, other) if other != sheet.creature.id else None
        if heads and has(heads) and is_present(table, other) and not is_dead(table.sheet(other)):
            yield Option(other, table.creature(other).name)


def _blades(table: Table, sheet: Sheet) -> list[Option]:
    return [Option(key, attack.name) for key, attack in at_hand(sheet).items() if can_sunder_with(attack, _EDGE)]


def _energies(table: Table, sheet: Sheet) -> list[Option]:
    return [Option(energy, energy) for energy in sorted(tagged(sheet.tags, "has:seared-by:"), reverse=True)]


PARTS = FightParts(
    hooks=((Wounded, _in_the_blast),),
    moves=(
        move(
            Sever,
            "Sever a head",
            "In place of an attack, sunder a head. Two grow back in 1d4 rounds, unless the stump is seared.",
            choice("target", "Target", _many_headed, "nobody has a head that can be severed"),
            choice("weapon", "With", _blades, "it takes a slashing weapon"),
            WHICH_ATTACK,
            FLANKING,
            when=lambda table, actor: is_free(table, actor) and any(_many_headed(table, table.sheet(actor))),
        ),
        move(
            Sear,
            "Sear a stump",
            "A touch attack on the stump that will sprout soonest. Spend the flask or the spell yourself.",
            choice("target", "Target", _stumped, "nobody has an open stump"),
            choice("energy", "Energy", _energies, "nothing sears its stumps", of="target"),
            Text("damage", "Damage", "dice or a number, such as 1d6"),
            fixed_choice("reach", "Touch attack", ("melee", "ranged")),
            WHICH_ATTACK,
            when=lambda table, actor: is_free(table, actor) and any(_stumped(table, table.sheet(actor))),
        ),
    ),
)
