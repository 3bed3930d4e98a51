"""Magic that gives nothing for a while: all of it in antimagic, or that of an item which a dispel has stilled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from models.content.entry import Benefits
from models.content.items import ItemKind, Material
from models.content.library import Library
from models.content.magic import Spell
from models.creature.creature import Effect
from models.creature.powers import is_magical
from models.gear.gear import is_finished
from models.gear.inventory import Holding
from models.stats.modifier import Modifier

if TYPE_CHECKING:
    from models.creature.sheet import Sheet
    from models.creature.sources import Source

ANTIMAGIC, STILLS_ITEM, WITHSTANDS = "antimagic", "stills-item", "withstands-antimagic"
ARTIFACT = "artifact"  # the category of the items that mortal magic does not touch
_BY_ANTIMAGIC, _BY_DISPEL = "suppressed by antimagic", "suppressed by a dispel"
_EXTRAORDINARY = frozenset({"none", "adamantine", "bludgeoning", "piercing", "slashing"})  # of damage reduction


class Suppression(Struct, frozen=True):
    """Each method gives the reason why something does not count, or nothing if it does."""

    antimagic: bool = False
    items: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return self.antimagic or bool(self.items)

    def of_item(self, holding: Holding) -> str:
        if not self or holding.gear.kind.category == ARTIFACT:
            return ""
        return _BY_ANTIMAGIC if self.antimagic else _BY_DISPEL if holding.item.id in self.items else ""

    def of_effect(self, effect: Effect, library: Library) -> str:
        if not self.antimagic:
            return ""
        entry = library.lasting(effect.entry)
        if ANTIMAGIC in entry.tags or WITHSTANDS in entry.tags:
            return ""
        return _BY_ANTIMAGIC if is_magical(entry) or spell_behind(effect, library) else ""


def suppression_of(effects: Iterable[Effect], library: Library) -> Suppression:
    tagged = [(effect, library.lasting(effect.entry).tags) for effect in effects]
    items = frozenset(effect.on for effect, tags in tagged if effect.on and STILLS_ITEM in tags)
    return Suppression(any(ANTIMAGIC in tags for _, tags in tagged), items)


def spell_behind(effect: Effect, library: Library) -> Spell | None:
    """The ongoing spell that keeps an effect up. What an instantaneous one leaves behind is no longer magic."""
    entry = library.lasting(effect.entry)
    spell = entry if isinstance(entry, Spell) else library.spells.by_id.get(effect.spell)
    if not spell or spell.duration.lower().startswith("instantaneous"):
        return None
    timed = effect.ends is not None or spell.duration.lower().startswith("permanent")
    return spell if spell is entry or timed else None  # one who slipped on grease stays prone


def with_suppressed(sheet: Sheet, standing: Iterable[Source]) -> Iterator[Source]:
    """The sources that are not effects, with the magical ones struck out."""
    for source in standing:
        if source.item:
            holding = sheet.fitted.by_id[source.item]
            reason = sheet.suppression.of_item(holding) if _is_enchantment(source.gives, holding) else ""
            yield _struck_out(source, reason) if reason else source
        elif not sheet.suppression.antimagic or source.origin == "own":
            yield source
        elif is_magical(source.gives):
            yield _struck_out(source, _BY_ANTIMAGIC)
        else:
            yield from _without_magical_reduction(source)


def _struck_out(source: Source, reason: str) -> Source:
    return replace(source, reason=reason, suppressed=True)


def _is_enchantment(gives: Benefits, holding: Holding) -> bool:
    kind = holding.gear.kind
    if gives is kind or gives in kind.features:
        return bool(kind.magic) or is_finished(kind)
    return type(gives) not in (ItemKind, Material, Benefits)  # the ordinary item, and what it is made of


def _without_magical_reduction(source: Source) -> Iterator[Source]:
    """Of "good and piercing", piercing is left. Reduction that only magic, alignment or a bane metal overcomes goes."""
    kept: list[Modifier] = []
    lost: list[Modifier] = []
    for modifier in source.gives.modifiers:
        needs = modifier.target.removeprefix("dr.").split("_and_")
        plain = [need for need in needs if _EXTRAORDINARY.issuperset(need.split("_or_"))]
        if not modifier.target.startswith("dr.") or plain == needs:
            kept.append(modifier)
        else:
            lost.append(modifier)
            kept += [replace(modifier, target=f"dr.{'_and_'.join(plain)}")] if plain else []
    if lost:
        yield _struck_out(replace(source, gives=Benefits(modifiers=tuple(lost))), _BY_ANTIMAGIC)
        source = replace(source, gives=replace(source.gives, modifiers=tuple(kept)))
    yield source
