"""The healing that a creature still has to give in a fight: its spells, wands and potions."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from models.content.magic import Spell
from models.core.dice import parse_dice
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.creature.spell_items import powers
from models.creature.spell_list import ListedSpell, SpellLevel, SpellList, spell_lists

AT_WILL = 100  # uses, which no fight outlasts


class Cure(Struct, frozen=True):
    name: str
    points: Fraction  # on average, for each use and target
    uses: int
    targets: int = 1  # at most


def cures(sheet: Sheet) -> list[Cure]:
    """Those that heal creatures of its own nature, living or undead, as a standard action."""
    found = [cure for spells in spell_lists(sheet) for level in spells.levels for cure in _slots(sheet, spells, level)]
    by_item: dict[str, Cure] = {}
    for power in powers(sheet):
        uses = AT_WILL if power.left is None else power.left // power.cost
        cure = _cure(sheet, power.spell, power.holding.name, power.caster_level.total, uses)
        best = by_item.get(power.holding.item.id)  # a staff's spells share its charges
        if cure and not power.caveat and (not best or cure.points > best.points):
            by_item[power.holding.item.id] = cure
    return [*found, *by_item.values()]


def _slots(sheet: Sheet, spells: SpellList, level: SpellLevel) -> Iterator[Cure]:
    """Each slot that is left gives the best cure that it can."""

    def best(*options: ListedSpell, uses: int) -> Iterator[Cure]:
        usable = (each for each in options if not each.problem and each.slot.level <= level.level)
        found = filter(None, (_cure(sheet, each.spell, each.name, each.caster_level.total, uses) for each in usable))
        yield from sorted(found, key=lambda cure: cure.points)[-1:]

    if spells.method == "spontaneous":
        yield from best(*(known for each in spells.levels for known in each.spells), uses=level.left)
    else:
        for prepared in level.spells:  # SRD, "Spontaneous Casting": a domain spell cannot be traded
            traded = () if prepared.slot.kind == "domain" else spells.traded_for
            yield from best(prepared, *traded, uses=prepared.count - prepared.used)


def _cure(sheet: Sheet, spell: Spell, name: str, caster_level: int, uses: int) -> Cure | None:
    healing = spell.healing
    if not healing or uses < 1 or not is_healed_by(sheet, healing.energy):
        return None
    slow = any(span in spell.casting_time for span in ("rounds", "minute", "hour"))
    if slow or spell.target.lower().startswith("your "):  # a paladin's mount alone
        return None
    source = Source(spell.name, spell, "effect", {"caster_level": caster_level})
    dice = parse_dice(healing.dice or "0").plus(sheet.modifiers.value(healing.bonus, source))
    many = spell.range.lower() not in ("", "touch", "personal")
    return Cure(name, Fraction(dice.count * (dice.sides + 1), 2) + dice.bonus, uses, caster_level if many else 1)


def nature(sheet: Sheet) -> str:
    """The energy that heals it; none for a construct."""
    if sheet.has("has:healed-by-negative-energy"):
        return "negative"
    return "" if sheet.has("has:unliving") else "positive"


def is_healed_by(sheet: Sheet, energy: str) -> bool:
    return nature(sheet) == ("positive" if energy == "none" else energy)
