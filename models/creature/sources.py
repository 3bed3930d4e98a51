"""A source is whatever gives a creature something: a race, a class, a feat, an item or an effect."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from models.content.casing import lowered
from models.content.characters import Feat
from models.content.entry import Benefits, Entry, Feature
from models.content.library import Library
from models.content.magic import Lasting, Spell
from models.content.spell_levels import base_caster_level, least_casting, level_for
from models.creature.creature import Effect

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

Origin = Literal["race", "class", "feat", "skill", "item", "effect", "own"]
UNARMED = "unarmed-strike"
NO_ARMOR = "no armor"  # what a spell on armor lies on when there is only clothing


class Source(Struct, frozen=True, gc=False):
    name: str
    gives: Benefits
    origin: Origin
    variables: dict[str, int] = {}
    choice: str = ""  # stands for "{choice}"
    on: str = ""  # the item to which its effects on attacks and enhancement are confined
    when: str = ""  # a condition on all that it gives
    reason: str = ""  # why it gives nothing at present
    needs_prerequisites: bool = False  # a feat that was chosen, not granted
    item: str = ""  # the item that it comes from
    end: Literal["", "first", "other"] = ""  # of the double weapon that it is `on`, where that is settled
    suppressed: bool = False  # its `reason` holds even for a weapon that is drawn

    def condition(self, when: str = "") -> str:
        """Its own together with a further one, for its choice."""
        return f"{self.when},{when}".replace("{choice}", self.choice or "?")


def choice_text(choice: str, library: Library) -> str:
    """A feat's choice as people read it: a weapon's or skill's id becomes its name."""
    entry = library.items.by_id.get(choice) or library.skills.by_id.get(choice)
    return lowered(entry.name, library) if entry else choice


def feat_name(feat: Feat, choice: str, library: Library) -> str:
    return f"{feat.name} ({choice_text(choice, library)})" if choice else feat.name


def reached(feature: Feature, level: int) -> int:
    return sum(level >= at for at in feature.levels)


def expanded(sheet: Sheet, source: Source, entry: Entry, level: int, within: tuple[str, ...] = ()) -> Iterator[Source]:
    """An entry's own source, then its features that this level reaches, then the options picked for those."""
    yield source
    if not entry.features:
        return
    picked: dict[str, Counter[str]] = {}
    for feature in entry.features:
        if times := reached(feature, level):
            when = ", ".join(filter(None, (source.when, feature.when)))
            variables = source.variables | {"times": times}
            yield replace(source, name=feature.name, gives=feature, variables=variables, when=when)
            if feature.choice:
                picks = sheet.creature.choices.get(feature.choice, ())
                picked.setdefault(feature.options or feature.choice, Counter()).update(picks[:times])
    for group, counts in picked.items():
        for option_id, times in counts.items():
            if option_id not in within:
                option = sheet.library.option(option_id, group)
                chosen = replace(source, name=option.name, gives=option, variables=source.variables | {"times": times})
                yield from expanded(sheet, chosen, option, level, (*within, option_id))


def usual_level(sheet: Sheet, entry: Lasting) -> int:
    """A spell's caster level when none is given: the creature's own if the spell is on its list, else the least."""
    if not isinstance(entry, Spell):
        return 0
    own = (
        base_caster_level(caster.casting, caster.level)
        for caster in sheet.casters
        if level_for(entry, caster.character_class) in caster.table
    )
    return max([least_casting(entry, sheet.library)[1], *own])


def bearing_item(sheet: Sheet, effect: Effect, entry: Lasting) -> str:
    """The item that a spell on a weapon or armor lies on: the one named, or else the one in use."""
    if not entry.on or effect.on:
        return effect.on or ""
    if entry.on == "weapon":
        weapons = [h for h in sheet.fitted.in_use if h.in_hand and h.gear.weapon and not h.gear.armor]
        return min(weapons, key=lambda h: h.item.use == "off hand").item.id if weapons else UNARMED
    worn = sheet.fitted.shields if entry.on == "shield" else sheet.fitted.suits
    return worn[0].item.id if worn else NO_ARMOR
