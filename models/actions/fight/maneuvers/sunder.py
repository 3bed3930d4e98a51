"""Striking at what a foe holds, wears or carries."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from models.actions.breakage import damage_item
from models.actions.fight.fields import TARGET
from models.actions.fight.maneuvers.attempt import Attempt, Opposed
from models.actions.fight.maneuvers.contests import Verdict
from models.actions.fight.maneuvers.disarm import aimed_at, is_melee_weapon, opposed_attack
from models.actions.fight.maneuvers.hands import forget_row
from models.actions.fight.maneuvers.maneuver import FLANKING, WHICH_ATTACK, choice, move
from models.actions.fight.maneuvers.weapons import at_hand, single_row, swing_with, with_arm
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Option
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.attacks import Attack
from models.creature.sheet import Sheet
from models.encounter.checks import flat
from models.encounter.harm import ENERGIES, added, tagged
from models.encounter.objects import ENERGY_DIVISORS
from models.gear.hardness import Sturdiness, ignores_hardness, sturdiness
from models.gear.inventory import Holding
from models.stats.odds import distribution


def can_sunder_with(attack: Attack, edges: tuple[str, ...] = ("slashing", "bludgeoning")) -> bool:
    """A weapon that has no damage type will do."""
    types = attack.wielding.weapon.types
    lethal = attack.dice is not None and "nonlethal" not in attack.notes
    return lethal and (not types or not set(edges).isdisjoint(types))


def sundering(sheet: Sheet) -> tuple[str, ...]:
    """The tags of its attack."""
    return ("for:sunder", *["when:sundering with improved sunder"] * sheet.has("has:improved-sunder"))


def _plus(sheet: Sheet, attack: Attack) -> int:
    """The enhancement that it strikes with."""
    gear, subject = attack.wielding.gear, attack.wielding.subject
    spells = [line.value for line in sheet.lines("enhancement", subject=subject) if not line.reason and not line.when]
    made = tagged(gear.kind.tags, "sunders-as:") if gear and sheet.has("has:improved-sunder") else []
    return max([gear.enhancement if gear else 0, *spells, *(int(plus) for plus in made if plus.isdecimal())])


class Sunder(Opposed, frozen=True, kw_only=True):
    kind = "sunder"
    item: str
    weapon: str = ""

    def _attack(self, table: Table) -> Attack:
        sheet = table.sheet(self.actor)
        return with_arm(sheet, self.weapon, *sundering(sheet))

    def _sturdiness(self, table: Table) -> Sturdiness:
        target, gear = table.sheet(self.target), self._attack(table).wielding.gear
        found = sturdiness(aimed_at(target, self.item).gear)
        return replace(found, hardness=0) if gear and ignores_hardness(gear, found) else found

    def plan(self, table: Table) -> Attempt:
        sheet, target, attack = table.sheet(self.actor), table.sheet(self.target), self._attack(table)
        holding = aimed_at(target, self.item)
        gear = holding.gear
        if not can_sunder_with(attack):
            raise MusterError(f"{attack.name} deals no lethal slashing or bludgeoning damage")
        if not _is_open_to_sunder(holding):
            raise MusterError(
                f"{holding.name} is broken already" if holding.item.broken else "worn armor cannot be sundered"
            )
        if gear.enhancement > _plus(sheet, attack):
            raise MusterError(f"only a weapon of +{gear.enhancement} or better can damage {holding.name}")
        attempt = Attempt(
            name="sunder the gear of",
            own=self.attack_roll(table, opposed_attack(sheet, attack, target)),
            against=(),
            provokes=not sheet.has("has:improved-sunder"),
        )
        if holding.in_use and (gear.weapon or gear.is_shield):
            parry = with_arm(target, self.item if is_melee_weapon(target, holding) else "")
            return replace(attempt, against=(opposed_attack(target, parry, sheet),))
        ac = flat("Base", 10).plus("Size", sturdiness(gear).size.modifier).plus("Dex", target.modifier("dex"))
        swing = swing_with(table, self.actor, self.target, single_row(attack, "for:sunder"))
        return replace(attempt, touch=replace(swing, check=replace(swing.check, dc=ac)))

    def breaking_chance(self, table: Table) -> Fraction:
        """That one blow which lands leaves it no hit points."""
        attack, found = self._attack(table), self._sturdiness(table)
        left = found.hit_points - aimed_at(table.sheet(self.target), self.item).item.damage
        assert attack.damage
        totals = distribution(((attack.damage, 1),))
        for extra in (extra for extra in attack.extra if extra.label in ENERGIES):
            divided: Counter[int] = Counter()
            for rolled, ways in distribution(((extra.dice, 0),)).items():
                divided[rolled // ENERGY_DIVISORS.get(extra.label, 1)] += ways
            totals = added(totals, divided)
        return Fraction(sum(ways for n, ways in totals.items() if n - found.hardness >= max(1, left)), totals.total())

    def stakes(self, table: Table) -> str:
        holding, found = aimed_at(table.sheet(self.target), self.item), self._sturdiness(table)
        left = f"{found.hit_points - holding.item.damage} of {found.hit_points} hp"
        breaks = percent(self.chance(table) * self.breaking_chance(table))
        return f"{holding.name}: hardness {found.hardness}, {left}. In all, {breaks} to break it."

    def win(self, play: Play, verdict: Verdict) -> str:
        attack, holding = self._attack(play.table), aimed_at(play.sheet(self.target), self.item)
        hardness = self._sturdiness(play.table).hardness
        assert attack.damage
        amount = max(1, play.roll_dice(attack.damage, "damage", self.actor).total)
        for extra in (extra for extra in attack.extra if extra.label in ENERGIES):
            amount += play.roll_dice(extra.dice, extra.label, self.actor).total // ENERGY_DIVISORS.get(extra.label, 1)
        self.told(play, f"{play.name(self.actor)} strikes {holding.name} for {amount}, against hardness {hardness}")
        change = damage_item(play.table, self.item, max(0, amount - hardness))
        play.do(change)
        if getattr(change.put[0], "broken", False):
            forget_row(play, holding.item)
            return f"{play.name(self.actor)} sunders {holding.name}"
        return f"{play.name(self.actor)} strikes {holding.name}"


def _is_open_to_sunder(holding: Holding) -> bool:
    gear = holding.gear
    return not holding.item.broken and not (gear.armor and not gear.is_shield and holding.in_use)


def _targets(table: Table, sheet: Sheet) -> Iterator[Option]:
    outer = sorted((h for h in sheet.inventory.top if h.carried), key=lambda h: (not h.in_hand, h.gear.is_shield))
    return (Option(holding.item.id, holding.name) for holding in outer if _is_open_to_sunder(holding))


def _weapons(table: Table, sheet: Sheet) -> list[Option]:
    return [Option(key, attack.name) for key, attack in at_hand(sheet).items() if can_sunder_with(attack)]


PARTS = FightParts(
    moves=(
        move(
            Sunder,
            "Sunder",
            "In place of an attack, strike a weapon, a shield or another item. Its hardness comes off the damage.",
            TARGET,
            choice("item", "Item", _targets, "the target has nothing to sunder", of="target"),
            choice("weapon", "With", _weapons, "it takes a slashing or bludgeoning weapon"),
            WHICH_ATTACK,
            FLANKING,
        ),
    )
)
