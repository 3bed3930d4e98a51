"""A creature as it is, beside the same creature using another item."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from models.content.items import Design, Use
from models.creature.attack_odds import odds
from models.creature.attacks import Attack, attack
from models.creature.creature import AttackKind
from models.creature.routine import full_attack, shoots
from models.creature.sheet import Sheet
from models.gear.gear import Gear
from models.gear.inventory import Holding
from models.gear.item import Item
from models.gear.uses import in_the_way, usual_use

_TRIED = "tried"


class Comparison(Struct, frozen=True):
    before: Sheet
    after: Sheet
    item: str  # the id of the item in `after`
    replaced: tuple[str, ...]  # the names of what it takes the place of, which is left behind
    stowed: tuple[str, ...]  # and of what must be put away to use it

    def change(self, key: str) -> int:
        return self.after.stat(key).total - self.before.stat(key).total

    def routines(self, kind: AttackKind | None = None) -> tuple[tuple[Attack, ...], tuple[Attack, ...]]:
        """The full attack now, and with the item. With no `kind`, the kind of attack that the item makes."""
        holding = self.after.inventory.by_id[self.item]
        gear, attacks = holding.gear, self.after.attacks
        if gear.ordinary.ammunition and not gear.weapon:
            launcher = next((found for found in attacks if shoots(found.wielding, holding)), None)
            if not launcher:
                return (), ()
            return (launcher,), (attack(self.after, replace(launcher.wielding, ammunition=holding)),)
        own = [a for a in attacks if a.wielding.arm.key == self.item and not gear.armor and kind in (None, a.kind)]
        kind = kind or (own[0].kind if own else None)
        routines = (full_attack(attacks, first) for first in attacks if first.wielding.leads)
        with_it = next((routine for routine in routines if own and own[0] in routine), None)
        return usual_routine(self.before, kind), with_it or usual_routine(self.after, kind)


def usual_routine(sheet: Sheet, kind: AttackKind | None = None) -> tuple[Attack, ...]:
    first = next((found for found in sheet.attacks if kind in (None, found.kind) and found.wielding.leads), None)
    return full_attack(sheet.attacks, first) if first else ()


def expected_damage(routine: Iterable[Attack], armor_class: int) -> Fraction:
    return sum((odds(found, armor_class).damage for found in routine), Fraction())


def compare(sheet: Sheet, design: Design, improving: str = "") -> Comparison:
    """`improving` is the id of an owned item that becomes the design, and stays in use as it is."""
    gear, owned = sheet.rulebook.outfitter.gear(design, sheet.body.size), sheet.fitted.by_id.get(improving)
    use = owned.item.use if owned and owned.in_use else use_for(sheet, gear)
    if owned:
        item = replace(owned.item, design=design, use=use, container=None)
    else:
        item = Item(id=_TRIED, holder=sheet.creature.id, design=design, use=use)
    rivals = in_the_way(sheet.fitted, gear, use, item.id)
    replaced = [rival for rival in rivals if _role(rival.gear) == _role(gear)]
    stowed = [rival for rival in rivals if rival not in replaced]
    changed = {
        rival.item.id: replace(rival.item, use=Use.CARRIED if rival in stowed else Use.STORED) for rival in rivals
    }
    items = {each.id: each for each in sheet.items} | changed | {item.id: item}
    return Comparison(sheet, sheet.but(items=items.values()), item.id, _names(replaced), _names(stowed))


def use_for(sheet: Sheet, gear: Gear) -> Use:
    """A weapon goes in both hands if the one that it replaces is held so, and it can be."""
    use = usual_use(gear, sheet.body.size)
    one_handed = gear.weapon and gear.weapon.effort == "one-handed" and gear.weapon.delivery == "melee"
    gripped = any(_role(held.gear) == _role(gear) for held in sheet.fitted.held(Use.BOTH_HANDS))
    return Use.BOTH_HANDS if use is Use.MAIN_HAND and one_handed and gripped else use


def _role(gear: Gear) -> str:
    if gear.armor:
        return "shield" if gear.is_shield else "armor"
    return ("melee" if gear.weapon.delivery == "melee" else "ranged") if gear.weapon else gear.kind.slot


def _names(holdings: Iterable[Holding]) -> tuple[str, ...]:
    return tuple(holding.name for holding in holdings)
