"""Good, Evil and Unaligned, read from the nine."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.content.characters import CharacterClass, Option
from models.content.entry import Benefits, Entry
from models.content.items import Property
from models.content.library import Library
from models.content.magic import Spell
from models.creature.alignment import DEITY, UNALIGNED
from models.creature.powers import is_magical
from models.creature.shape import Offer, Shape
from models.creature.sheet import Sheet
from models.creature.situation import SUBTYPES
from models.creature.sources import Source, reached
from models.creature.spellcasting import innate_casting
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec

_SIDES = ("good", "evil")
_LAW_OR_CHAOS = re.compile(r"(?<![a-z])(lawful|chaotic)(?![a-z])")
_NEEDS_LAW_OR_CHAOS = re.compile(r"(^|,)\s*(vs|for):(lawful|chaotic)[a-z ]*(,|$)")
_OF_ALIGNMENT = re.compile(r"is:(good|evil|neutral)\b")
_PARTLY_NEUTRAL = re.compile(r"(?<!!)is:neutral\b")
_ALWAYS = {"vs:undead": "vs:evil", "vs:angel": "vs:good", "vs:archon": "vs:good"}
_DEITIES = {
    side: Option(
        name=f"{side.title()} deity",
        group=DEITY,
        aliases=(side.title(), *["Neutral"] * (side == UNALIGNED)),
        summary=f"Your divine power makes you {side.title()}.",
        tags=(f"aligned:{side}",),
    )
    for side in (*_SIDES, UNALIGNED)
}


def realigned(shape: Shape, library: Library) -> Shape:
    subtypes = tuple(subtype for subtype in shape.body.subtypes if not _LAW_OR_CHAOS.fullmatch(subtype))
    shape = replace(shape, body=replace(shape.body, subtypes=subtypes))
    if side := _by_nature(shape):
        reason = "Celestials are Good." if side == "good" else "Fiends and undead are Evil."
        return replace(shape, alignment=side, aligned_by=reason)
    if not _has_divine_power(shape, library):
        reason = "Only those with divine power, celestials, fiends and undead have an alignment."
        return replace(shape, alignment=UNALIGNED, aligned_by=reason)
    own = next((side for side in _SIDES if side in shape.alignment.split()), shape.alignment and UNALIGNED)
    tags = [tag for pick in shape.creature.choices.get(DEITY, ())[:1] for tag in library.options[pick].tags]
    side = next((side for side in _DEITIES if f"aligned:{side}" in tags), own)
    offer = Offer(DEITY, "Deity", DEITY, optional=True, usual=_DEITIES[own].id if own else "")
    reason = "Divine power gives its deity's alignment."
    return replace(shape, alignment=side, aligned_by=reason, offers=(*shape.offers, offer))


def _by_nature(shape: Shape) -> str:
    """A monster that is printed with the celestial or fiendish template is known by its smite."""
    body = shape.body
    if body.type == "undead":
        return "evil"
    tags = {tag for feature in body.features for tag in feature.tags}
    smites = [side for side, foe in zip(_SIDES, reversed(_SIDES), strict=True) if f"smite-{foe}" in tags]
    marks = (*body.subtypes, *(template.alignment for template, _ in shape.templates), *smites)
    return next((mark for mark in marks if mark in _SIDES), "")


def _has_divine_power(shape: Shape, library: Library) -> bool:
    levels = Counter(shape.creature.levels)
    for nature in (shape.body, *(template for template, _ in shape.templates)):
        levels.update({class_id: level for class_id, level, _ in innate_casting(nature, shape.hit_dice)})
    return any(_gives_divine_power(library.classes[class_id], level) for class_id, level in levels.items())


def _gives_divine_power(entry: CharacterClass, level: int) -> bool:
    if not entry.casting or entry.casting.tradition != "divine":
        return False
    casts = any(row.strip("- ") for row in entry.casting.slots[:level])
    return casts or any(reached(feature, level) and is_magical(feature) for feature in entry.features)


def _foes(tags: set[str], library: Library) -> set[str]:
    """A foe of some kind is neutral unless its kind, or the situation, says that it is not."""
    if not tags:
        return tags
    tags = {tag for tag in tags if not (tag.startswith("vs:") and _LAW_OR_CHAOS.search(tag))}
    tags |= {side for kind, side in _ALWAYS.items() if kind in tags}
    kinds = {f"vs:{kind}" for kind in (*SUBTYPES, *(entry.name.lower() for entry in library.types))}
    if tags & kinds and "vs:outsider" not in tags:
        tags |= {f"vs:non{side}" for side in _SIDES if f"vs:{side}" not in tags}
    return tags


def _asked(sheet: Sheet, condition: str, text: str) -> tuple[str, str]:
    """Without what needs the second axis, or an alignment of one who can have none."""
    shape = sheet.own_shape
    can_have_one = shape.alignment != UNALIGNED or any(offer.key == DEITY for offer in shape.offers)
    kept = (
        clause
        for clause in condition.split(",")
        if not _LAW_OR_CHAOS.search(clause) and not _PARTLY_NEUTRAL.search(clause)
        if can_have_one or not _OF_ALIGNMENT.search(clause)
    )
    return ",".join(kept), re.sub(r"(lawful|chaotic) (?=good|evil)", "", text)


def _without_law_and_chaos(instead: str, _: Sheet, sources: list[Source]) -> list[Source]:
    return [part for source in sources for part in _translated(source, instead)]


def _translated(source: Source, instead: str) -> Iterator[Source]:
    gives = source.gives
    texts = (*(f"{m.target} {m.when}" for m in gives.modifiers), *(dice.when for dice in gives.dice))
    if not any(map(_LAW_OR_CHAOS.search, texts)):
        yield source
        return
    lost = tuple(modifier for modifier in gives.modifiers if _NEEDS_LAW_OR_CHAOS.search(modifier.when))
    kept = (
        replace(modifier, target=_LAW_OR_CHAOS.sub(instead, modifier.target))
        if modifier.target.startswith("dr.")
        else modifier
        for modifier in gives.modifiers
        if modifier not in lost
    )
    dice = tuple(each for each in gives.dice if not _NEEDS_LAW_OR_CHAOS.search(each.when))
    yield replace(source, gives=replace(gives, modifiers=tuple(kept), dice=dice))
    if lost:
        reason = "nobody is lawful or chaotic"
        yield replace(source, gives=Benefits(modifiers=lost), reason=reason, suppressed=True)


def _is_of_law_or_chaos(entry: Entry) -> bool:
    if isinstance(entry, Spell):
        return any(map(_LAW_OR_CHAOS.fullmatch, entry.descriptors))
    conditions = (*(modifier.when for modifier in entry.modifiers), *(dice.when for dice in entry.dice))
    return isinstance(entry, Option | Property) and any(map(_NEEDS_LAW_OR_CHAOS.search, conditions))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    rules, reading = ruleset.creature, partial(_without_law_and_chaos, str(settings["reduction"]))
    rules = replace(
        rules, shapes=(*rules.shapes, realigned), readings=(*rules.readings, reading), foes=_foes, asked=_asked
    )
    return replace(ruleset, creature=rules, unlisted=(*ruleset.unlisted, _is_of_law_or_chaos))


RULE = HouseRule(
    id="three-alignments",
    name="Three alignments",
    topic="Characters and the campaign",
    help=(
        "The alignments are Good, Evil and Unaligned. Those with divine power have their deity's, celestials are "
        "Good, and fiends and undead are Evil. All others are Unaligned, and neutral to a smite, a holy weapon or a "
        "spell. A deity is chosen on the Build tab; until then it has the character's own alignment."
    ),
    rulings=(
        "Divine power comes with a divine class's first spells or supernatural gift: at once for a cleric, druid, "
        "adept, paladin or blackguard, and at 4th level for a ranger.",
        "A celestial has the good subtype, or the celestial or half-celestial template; a fiend likewise.",
        "No class asks for law, chaos or neutrality, nor for any alignment of one who can have none. A paladin still "
        "needs a Good deity.",
        "Damage reduction that needs a lawful or chaotic weapon yields to a magic one. Anarchic and axiomatic weapons, "
        "and the spells and domains of law and chaos, are no longer offered; whoever has one keeps it, and finds "
        "every foe neutral.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec(
            "reduction", "What overcomes damage reduction in place of law or chaos", "magic", ("magic", "adamantine")
        ),
    ),
    replaces=("the nine alignments",),
    apply=_apply,
    content=lambda settings: tuple(_DEITIES.values()),
)
