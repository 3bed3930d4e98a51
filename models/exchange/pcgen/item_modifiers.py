"""PCGen's equipment modifiers (EQMOD): enhancement, materials, properties, stored spells and custom bonuses."""

import re

from msgspec import Struct
from msgspec.structs import replace

from models.content.entry import Pick
from models.content.items import Design, Part
from models.content.spell_levels import least_casting
from models.core.names import spellings, words
from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.skills import find_skill
from models.exchange.pcgen.spells import find_spell
from models.exchange.pcgen.syntax import tidy
from models.gear.gear import SPIKES
from models.stats.abilities import ABILITIES
from models.stats.modifier import BonusType, Modifier
from models.stats.targets import key_part

_INERT = re.compile(
    r"STEEL|WOOD|LEATHER|CLOTH|IRON|HIDE|BONE|SILVER|GOLD|GLASS|STONE|PAPER|ROPE|MAGIC_COST|GEM|ART|_?WEIGHTADD|NONE|"
)
_PLUS = re.compile(r"PLUS_?(\d\d?)_?(?:[WAS]|WEAP|ARMR|SHLD|AMMO)|\+(\d\d?)(?: .*)?")
_MATERIALS = {
    "MITHRAL": "mithral", "MTHRL": "mithral", "ADAM": "adamantine", "DARK": "darkwood", "DRACO": "dragonhide",
    "C_IRON": "cold-iron", "ALCHM": "alchemical-silver",
}  # fmt: skip
_PROPERTIES = {
    "FLM": "flaming", "FLM_BR": "flaming-burst", "ICE_BR": "icy-burst", "SHK_BR": "shocking-burst",
    "THNDR": "thundering", "MERC": "merciful", "UNHLY": "unholy", "LAW": "axiomatic", "CHAOS": "anarchic",
    "GHOST": "ghost-touch", "GHOST_A": "ghost-touch-armor", "DEFEND": "defending", "DISTNC": "distance",
    "KIFOC": "ki-focus", "MI_CLE": "mighty-cleaving", "RETRN": "returning", "SEEK": "seeking",
    "SPL_STR": "spell-storing", "THROW": "throwing", "DISRPT": "disruption", "WOUND": "wounding", "DANCE": "dancing",
    "BRI_EN": "brilliant-energy", "FRT_LGHT": "light-fortification", "FRT_MOD": "moderate-fortification",
    "FRT_HVY": "heavy-fortification", "ARW_CAT": "arrow-catching", "ARW_DEF": "arrow-deflection", "BASH": "bashing",
    "BLIND": "blinding", "ANMATD": "animated", "INVULN": "invulnerability", "REFLC": "reflecting",
    "GLAM": "glamered", "ETHERE": "etherealness", "UNDEAD": "undead-controlling", "SHDW": "shadow",
    "SLNT_MV": "silent-moves", "SLK": "slick", "RST_FR": "fire-resistance", "RST_ACD": "acid-resistance",
    "RST_CLD": "cold-resistance", "RST_ELE": "electricity-resistance", "RST_SNC": "sonic-resistance",
}  # fmt: skip
_GRADES = {"IM": "improved-", "IMP": "improved-", "GRT": "greater-"}
_WEAPON_FORMS = ("M", "R", "A", "AM", "T", "S", "L", "H")
_BONUS_TYPES = {
    "DEF": BonusType.DEFLECTION, "LUC": BonusType.LUCK, "INS": BonusType.INSIGHT, "SCR": BonusType.SACRED,
    "SAC": BonusType.SACRED, "PRO": BonusType.PROFANE, "RES": BonusType.RESISTANCE, "OTH": BonusType.UNTYPED,
}  # fmt: skip
_ARMOR_BONUSES = {"BNS_ENHC_AC": BonusType.ARMOR, "BNS_ENHC_NAT": BonusType("natural enhancement")}
_FIGURE = re.compile(r"\b([A-Z]{1,12}) ?\[([^\[\]]{0,200})\]", re.I)
_AMOUNT = re.compile(r"[-+]?\d{1,2}$")
_MOST_MODIFIERS = 100


class Made(Struct):
    """What a list of modifiers makes of an item."""

    design: Design
    bonuses: tuple[Modifier, ...] = ()
    charges: int | None = None  # left
    unread: tuple[str, ...] = ()


def customized(draft: Draft, design: Design, modifiers: str, other_end: str, line: int) -> Made:
    made = _made(draft, design, modifiers, line)
    if other_end:
        second = _made(draft, Design(item=design.item), other_end, line)
        end, first = second.design, made.design
        part = Part(material=end.material, masterwork=end.masterwork, properties=end.properties)
        is_alike = part == Part(material=first.material, masterwork=first.masterwork)
        made.design = replace(first, other_enhancement=end.enhancement, other=None if is_alike else part)
        made.unread += second.unread
    return made


def _made(draft: Draft, design: Design, modifiers: str, line: int) -> Made:
    made = Made(design)
    *listed, rest = [*modifiers.split(".", _MOST_MODIFIERS), ""][: _MOST_MODIFIERS + 1]
    for modifier in listed:
        key, *choices = (part.strip() for part in modifier.split("|"))
        key = key.upper().removesuffix("/2")
        if fields := _workmanship(draft, made.design, key, " ".join(choices)[:200]):
            made.design = replace(made.design, **fields)
        elif bonuses := _bonuses(draft, key, choices, line):
            made.bonuses += bonuses
        elif not _INERT.fullmatch(key) and not _store(draft, made, choices):
            made.unread += (tidy(modifier.replace("|", " ")),)
    made.unread += (tidy(rest),) * bool(rest)
    if made.design.enhancement:  # which implies it
        made.design = replace(made.design, masterwork=False)
    return made


def _workmanship(draft: Draft, design: Design, key: str, choice: str) -> dict[str, object]:
    library = draft.library
    kind = library.items[design.item]
    if plus := _PLUS.fullmatch(key):
        return {"enhancement": int(plus[1] or plus[2])}
    if key.startswith(("MWORK", "MASTERWORK")):
        finer = library.items.match(f"masterwork {kind.name}")
        return {"item": finer.id} if finer else {"item": kind.id} if "masterwork" in kind.id else {"masterwork": True}
    if key == "BOWSTR" and (rating := _AMOUNT.search(choice)):
        return {"strength": max(0, int(rating[0]))}
    if key.startswith("SPIKE_") and kind.armor:
        spiked = library.items.match(f"spiked {kind.name}") if kind.armor.is_shield else None
        spikes = next((each.id for each in library.items if SPIKES in each.tags), "")
        return {"item": spiked.id} if spiked else {} if kind.armor.is_shield else {"spikes": spikes}
    material = next((name for stem, name in _MATERIALS.items() if key.startswith(stem)), key)
    if not _INERT.fullmatch(key) and (found := library.materials.match(material)):
        return {"material": found.id}
    pick = _property(draft, key, choice)
    return {"properties": tuple(dict.fromkeys((*design.properties, pick)))} if pick else {}


def _property(draft: Draft, key: str, choice: str) -> Pick | None:
    key = re.sub("^RES_", "RST_", key).replace("SPELL_RES_", "SPELL RESISTANCE ")
    stem, _, last = key.rpartition("_")
    names = [_PROPERTIES.get(key, key)]
    if last in _GRADES or last in _WEAPON_FORMS:
        names.append(_GRADES.get(last, "") + _PROPERTIES.get(stem, stem))
    found = next(filter(None, map(draft.library.properties.match, names)), None)
    if not found or not found.options:
        return Pick(id=found.id) if found else None
    said = set(spellings(choice)[2][1:].split())
    fitting = [option for option in found.options if set(words(option)) <= said]
    return Pick(id=found.id, choice=max(fitting, key=len)) if fitting else None


def _bonuses(draft: Draft, key: str, choices: list[str], line: int) -> tuple[Modifier, ...]:
    found = []
    for choice in choices if key.startswith("BNS_") else ():
        subject, amount = tidy(choice.rpartition("=")[0]), _AMOUNT.search(choice)
        group, _, kind = key.removeprefix("BNS_").partition("_")
        if not amount:
            return ()
        if key == "BNS_ENHC_AB" and subject.lower() in ABILITIES:
            target, bonus_type = f"ability.{subject.lower()}", BonusType.ENHANCEMENT
        elif key in _ARMOR_BONUSES:
            target, bonus_type = "ac", _ARMOR_BONUSES[key]
        elif group == "SKL" and subject:
            skill = key_part(find_skill(draft, subject, line).id)
            target, bonus_type = f"skill.{skill}", BonusType.COMPETENCE
        elif group in ("AC", "SAV") and kind[:3] in _BONUS_TYPES:
            target, bonus_type = "ac" if group == "AC" else "save.*", _BONUS_TYPES[kind[:3]]
        else:
            return ()
        found.append(Modifier(target, bonus_type, int(amount[0])))
    return tuple(found)


def _store(draft: Draft, made: Made, choices: list[str]) -> bool:
    """Whether the choices were all understood as charges, or as the one spell of a potion, scroll or wand."""
    figures = {name.upper(): value.strip() for name, value in _FIGURE.findall(choices[0] if choices else "")}
    numbers = {name: int(value) for name, value in figures.items() if value.isdecimal() and len(value) < 4}
    made.charges = numbers.get("CHARGES", made.charges)
    if "SPELLNAME" not in figures:
        return "CHARGES" in numbers
    spell = find_spell(figures["SPELLNAME"], draft.library)
    if not spell or not draft.library.items[made.design.item].stores_spell or made.design.spell not in ("", spell.id):
        return False
    usual_level, least = least_casting(spell, draft.library)
    level, caster_level = min(9, numbers.get("SPELLLEVEL", usual_level)), numbers.get("CASTERLEVEL", 0)
    is_usual = (level, caster_level) == (usual_level, least)
    made.design = replace(
        made.design,
        spell=spell.id,
        spell_level=None if level == usual_level else level,
        caster_level=0 if is_usual else caster_level,
    )
    return len(choices) == 1 and not figures.get("METAFEATS")
