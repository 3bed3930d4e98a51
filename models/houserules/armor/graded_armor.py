"""Armor comes in three grades, and armor class grows with level and not with Dex."""

from decimal import Decimal
from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.content.characters import Feat
from models.content.entry import Entry
from models.content.items import Armor, ArmorKind, ItemKind
from models.core.words import listed
from models.creature.armor_class import BASE, dex_lines, protection_lines
from models.creature.proficiency import knows_armor
from models.creature.sheet import Sheet
from models.gear.gear import Gear
from models.gear.inventory import Holding
from models.houserules.credits import NUTSHELL
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.stats.breakdown import Line
from models.stats.modifier import BonusType

# To the proficient, and to others.
_BONUSES: dict[ArmorKind, tuple[int, int]] = {
    "light": (3, 1),
    "medium": (5, 2),
    "heavy": (7, 3),
    "buckler": (1, 0),
    "light shield": (1, 0),
    "heavy shield": (2, 1),
    "tower shield": (2, 1),
}
# Price, weight, check penalty and spell failure: those of the chain shirt, the breastplate and full plate.
_GRADES: dict[ArmorKind, tuple[int, int, int, int]] = {
    "light": (100, 25, -2, 20),
    "medium": (200, 30, -4, 25),
    "heavy": (1500, 50, -6, 35),
}
# The properties that only one type takes, by a word of their ids.
_TAKES = {
    "leather": ("shadow", "silent-moves", "slick"),
    "chain": ("acid-resistance", "cold-resistance", "electricity-resistance", "fire-resistance", "sonic-resistance"),
    "plate": ("fortification", "invulnerability"),
    "composite": (),
}
_TYPE_TAG = "armor-type:"


def _content(settings: Settings) -> tuple[Entry, ...]:
    suits = (
        ItemKind(
            name=f"{grade.title()} {armor_type} armor",
            aliases=(f"{grade} {armor_type}",),
            summary=f"Graded armor: +{_BONUSES[grade][0]} AC, or +{_BONUSES[grade][1]} without proficiency.",
            category="armor",
            price=Decimal(price) * (int(settings["composite-price"]) if armor_type == "composite" else 100) / 100,
            weight=Decimal(weight),
            made_of="hide" if armor_type == "leather" else "" if armor_type == "composite" else "metal",
            armor=Armor(kind=grade, bonus=_BONUSES[grade][0], check_penalty=penalty, spell_failure=failure),
            tags=(_TYPE_TAG + armor_type,),
        )
        for grade, (price, weight, penalty, failure) in _GRADES.items()
        for armor_type in _TAKES
    )
    feat = Feat(
        name="Unarmored Fighting",
        summary="Without armor, your Dex bonus counts toward AC.",
        tags=("unarmored-fighting",),
    )
    return *suits, feat


def _type_of(kind: ItemKind) -> str:
    return next((tag.removeprefix(_TYPE_TAG) for tag in kind.tags if tag.startswith(_TYPE_TAG)), "")


def _by_grade(kind: ItemKind) -> ItemKind:
    if not kind.armor or kind.armor.is_shield or kind.built_on or _type_of(kind):
        return kind
    price, weight, penalty, _ = _GRADES[kind.armor.kind]
    armor = replace(kind.armor, bonus=_BONUSES[kind.armor.kind][0], max_dex=None, check_penalty=penalty)
    return replace(kind, price=Decimal(price), weight=Decimal(weight), armor=armor)


def _objection(gear: Gear) -> str | None:
    armor_type = _type_of(gear.ordinary)
    if armor_type == "composite" and (gear.masterwork or gear.enhancement):
        return "composite armor can be neither masterwork nor magic"
    for found, _ in gear.properties if armor_type else ():
        takers = [taker for taker, names in _TAKES.items() if any(name in found.id for name in names)]
        if takers and armor_type not in takers:
            return f"only {listed(takers, 'or')} armor takes {found.name.lower()}"
    return None


def _bonus(sheet: Sheet, holding: Holding) -> int:
    """By the grade that the armor was made in: mithral lightens it without weakening it."""
    armor = holding.gear.ordinary.armor or holding.gear.armor
    return _BONUSES[armor.kind][not knows_armor(sheet, holding.gear)] if armor else 0


def _armor(sheet: Sheet) -> list[Line]:
    limits = [(0, "under graded armor, Dex counts only with Unarmored Fighting")]
    if sheet.has("has:unarmored-fighting"):
        limits = [(0, "Unarmored Fighting works only without armor")] if sheet.inventory.suits else []
    level = Line("Half level", BonusType.UNTYPED, sheet.level // 2)
    return [BASE, level, *protection_lines(sheet, partial(_bonus, sheet)), *dex_lines(sheet, limits)]


def _apply(ruleset: Ruleset, _: Settings) -> Ruleset:
    gear = ruleset.gear
    gear = replace(
        gear,
        translations=(*gear.translations, _by_grade),
        objections=(*gear.objections, _objection),
        magic_is_masterwork=lambda kind: not _type_of(kind),
    )
    return replace(ruleset, gear=gear, creature=replace(ruleset.creature, armor=_armor))


RULE = HouseRule(
    id="graded-armor",
    name="Graded armor",
    topic="Weapons and armor",
    help=(
        "AC is 10 + half level + armor + shield + other bonuses. Light, medium and heavy armor give +3, +5 and +7, or "
        "+1, +2 and +3 without proficiency; light and heavy shields give +1 and +2, or +0 and +1. Dex counts only with "
        "the Unarmored Fighting feat. Each grade comes as leather, chain, plate or composite, and the type decides "
        "which enchantments it takes. Composite is cheaper, and can be neither masterwork nor magic. Masterwork lowers "
        "the check penalty by one, and is not needed for enchanting."
    ),
    rulings=(
        "Price, weight and check penalty by grade are those of the chain shirt, the breastplate and full plate.",
        "SRD armors count by their grade. A buckler is a light shield, and a tower shield a heavy one.",
        "A Dex penalty always counts. Unarmored Fighting works only without armor.",
        "Leather takes shadow, silent moves and slick; chain the energy resistances; plate fortification and "
        "invulnerability. Any of the three takes the rest.",
    ),
    credit=NUTSHELL,
    settings=(SettingSpec("composite-price", "Price of composite armor, in percent", 80, least=1),),
    replaces=("how armor gives armor class",),
    apply=_apply,
    content=_content,
)
