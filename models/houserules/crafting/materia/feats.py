"""The three crafting feats, and how the SRD's eight are read as them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.content.characters import Feat
from models.content.entry import Feature, Pick, Prerequisites
from models.content.library import Library
from models.creature.sources import Source

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

HARVESTS = "harvests-materia"
_BAND_ENDS = (6, 12)  # caster levels
_THE_EIGHT = (
    "brew-potion", "craft-magic-arms-and-armor", "craft-rod", "craft-staff", "craft-wand", "craft-wondrous-item",
    "forge-ring", "scribe-scroll",
)  # fmt: skip


def _feat(grade: str, summary: str, requires: Prerequisites) -> Feat:
    name, lists = f"Craft {grade} Magic Item", ("item creation", "wizard")
    return Feat(
        name=name, aliases=(f"Craft {grade}",), summary=summary, lists=lists, requires=requires, tags=(HARVESTS,)
    )


_MINOR = _feat(
    "Minor",
    "Make any magic item of caster level 6 or less from Materia, in a day. Harvest Materia from the slain.",
    Prerequisites(caster_level=1),
)
_MEDIUM = _feat(
    "Medium",
    "Make any magic item of caster level 7 to 12 from Materia, in two days.",
    Prerequisites(feats=(Pick(id=_MINOR.id),)),
)
_MAJOR = _feat(
    "Major",
    "Make any magic item of caster level 13 or more from Materia, in three days.",
    Prerequisites(feats=(Pick(id=_MEDIUM.id),)),
)
FEATS = (_MINOR, _MEDIUM, _MAJOR)


def band(caster_level: int) -> int:
    """The place in FEATS of the one that an item needs."""
    return sum(caster_level > end for end in _BAND_ENDS)


def in_place_of(feat_ids: tuple[str, ...], caster_level: int) -> tuple[str, ...]:
    return (FEATS[band(caster_level)].id, *(feat_id for feat_id in feat_ids if feat_id not in _THE_EIGHT))


def amended(library: Library) -> Iterator[Feat]:
    """The eight, saying what has become of them; and each feat that needs some of them, as needing the new ones."""
    summary = "Counts as the next of the three Materia feats. With all three it adds nothing: choose another feat."
    for feat in library.feats:
        needed = [pick for pick in feat.requires.feats if pick.id in _THE_EIGHT]
        if feat.id in _THE_EIGHT:
            yield replace(feat, summary=summary)
        elif needed:
            others = (pick for pick in feat.requires.feats if pick not in needed)
            picks = (*others, Pick(id=FEATS[: len(needed)][-1].id))
            yield replace(feat, requires=replace(feat.requires, feats=picks))


def translated(_: Sheet, sources: list[Source]) -> list[Source]:
    """One of the eight that was granted is Craft Minor. One that was chosen is the next of the three."""
    if not any(map(_is_old, sources)):
        return sources
    found = [
        replace(source, name=_MINOR.name, gives=_MINOR)
        if _is_old(source) and not source.needs_prerequisites
        else _renamed(source)
        for source in sources
    ]
    held = {source.gives.id for source in found if isinstance(source.gives, Feat)}
    chosen = [place for place, source in enumerate(found) if _is_old(source)]
    for place, feat in zip(chosen, (feat for feat in FEATS if feat.id not in held), strict=False):
        found[place] = replace(found[place], name=f"{feat.name} (for {found[place].name})", gives=feat)
    return found


def is_replaced(entry: object) -> bool:
    return isinstance(entry, Feat) and entry.id in _THE_EIGHT


def _is_old(source: Source) -> bool:
    return is_replaced(source.gives)


def _renamed(source: Source) -> Source:
    """A class feature that is one of the eight and nothing more, as the wizard's Scribe Scroll is."""
    feature = source.gives
    if not isinstance(feature, Feature) or len(feature.grants) != 1 or feature.grants[0].id not in _THE_EIGHT:
        return source
    return replace(source, name=_MINOR.name, gives=replace(feature, name=_MINOR.name, summary="A bonus feat."))
