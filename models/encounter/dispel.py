"""What a dispel can end, the check against each, and the exact chances. SRD, "Dispel Magic"."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from models.content.magic import Spell
from models.creature.creature import Effect
from models.creature.sheet import Sheet
from models.creature.sources import usual_level
from models.creature.suppression import ARTIFACT, spell_behind
from models.encounter.checks import Check, flat
from models.encounter.harm import tagged
from models.encounter.summons import SUMMONED
from models.gear.inventory import Holding
from models.gear.price import cost

Way = Literal["targeted", "area", "at an item", "counterspell"]
WAYS: tuple[Way, ...] = ("targeted", "area", "at an item", "counterspell")
_BASE_DC = 11


class Dispeller(Struct, frozen=True):
    creature: str
    level: int
    most: int = 10  # of its caster level that counts
    curses: bool = False  # it can lift them

    def check(self, name: str, level: int, opponent: str) -> Check:
        bonus = flat("Caster level", self.level).plus(f"At most +{self.most}", min(0, self.most - self.level))
        dc = flat("Base", _BASE_DC).plus(f"Caster level of {name}", level)
        return Check(
            creature=self.creature,
            label="Dispel check",
            bonus=bonus,
            dc=dc,
            opponent=opponent,
            tags=("for:dispelling",),
        )


class Working(Struct, frozen=True):
    """One casting of a spell on one creature or item, with all the effects that it keeps up there."""

    name: str
    level: int
    caster: str
    effects: tuple[Effect, ...]

    @property
    def summons(self) -> bool:
        return self.effects[0].entry == SUMMONED


def dispeller_of(spell: Spell, creature_id: str, level: int) -> Dispeller | None:
    """None for a spell that does not dispel."""
    most = next((int(text) for text in tagged(spell.tags, "dispels:") if text.isdecimal()), None)
    return None if most is None else Dispeller(creature_id, level, most, "dispels-curses" in spell.tags)


def workings(sheet: Sheet, dispeller: Dispeller, item: str | None = None, area: bool = False) -> list[Working]:
    """Those on the creature itself, or on one of its items; the highest caster level first."""
    proof = {"undispellable", *["curse"] * (not dispeller.curses), *["withstands-area-dispel"] * area}
    found: dict[tuple[str, int, str, str], list[Effect]] = {}
    for effect in () if sheet.suppression.antimagic else sheet.effects:
        spell = spell_behind(effect, sheet.library)
        if not effect.active or effect.on != item:
            continue
        if effect.entry == SUMMONED:
            found["the summoning", effect.cast_at or 1, effect.caster, ""] = [effect]
        elif spell and proof.isdisjoint(spell.tags):
            own = effect.entry == spell.id
            level = (effect.level if own else effect.cast_at) or usual_level(sheet, spell)
            choice = effect.choice if own and spell.options else ""
            found.setdefault((spell.name, level, effect.caster, choice), []).append(effect)
    each = (
        Working(name + f" ({choice})" * bool(choice), level, by, tuple(kept))
        for (name, level, by, choice), kept in found.items()
    )
    return sorted(each, key=lambda working: -working.level)


def area_series(sheet: Sheet, dispeller: Dispeller) -> Iterator[list[Working]]:
    """Each series ends at its first success: the creature's spells, each item's, and last its summoning."""
    own = workings(sheet, dispeller, area=True)
    items = (workings(sheet, dispeller, item, True) for item in dict.fromkeys(e.on for e in sheet.effects if e.on))
    summoning = [working for working in own if working.summons and working.caster != dispeller.creature]
    return filter(None, ([working for working in own if not working.summons], *items, summoning))


def item_level(sheet: Sheet, holding: Holding) -> int:
    """Its caster level; 0 if it has no magic that a dispel can still."""
    if holding.gear.kind.category == ARTIFACT or sheet.suppression.antimagic:
        return 0
    craft, magic = cost(holding.gear, sheet.library).craft, holding.gear.kind.magic
    return craft.caster_level if craft else magic.caster_level if magic else 0


def dispellable_items(sheet: Sheet, dispeller: Dispeller) -> list[Holding]:
    """Those that it carries which are magic, or have a spell on them."""
    carried = (holding for holding in sheet.fitted if holding.carried)
    return [holding for holding in carried if item_level(sheet, holding) or workings(sheet, dispeller, holding.item.id)]
