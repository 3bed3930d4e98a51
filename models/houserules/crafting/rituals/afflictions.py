"""What ails a creature, and the spell whose ritual removes it."""

from collections.abc import Iterator

from msgspec import Struct

from models.content.magic import Spell, Status
from models.creature.creature import Effect
from models.creature.sheet import Sheet
from models.encounter.vitality import ABILITY_DAMAGED, ABILITY_DRAINED, NEGATIVE_LEVEL
from models.stats.abilities import Ability

LESSER_RESTORATION, RESTORATION, _DISPEL = "lesser-restoration", "restoration", "dispel-magic"

# The SRD has no condition for this, so that a GM could not otherwise mark it on a creature.
CONDITIONS = (
    Status(name="Cursed", summary="Marks a curse that a ritual can remove. Enter what it does as modifiers."),
)

# Each spell, with the spells and conditions that it ends. Any other spell is dispelled.
_CURES = {
    "remove-curse": ("cursed", "cursed-ability", "bestow-curse", "lesser-geas", "geas-quest", "mark-of-justice"),
    "neutralize-poison": ("poisoned", "poison"),
    "remove-disease": ("diseased", "contagion"),
    "remove-blindness-deafness": ("blinded", "deafened", "blindness-deafness"),
    "remove-paralysis": ("paralyzed", "hold-person", "hold-monster", "hold-animal", "ghoul-touch", "slow"),
    "stone-to-flesh": ("petrified", "flesh-to-stone"),
    "break-enchantment": ("feeblemind",),
    "greater-restoration": ("insanity",),
    RESTORATION: (ABILITY_DRAINED, NEGATIVE_LEVEL, "enervation", "energy-drain"),
}
_CURE_FOR = {ailment: spell for spell, ailments in _CURES.items() for ailment in ailments}
_UNMARKED = {
    "a curse": "remove-curse",
    "a poison": "neutralize-poison",
    "a disease": "remove-disease",
    "a magical effect": _DISPEL,
    "an enchantment or transmutation that resists dispelling": "break-enchantment",
}


class Affliction(Struct, frozen=True):
    key: str
    name: str
    spell: str
    effect: Effect | None = None
    ability: Ability | None = None  # of which the creature's record has damage
    harmful: bool = True  # a spell that is only dispelled may be a boon


def afflictions_of(sheet: Sheet) -> Iterator[Affliction]:
    damaged = {ability: points for ability, points in sheet.creature.ability_damage.items() if points}
    for ability, points in damaged.items():
        yield Affliction(ability, f"{ability.title()} damage {points}", LESSER_RESTORATION, ability=ability)
    active = [effect for effect in sheet.effects if effect.active]
    for effect in active:
        entry = sheet.library.lasting(effect.entry)
        amount = str(effect.level) if isinstance(entry, Status) and entry.amount and effect.level else ""
        detail = " ".join(filter(None, (effect.choice, amount)))
        name = f"{entry.name} ({detail})" if detail else entry.name
        if spell := LESSER_RESTORATION if entry.id == ABILITY_DAMAGED else _CURE_FOR.get(entry.id):
            yield Affliction(effect.id, name, spell, effect)
        elif isinstance(entry, Spell):
            yield Affliction(effect.id, name, _DISPEL, effect, harmful=False)
    if damaged or any(effect.entry == ABILITY_DAMAGED for effect in active):
        yield Affliction("all", "All ability damage", RESTORATION)


def unmarked() -> Iterator[Affliction]:
    """Those that the GM knows of, and the sheet does not."""
    return (Affliction(spell, f"{name}, not on the sheet", spell) for name, spell in _UNMARKED.items())
