"""Armor sets armor class, and a shield gives cover."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.creature.armor_class import BASE, dex_lines, listed_bonus, protection_lines
from models.creature.sheet import Sheet
from models.gear.inventory import Holding
from models.houserules.armor.flat_armor.cover import COVER, PARTS
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.stats.breakdown import Line
from models.stats.modifier import BonusType

_MOST = 20


def _suit_bonus(holding: Holding) -> int:
    """From its SRD bonus, so that homebrew has a place too. Studded leather counts as leather, banded mail as chain."""
    armor = holding.gear.ordinary.armor or holding.gear.armor
    if not armor:
        return 0
    if (armor.kind, armor.bonus) == ("light", 3):
        return 2
    return 7 if armor.bonus >= 7 else min(armor.bonus, 5)


def _too_weak(sheet: Sheet, holding: Holding) -> str:
    needed = BASE.value + _suit_bonus(holding) - 1
    lowest = min((score for score in (sheet.score("str"), sheet.score("con")) if score is not None), default=needed)
    return f"under flat armor it needs both Str and Con of {needed}" if lowest < needed else ""


def _protection(sheet: Sheet, shield_gives_ac: bool) -> Iterator[Line]:
    def bonus(holding: Holding) -> int:
        return _suit_bonus(holding) if not holding.gear.is_shield else 1 if shield_gives_ac else listed_bonus(holding)

    reasons = {(BonusType.ARMOR, suit.name): _too_weak(sheet, suit) for suit in sheet.inventory.suits}
    for holding in () if shield_gives_ac else sheet.inventory.shields:
        cover = COVER[holding.gear.armor.kind] if holding.gear.armor else 0
        reason = f"under flat armor it gives a {cover}% miss chance against one attack, as a reaction"
        reasons[BonusType.SHIELD, holding.name] = reason
    for line in protection_lines(sheet, bonus):
        # A line is named for its item, and then for any spells on it.
        found = (why for (of, name), why in reasons.items() if of is line.type and line.source.startswith(name))
        yield line.lost(reason) if (reason := next(found, "")) else line


def _armor(sheet: Sheet, shield_gives_ac: bool) -> list[Line]:
    worn = max((_suit_bonus(suit) for suit in sheet.inventory.suits if not _too_weak(sheet, suit)), default=0)
    limit = (_MOST - BASE.value - worn, f"under flat armor, armor and Dex together stop at {_MOST}")
    return [BASE, *_protection(sheet, shield_gives_ac), *dex_lines(sheet, [limit])]


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    armor = partial(_armor, shield_gives_ac=settings["shield"] == "ac")
    ruleset = ruleset.fighting(PARTS) if settings["shield"] == "cover" else ruleset
    return replace(ruleset, creature=replace(ruleset.creature, armor=armor))


RULE = HouseRule(
    id="flat-armor",
    name="Flat armor",
    topic="Weapons and armor",
    help=(
        "Armor sets AC: none 10, padded 11, leather 12, hide 13, scale 14, chain 15, plate 17. Dex adds, but armor and "
        "Dex together stop at 20. Both Str and Con must be at least the armor's AC - 1, or it gives nothing. A shield "
        "adds no AC. As a reaction it gives cover against one attack, and against all of them while its bearer dodges."
    ),
    rulings=(
        "The cover is a miss chance: 25% for a buckler or light shield, 50% for a heavy one, 75% for a tower shield. "
        "Dodging is total defense.",
        "Studded leather counts as leather, a chain shirt as scale, a breastplate, splint and banded mail as chain, "
        "and half-plate as plate.",
        "The reaction is chosen once an attack has hit. There is one a round, and none while flat-footed.",
        "Enhancement and other bonuses add on top of the 20.",
    ),
    credit=PLAYTEST,
    settings=(SettingSpec("shield", "A shield gives cover, or +1 AC", "cover", ("cover", "ac")),),
    replaces=("how armor gives armor class",),
    apply=_apply,
)
