"""Senses, defenses, special attacks and special qualities: as numbers and tags where they are, and as features."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.content.creatures import Monster
from models.content.entry import Feature
from models.content.kinds import kind_of
from models.content.pack import shipped_entries
from models.core.names import slug
from models.core.words import capitalized, listed
from models.creature.labels import features
from models.exchange.stat_blocks.cleaning import split
from models.exchange.stat_blocks.draft import Draft
from models.exchange.stat_blocks.powers import with_rules
from models.stats.modifier import BonusType, Modifier, Op
from models.stats.targets import ENERGIES, key_part

Category = Literal["", "attack", "defense", "sense"]

_DEFENSES = ("dr", "resist", "spell_resistance", "fast_healing", "regeneration", "miss_chance")
_ENERGY = "|".join(ENERGIES)
_AMOUNTS = {
    "spell_resistance": "spell resistance|sr",
    "fast_healing": "fast healing",
    "regeneration": "regeneration",
    "miss_chance": "miss chance",
}
_SENSE = re.compile(r"vision|sight|sense|scent|see in")
_SENSED_SKILL = re.compile(r"(?:listen|spot|perception) [-+]\d.*")
_IMMUNITIES = {"mind-affecting effects": "mind-affecting", "magic sleep effects": "sleep", "sleep effects": "sleep"}
_PARTICULAR = ("lethal:", "casts-as:", "improved-grab:", "trips:")  # tags that differ from creature to creature
_ON_ITS_TOTALS = ("skills", "feats")  # the titles of paragraphs that are no abilities
_LONGEST_SUMMARY = 4000


class Special(Struct):
    name: str  # as printed, with any figures: "Rend 2d6+9"
    category: Category = ""
    text: str = ""
    in_list: bool = True  # and not a paragraph alone


def _stem(name: str) -> str:
    """A name without its figures, by which "Rend 2d6+9" is "Rend"."""
    return slug(re.sub(r"\(.*|[-+]?\d\S*(?: ft\.?| feet)?", "", name.lower()))


@cache
def _common() -> dict[str, Feature]:
    """The features that the SRD's creatures share as they are, such as scent and the traits of a swarm."""
    found: dict[str, list[Feature]] = {}
    for monster in shipped_entries(kind_of(Monster)):
        for feature in monster.features:
            found.setdefault(_stem(feature.name), []).append(feature)
    common = {}
    for stem, alike in found.items():
        plain = [
            (f.tags, f.category) for f in alike if not (f.modifiers or f.special_attacks or f.pools or f.spell_like)
        ]
        (tags, category), times = Counter(plain).most_common(1)[0] if plain else (((), ""), 0)
        summary, agreed = Counter(feature.summary for feature in alike).most_common(1)[0]
        is_general = not any(tag.startswith(_PARTICULAR) for tag in tags)
        if len(alike) >= 3 and 2 * times > len(alike) and is_general:
            summary = summary if 2 * agreed > len(alike) else ""
            common[stem] = Feature(name=stem, tags=tags, category=category, summary=summary)
    return common


def _entries(draft: Draft) -> Iterator[Special]:
    block = draft.block
    lists: dict[str, Category] = {"attacks": "attack", "aura": "attack", "senses": "sense", "qualities": ""}
    texts = [(block.get(key), category) for key, category in lists.items()]
    texts += [(part, "") for key in ("hp", "initiative", "saves") for part in split(block.get(key), ";")[1:]]
    texts += [(f"immunity to {name}", "") for name in split(block.get("immune"), r"[,;]|\band\b")]
    for name in split(block.get("resist")):
        texts.append((f"resistance to {name}" if re.match(_ENERGY, name.lower()) else name, ""))
    for name in split(block.get("weakness")):
        texts.append((re.sub(rf"(?i)^(?:to )?(?={_ENERGY})", "vulnerability to ", name), ""))
    for text, category in texts:
        for name in _rejoined(split(text.rstrip(".") + "." * text.lower().endswith("ft."))):
            if not _SENSED_SKILL.fullmatch(name.lower()):
                yield Special(name, category)


def _rejoined(names: list[str]) -> list[str]:
    """For all its commas, "immunity to acid, cold, and poison" is one entry."""
    joined: list[str] = []
    for place, name in enumerate(names):
        last, lower = joined[-1].lower() if joined else "", name.lower()
        short = next((n for n, later in enumerate(names[place:]) if " " in later), 0)
        closes = re.match(r"(?:\S+ )?and ", names[place + short].lower()) and " and " not in last
        immune = last.startswith("immun") and (
            closes or re.fullmatch(f"{_ENERGY}|poison|sleep|paralysis|and .*", lower)
        )
        if immune or (last.startswith("resist") and re.match(rf"(?:and )?(?:{_ENERGY})(?: \d| and|$)", lower)):
            joined[-1] += f" and {name.removeprefix('and ')}"
        else:
            joined.append(name)
    return joined


def _defend(draft: Draft, name: str) -> bool:
    """Whether the entry is a defense, which is then given to the monster."""

    def floor(target: str, amount: str) -> None:
        draft.add("modifiers", Modifier(target, BonusType.UNTYPED, int(amount), Op.FLOOR))

    text = name.lower().partition(" (")[0]
    if reduction := re.fullmatch(r"(?:damage reduction|dr):? ?(\d{1,3}) ?/ ?(-*|\+\d|[a-z -]{1,60})", text):
        if reduction[2].startswith("+"):
            draft.block.say("assumed", f'3.5 has no "{text}", so it is {reduction[1]}/magic.', "qualities")
        by = "magic" if reduction[2].startswith("+") else key_part(slug(reduction[2]))
        floor(f"dr.{by or 'none'}", reduction[1])
        return True
    for target, labels in _AMOUNTS.items():
        if amount := re.fullmatch(rf"(?:{labels}):? ?(\d{{1,3}})%?", text):
            floor(target, amount[1])
            return True
    if re.match(rf"resist\w* (?:to )?(?:{_ENERGY})|(?:{_ENERGY}).* resistance \d", text):
        resisted = re.findall(rf"({_ENERGY})(?=\D*(\d{{1,3}}))", text)
        for energy, points in resisted:
            floor(f"resist.{energy}", points)
        return bool(resisted)
    if immune := re.fullmatch(r"immun\w+ to (.+)|(\w+) immunity", text):
        if not text.endswith((" immunities", " traits")):  # which come with its type
            draft.tag(*(f"immune:{_IMMUNITIES.get(to, to)}" for to in split(immune[1] or immune[2], r"\band\b")))
        return True
    return False


def _specials(draft: Draft) -> list[Special]:
    """Each with its paragraph, if the block has one. Defenses that say no more than a number are given at once."""
    found: dict[str, Special] = {}
    for special in _entries(draft):
        name, _, aside = special.name.partition(" (")
        special = replace(special, name=capitalized(name.lower()[:150]), text=aside.removesuffix(")"))
        is_defense = _defend(draft, name)
        if is_defense and (aside or name.lower().startswith("regen")):
            special = replace(special, name=capitalized(_stem(name).replace("-", " ")), category="defense")
        elif is_defense:
            continue
        known = found.setdefault(_stem(name) or name, special)
        if known.text != special.text or known.name != special.name:
            known.text = "; ".join(
                filter(None, (known.text, special.text or special.name * (len(name) > len(known.name))))
            )
    for subtype in (each for each in ("incorporeal", "swarm") if each in draft.figures.subtypes):
        found.setdefault(f"{subtype}-traits", Special(f"{subtype.title()} traits"))
    for title, text in draft.block.notes:
        if _stem(title) and _stem(title) not in _ON_ITS_TOTALS:
            special = found.setdefault(_stem(title), Special(capitalized(title.lower()), in_list=False))
            special.text = f"{special.text}. {text}" if special.text else text
    return list(found.values())


def _agrees(special: Special, feature: Feature) -> bool:
    """The block gives no dice, DC, range or energy for it that the SRD's does not have."""
    figures = re.compile(rf"\d+d\d+(?:\+\d+)?|(?<=dc )\d+|\d+(?= ft\.$)|\b(?:{_ENERGY})\b")
    theirs = f"{feature.summary} {feature.name}"
    return set(figures.findall(f"{special.text} {special.name}".lower())) <= set(figures.findall(theirs.lower()))


def _has_other_spells(draft: Draft, special: Special, feature: Feature) -> bool:
    def spells(given: Feature) -> set[tuple[str, bool]]:
        return {(each.spell, bool(each.pool)) for each in given.spell_like}

    return bool(feature.spell_like) and spells(_own_feature(draft, special)) not in (set(), spells(feature))


def _from_kin(draft: Draft) -> None:
    """What no block shows: racial bonuses, and the tags that are not a defense's."""
    if not (kin := draft.kin):
        return
    shown = (*_DEFENSES, "damage_steps")
    draft.add("modifiers", *(m for m in kin.modifiers if m.target.partition(".")[0] not in shown))
    draft.tag(*(tag for tag in kin.tags if not tag.startswith(("immune:", "natural-weapons-first"))))
    if not isinstance(kin, Monster):
        draft.add("features", *(feature for feature in kin.features if not feature.choice))
        draft.add("grants", *kin.grants)


def add_specials(draft: Draft) -> None:
    _from_kin(draft)
    block, specials = draft.block, _specials(draft)
    has = {_stem(source.name): source.name for source in features(draft.sheet)}
    lent = {_stem(feature.name): feature for feature in (draft.kin.features if draft.kin else ())}
    borrowed, wordless = [], []
    for special in specials:
        stem = _stem(special.name)
        theirs = lent.pop(stem, None)
        is_wider = bool(_SENSE.search(stem)) and has.get(stem, "").lower() != special.name.lower()
        if (stem in has and not is_wider) or (not theirs and any(stem.startswith(f"{own}-") for own in has)):
            continue  # its type or its classes give it
        if theirs and _agrees(special, theirs) and not _has_other_spells(draft, special, theirs):
            draft.add("features", theirs)
            borrowed += [theirs.name.lower()] * (theirs.category != "sense")
            continue
        feature = _own_feature(draft, special)
        works = feature.tags or feature.special_attacks or feature.modifiers or feature.category == "sense"
        if theirs and not works and not special.in_list and not theirs.special_attacks:
            feature = replace(theirs, summary=feature.summary)
        draft.add("features", feature)
        draft.departs |= bool(theirs) or not _is_of_kin(draft, stem)
        if stem == "regeneration" and not feature.tags:
            block.say("unknown", "what deals it lethal damage is not plain, so its regeneration meets all damage.")
            continue
        wordless += [special.name.lower()] * (not works and stem not in _common())
    # The SRD's blocks leave a few traits to the text, and never a special attack.
    if isinstance(draft.kin, Monster):
        unlisted = [feature for feature in lent.values() if feature.category == "attack"]
        draft.departs |= bool(unlisted)
        draft.add("features", *(feature for feature in lent.values() if _is_unsaid(feature)))
    if borrowed and draft.kin:
        block.say(
            "assumed", f"the rules for {listed(borrowed)} are those of the compendium's {draft.kin.name.lower()}."
        )
    if wordless:
        block.say("unknown", f"kept as text, for the GM to play out: {'; '.join(wordless)}.", "attacks")


def _is_unsaid(feature: Feature) -> bool:
    return not feature.category or any(modifier.target.startswith("save.") for modifier in feature.modifiers)


def _is_of_kin(draft: Draft, stem: str) -> bool:
    """Its kin has it under a longer name, or as a part of another feature."""
    texts = [slug(f"{feature.name} {feature.summary}") for feature in (draft.kin.features if draft.kin else ())]
    return any(stem in text for text in texts)


def _own_feature(draft: Draft, special: Special) -> Feature:
    stem, text = _stem(special.name), special.text[:_LONGEST_SUMMARY]
    common = _common().get(stem)
    category = special.category or (common.category if common else "sense" if _SENSE.search(stem) else "")
    feature = Feature(name=special.name, summary=capitalized(text), category=category)
    if weak := re.match(r"vulnerab\w+-to-(.+)|(\w+)-vulnerability", stem):
        return replace(feature, tags=tuple(f"vulnerable:{to}" for to in (weak[1] or weak[2]).split("-and-")))
    if stem == "turn-resistance" and (amount := re.search(r"\d{1,2}", f"{special.name} {text}")):
        resists = Modifier("special.turn_resistance", BonusType.UNTYPED, int(amount[0]))
        return replace(feature, modifiers=(resists,), category="defense")
    ruled = with_rules(draft, feature, f"{special.name} {text}".lower())
    if ruled == feature and common:
        return replace(feature, tags=common.tags, summary=feature.summary or common.summary)
    return ruled
