"""Dispelling: at a creature, over an area, at an item, or as a counterspell. SRD, "Dispel Magic"."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from models.actions.effects import add_effect, switch_effect
from models.actions.fight.health.conditions import take_stock
from models.actions.fight.magic.spells import Casting
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play
from models.actions.fight.wards.antimagic import check_can_cast
from models.actions.fight.wards.summoning import send_back
from models.campaign.combat import FightParts
from models.campaign.routine import Target
from models.campaign.table import Table
from models.campaign.tethers import summoned_with
from models.core.dice import Dice
from models.core.errors import MusterError
from models.core.names import choose
from models.core.words import counted
from models.creature.sheet import Sheet
from models.encounter.checks import Check
from models.encounter.dispel import (
    WAYS,
    Dispeller,
    Way,
    Working,
    area_series,
    dispellable_items,
    dispeller_of,
    item_level,
    workings,
)
from models.gear.inventory import Holding

SUPPRESSED = "suppressed-item"
MOST_LEVEL = 99


class Prospect(Struct, frozen=True):
    """One thing that a dispel may end."""

    target: str
    name: str
    level: int
    chance: Fraction


class Dispel(Deed, frozen=True):
    """It costs nothing: a spell has been paid for by now, and a spell-like ability is the GM's to count."""

    kind = "dispel"
    dispeller: Dispeller
    way: Way = "targeted"
    targets: tuple[Target, ...] = ()
    against: int = 0  # the caster level of a spell to counter; 0 has it asked

    def play(self, play: Play) -> str:
        check_can_cast(play.sheet(self.dispeller.creature))
        if not self.targets or (self.way != "area" and len(self.targets) > 1):
            raise MusterError(
                "tick at least one target" if self.way == "area" else "tick one target, or dispel an area"
            )
        tried: set[str] = set()
        for target in self.targets:
            sheet = play.sheet(target.creature)
            if self.way == "counterspell":
                self._counter(play, sheet)
            elif self.way == "area":
                self._over_area(play, sheet, tried)
            elif self.way == "at an item" or target.on:
                self._at_item(play, sheet, self._item(play, sheet, target.on))
            else:
                self._at_creature(play, sheet)
        return f"{play.name(self.dispeller.creature)} dispels magic"

    def _at_creature(self, play: Play, sheet: Sheet) -> None:
        found = sorted(workings(sheet, self.dispeller), key=lambda working: working.summons)
        if not found:
            play.say(f"{sheet.creature.name} has no spell that this can dispel.", about=sheet.creature.id)
        for working in found:
            self._ends(play, working, working.caster == self.dispeller.creature)

    def _over_area(self, play: Play, sheet: Sheet, tried: set[str]) -> None:
        """Creatures that came by one casting are checked once. The caster chooses whether their own spells just go."""
        caster = self.dispeller.creature
        for series in area_series(sheet, self.dispeller):
            if series[0].summons and (casting := series[0].effects[0].casting):
                if casting in tried:
                    continue
                tried.add(casting)
            for working in series:
                question = f"Does {play.name(caster)} end their own {working.name} on {sheet.creature.name} unrolled?"
                if self._ends(play, working, working.caster == caster and play.agrees(question, caster)):
                    break

    def _ends(self, play: Play, working: Working, at_once: bool) -> bool:
        subject = working.effects[0].creature
        check = self.dispeller.check(working.name, working.level, subject)
        if not at_once and not play.test(check, f"{working.name} on {play.name(subject)}").success:
            return False
        if working.summons:
            send_back(play, [effect.creature for effect in summoned_with(play.table.campaign, working.effects[0])])
            return True
        for effect in working.effects:
            play.do(switch_effect(play.table, effect.id, False), quietly=True)
        play.say(f"{working.name} is dispelled from {play.name(subject)}.", about=subject)
        take_stock(play, subject)
        return True

    def _item(self, play: Play, sheet: Sheet, item_id: str | None) -> Holding:
        found = [h for h in dispellable_items(sheet, self.dispeller) if item_id in (None, h.item.id)]
        if not found:
            raise MusterError(f"{sheet.creature.name} carries no such magic that a dispel can touch")
        named = {holding.name: holding for holding in sorted(found, key=lambda holding: holding.in_use)}
        if len(named) > 1:
            return named[play.ask(f"Which of {sheet.creature.name}'s items?", named, self.dispeller.creature)]
        return next(iter(named.values()))

    def _at_item(self, play: Play, sheet: Sheet, holding: Holding) -> None:
        holder, caster = sheet.creature.id, self.dispeller.creature
        for working in workings(sheet, self.dispeller, holding.item.id):
            self._ends(play, working, working.caster == caster)
        level = item_level(sheet, holding)
        if level and play.test(self.dispeller.check(holding.name, level, holder), holding.name).success:
            rounds = play.roll_dice(Dice(1, 4), "rounds of suppression", caster).total
            stilled = add_effect(play.table, holder, SUPPRESSED, on=holding.item.id, lasts=rounds, passing=True)
            play.do(stilled, quietly=True)
            play.say(f"{holding.name} is suppressed for {counted(rounds, 'round')} (1d4).", about=holder)
            take_stock(play, holder)

    def _counter(self, play: Play, sheet: Sheet) -> None:
        name, level = sheet.creature.name, self.against
        if not level:
            usual, question = (str(caster_level(sheet)),), f"At what caster level is {name} casting?"
            level = int(play.ask(question, usual, self.dispeller.creature, (1, MOST_LEVEL)))
        outcome = play.test(self.dispeller.check("the spell", level, sheet.creature.id), f"{name}'s spell")
        play.say(f"{name}'s spell {'is countered' if outcome.success else 'goes on'}.", about=sheet.creature.id)


def caster_level(sheet: Sheet) -> int:
    levels = (sheet.stat(f"caster_level.{caster.key}").total for caster in sheet.casters)
    return max(1, max(levels, default=sheet.level))


def prospects(table: Table, dispel: Dispel) -> Iterator[Prospect]:
    """Over an area, a spell is reached only if each before it has held. The caster's own count as rolled for."""
    dispeller = dispel.dispeller

    def chance(name: str, level: int, target: str, at_once: bool = False) -> Fraction:
        check: Check = adjusted(table, dispeller.check(name, level, target))
        return Fraction(1) if at_once else check.chance()

    def singly(target: str, found: list[Working]) -> Iterator[Prospect]:
        for each in found:
            own = each.caster == dispeller.creature
            yield Prospect(target, each.name, each.level, chance(each.name, each.level, target, own))

    for aim in dispel.targets:
        sheet, target = table.sheet(aim.creature), aim.creature
        if dispel.way == "counterspell":
            level = dispel.against or caster_level(sheet)
            yield Prospect(target, "the spell being cast", level, chance("the spell", level, target))
        elif dispel.way == "area":
            for series in area_series(sheet, dispeller):
                reached = Fraction(1)
                for working in series:
                    ends = reached * chance(working.name, working.level, target)
                    yield Prospect(target, working.name, working.level, ends)
                    reached -= ends
        elif dispel.way == "at an item" or aim.on:
            for holding in (h for h in dispellable_items(sheet, dispeller) if aim.on in (None, h.item.id)):
                yield from singly(target, workings(sheet, dispeller, holding.item.id))
                if level := item_level(sheet, holding):
                    yield Prospect(target, holding.name, level, chance(holding.name, level, target))
        else:
            yield from singly(target, workings(sheet, dispeller))


def _cast_dispel(play: Play, casting: Casting) -> Casting | None:
    """With no target ticked, it is cast at something that is not on the table."""
    onslaught = casting.onslaught
    dispeller = dispeller_of(casting.spell, onslaught.user, onslaught.level)
    if casting.handled or not dispeller:
        return None
    if casting.targets:
        Dispel(dispeller=dispeller, way=way_named(onslaught.choice), targets=casting.targets).play(play)
    return replace(casting, handled=True)


def way_named(choice: str) -> Way:
    return WAYS[WAYS.index(choose("way to dispel", choice, WAYS))] if choice else WAYS[0]


PARTS = FightParts(hooks=((Casting, _cast_dispel),))
