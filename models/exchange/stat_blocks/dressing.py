"""What a block's creature owns and wears, and the parts of its armor class."""

import re
from contextlib import suppress

from msgspec.structs import replace

from models.content.creatures import Possession
from models.content.items import HANDS, Design, ItemKind, Use
from models.core.errors import MusterError
from models.core.names import slug
from models.core.words import capitalized
from models.creature.rules import Rulebook
from models.exchange.stat_blocks.cleaning import split
from models.exchange.stat_blocks.draft import Draft
from models.gear.gear import Gear
from models.gear.reading import read_item
from models.stats.modifier import BonusType, Modifier

_MOST_POSSESSIONS = 100
_MOST_OF_ONE = 10_000
_NATURAL = (BonusType.NATURAL, BonusType.NATURAL_INCREASE, BonusType.NATURAL_ENHANCEMENT)
_SHORT_NAMES = {"heavy shield": "heavy steel shield", "light shield": "light wooden shield"}
_SHORT_NAMES |= {"large shield": "heavy steel shield", "small shield": "light wooden shield"}  # as 3.0 calls them


def named_item(draft: Draft, name: str) -> tuple[Design, int] | None:
    name = re.sub(r"\bmwk\b", "masterwork", name.lower()[:150])
    for short, whole in _SHORT_NAMES.items():
        name = name.replace(short, whole)
    bare = re.sub(r" ?\(.*| with .*|^(?:huge|large|gargantuan|colossal|small|tiny) ", "", name)
    for spelling in dict.fromkeys((name, name.removesuffix(" armor"), f"{name} armor", bare)):
        with suppress(MusterError):
            return read_item(spelling, draft.library)
    return None


def gear_of(draft: Draft, design: Design) -> Gear:
    size = draft.figures.size
    return Rulebook(draft.library).outfitter.gear(design, size, size)


def possess(draft: Draft, design: Design, use: Use, count: int = 1) -> None:
    """The same thing named again, perhaps more briefly, is not a second one."""
    gear = list(draft.monster.gear)
    for place, had in enumerate(gear):
        is_other_hand = had.use in HANDS and use in HANDS and had.use is not use
        if (had.design == design or design == Design(item=had.design.item)) and not is_other_hand:
            more = had.use is Use.CARRIED and count > had.count
            gear[place] = replace(had, use=had.use if use is Use.CARRIED else use, count=count if more else had.count)
            break
    else:
        gear.append(Possession(design, use, min(count, _MOST_OF_ONE)))
    draft.set(gear=tuple(gear))


def wear(draft: Draft, design: Design, count: int = 1) -> None:
    gear = gear_of(draft, design)
    use = Use.WORN if gear.kind.slot and not gear.weapon else Use.CARRIED
    if gear.armor:
        rivals = (gear_of(draft, had.design) for had in draft.monster.gear if had.use is not Use.CARRIED)
        taken = any(rival.armor and rival.is_shield == gear.is_shield for rival in rivals)
        use = Use.CARRIED if taken else Use.OFF_HAND if gear.is_shield else Use.WORN
        armors = "tower-shield" if gear.armor.kind == "tower shield" else "shields" if gear.is_shield else ""
        draft.tag(f"proficient:{armors or f'{gear.armor.kind}-armor'}")
    possess(draft, design, use, count)


def _ac_parts(draft: Draft) -> list[tuple[int, str]]:
    inside = re.findall(r"\(((?:[^()]|\([^()]*\))*)\)", draft.block.get("ac").lower())
    listed = next((text for text in inside if re.match(r"[-+]\d|.*[a-z] \+\d", text) and "against" not in text), "")
    parts = (re.fullmatch(r"(?:([-+]\d{1,3}) ?)?(.*)", part) for part in split(listed))
    return [(int(part[1] or 0), part[2]) for part in parts if part and not re.match("touch|flat", part[2])]


def _bonus_type(name: str) -> BonusType | None:
    name = re.sub(r" bonus$|(?<=natural) armor", "", name)
    return BonusType(name) if name in tuple(BonusType) else BonusType.ABILITY if name.startswith("dex") else None


def dress(draft: Draft) -> None:
    """With what its armor class names, and then its possessions."""
    block = draft.block
    for value, name in _ac_parts(draft):
        if not _bonus_type(name) and (found := named_item(draft, name) or named_item(draft, f"{name} +{value}")):
            wear(draft, found[0])
    treasure = re.search(r"\((?:including )?(.*)\)", block.get("treasure"))
    for text in split(treasure[1] if treasure else ""):
        if (found := named_item(draft, text.removeprefix("and "))) and (
            block.edition or "including" in block.get("treasure")
        ):
            wear(draft, *found)
    possessions = re.sub(r"(?i)combat gear,? (?:plus|and) ", "", block.get("gear")).rstrip(".")
    entries = split(possessions, r";|,(?!\d{3})| with (?=\d+ (?:\+\d )?(?:arrows|bolts|bullets))")
    if len(entries) > _MOST_POSSESSIONS:
        raise block.error(f"a block can list {_MOST_POSSESSIONS} possessions at most", "gear")
    if re.search(r"\(| with ", possessions):  # charges and the like, which an entry's gear does not keep
        block.notes.append(("", f"Possessions: {possessions}"))
    for text in (entry.removeprefix("and ") for entry in entries):
        if re.fullmatch(r"[\d,]+ ?[pgsc]p", text.lower()):
            block.notes.append(("", f"Carries {text}."))
            block.say("assumed", f"its {text} is in its notes, and not in its purse.", "gear")
        elif found := named_item(draft, text):
            wear(draft, *found)
        elif slug(text):
            kind = draft.lookup.entry(ItemKind, capitalized(text[:150]), custom=True)
            possess(draft, Design(item=kind.id), Use.CARRIED)
            block.say("unknown", f'"{text}" is no item that Muster has, and is kept as a name.', "gear")


def fit_armor_class(draft: Draft) -> None:
    """Each part that its gear and features do not give already becomes its own."""
    parts = _ac_parts(draft)
    given = draft.sheet.stat("ac").by_type()
    for value, name in parts:
        kind = _bonus_type(name)
        if kind is BonusType.NATURAL:
            draft.set(natural_armor=max(0, value - sum(given.get(each, 0) for each in _NATURAL)))
        elif kind and kind not in (BonusType.SIZE, BonusType.ABILITY, BonusType.BASE) and value != given.get(kind, 0):
            stacks = kind in (BonusType.DODGE, BonusType.UNTYPED)
            draft.add("modifiers", Modifier("ac", kind, value - given.get(kind, 0) * stacks))
    for value, name in parts:
        short = draft.figures.totals["ac"] - draft.sheet.stat("ac").total
        if not _bonus_type(name) and name != "other" and 0 < value <= short and not named_item(draft, name):
            touch = draft.figures.totals.get("ac.touch", 0) - draft.sheet.stat("ac.touch").total
            kind = BonusType.UNTYPED if touch >= value else BonusType.SHIELD if "shield" in name else BonusType.ARMOR
            draft.add("modifiers", Modifier("ac", kind, value, source=capitalized(name[:100])))
            draft.block.say("assumed", f'"{name}" in its armor class is taken as a {value:+} {kind} bonus.', "ac")
    if not parts and (short := draft.figures.totals["ac"] - draft.sheet.stat("ac").total) > 0:
        draft.set(natural_armor=short)
        draft.block.say("assumed", f"its armor class has no parts, so {short:+} is taken for natural armor.", "ac")
