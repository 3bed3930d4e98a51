"""Which forms a spell or feature can give a creature, and why not the others."""

from collections.abc import Iterator

from msgspec import Struct

from models.content.creatures import Monster, Race
from models.content.magic import Lasting, Spell, Status
from models.content.spell_levels import level_for
from models.core.words import listed
from models.creature.forms import manner_name
from models.creature.reshaped import in_own_form
from models.creature.sheet import Sheet
from models.creature.sources import Source, usual_level
from models.stats.condition import condition_holds

_LIVING = (
    "own", "aberration", "animal", "dragon", "fey", "giant", "humanoid", "magical-beast", "monstrous-humanoid", "ooze",
    "plant", "vermin",
)  # fmt: skip
# Each manner's limits, where an entry's `form-type:`, `form-size:`, `form-hd:` and `form-only:` tags set none.
_USUAL: dict[str, dict[str, tuple[str, ...]]] = {
    "alter-self": {"type": ("own",), "size": ("near",), "hd": ("5",)},
    "polymorph": {"type": _LIVING, "hd": ("15",)},
    "any-object": {"hd": ("15",)},
    "shapechange": {"hd": ("25",)},
}


class OpenForm(Struct, frozen=True):
    monster: Monster
    reason: str  # why it is not open; empty if it is


class FormLimits:
    def __init__(self, sheet: Sheet, entry: Lasting, level: int = 0) -> None:
        self._sheet = sheet = in_own_form(sheet) if sheet.form else sheet
        self._manner = manner_name(entry)
        reached = (feature for feature in entry.features if condition_holds(feature.when, sheet.has))
        tags = [*entry.tags, *(tag for feature in reached for tag in feature.tags)]
        given: dict[str, tuple[str, ...]] = {}
        for tag in (tag for tag in tags if tag.startswith("form-")):
            what, _, value = tag.removeprefix("form-").partition(":")
            given[what] = (*given.get(what, ()), value)
        self._limits = _USUAL.get(self._manner, {}) | given
        most = [int(text) for text in self._limits.get("hd", ()) if text.isdecimal() and len(text) < 5]
        # SRD, "Polymorph": no more than the subject's Hit Dice, either.
        own = [max(1, sheet.level)] if self._manner in ("polymorph", "any-object") else []
        self.most_hit_dice = min(max(most), level or form_level(sheet, entry) or sheet.level, *own) if most else None

    def reason(self, kind: Race) -> str:
        return next(self._reasons(kind), "")

    def _reasons(self, kind: Race) -> Iterator[str]:
        own, types = self._sheet.body, self._sheet.library.types
        only, open_types, sizes = (self._limits.get(what) for what in ("only", "type", "size"))
        if only and kind.id not in only:
            yield "not one of the forms that it gives"
        if open_types and kind.type not in (names := [own.type if name == "own" else name for name in open_types]):
            few = listed((types[name].name.lower() for name in names), "or")
            yield (
                f"not of the {few} type" if len(names) < 3 else f"not open to the {types[kind.type].name.lower()} type"
            )
        if "swarm" in kind.subtypes:
            yield "a swarm is not one creature"
        if "incorporeal" in kind.subtypes and self._manner != "shapechange":
            yield "incorporeal"
        levels = sum(kind.levels.values()) if isinstance(kind, Monster) else 0
        if "augmented" in kind.subtypes or (levels and levels + kind.hit_dice > 1):
            yield "has a template or class levels"
        if sizes == ("near",) and abs(kind.size.steps - own.size.steps) > 1:
            yield f"{kind.size.title()} is more than one size from {own.size.title()}"
        elif sizes and sizes != ("near",) and kind.size not in sizes:
            yield f"{kind.size.title()} forms are not open"
        if self.most_hit_dice is not None and kind.hit_dice > self.most_hit_dice:
            yield f"{kind.hit_dice} Hit Dice, over the limit of {self.most_hit_dice}"


def form_level(sheet: Sheet, entry: Lasting) -> int:
    """The caster level or class level that it has when none is given."""
    if isinstance(entry, Status):
        return sheet.modifiers.amount(Source(entry.name, entry, "effect")) if entry.most is not None else 0
    return usual_level(sheet, entry)


def open_forms(sheet: Sheet, entry: Lasting, level: int = 0) -> list[OpenForm]:
    """Every monster, in the order of the names."""
    limits = FormLimits(sheet, entry, level)
    return [OpenForm(monster, limits.reason(monster)) for monster in sheet.library.creatures]


def form_entries(sheet: Sheet) -> list[Lasting]:
    """Its own features that give a form, the spells that it can cast, and then those that another might cast on it."""
    sheet = in_own_form(sheet) if sheet.form else sheet
    features = [
        entry for entry in sheet.library.effects if manner_name(entry) and condition_holds(entry.needs, sheet.has)
    ]
    spells = [entry for entry in sheet.library.spells if manner_name(entry)]
    spells.sort(key=lambda spell: (not can_cast(sheet, spell), min(spell.levels.values(), default=0)))
    return [*features, *spells]


def can_cast(sheet: Sheet, spell: Spell) -> bool:
    return any(level_for(spell, caster.character_class) in caster.table for caster in sheet.casters)


def form_warnings(sheet: Sheet) -> list[str]:
    form = sheet.form
    if not form:
        return []
    if isinstance(form.entry, Status) and not condition_holds(form.entry.needs, in_own_form(sheet).has):
        return [f"{form.entry.name} needs a feature that {sheet.creature.name} lacks"]
    reason = FormLimits(sheet, form.entry, form.effect.level).reason(form.kind)
    return [f"{form.entry.name} cannot give {form.name.lower()}: {reason}"] if reason else []
