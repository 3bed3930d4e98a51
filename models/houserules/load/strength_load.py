"""Load limits are plain multiples of Strength."""

from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.content.items import ItemKind
from models.core.weight import POUND
from models.gear.load import Burden
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.stats.size import Size

_WEAPON_POUNDS = {"light": 1, "one-handed": 2, "two-handed": 4}


def _size_factor(size: Size) -> Fraction:
    if size is Size.SMALL:
        return Fraction(3, 4)
    return Fraction(8**size.steps) if size.steps >= 0 else Fraction(2) ** (size.steps + 1)


def _bands(strength: int, size: Size, quadruped: bool) -> tuple[Burden, ...]:
    free = int(5 * strength * POUND * _size_factor(size) * (3 if quadruped else 1))
    return (
        Burden(name="unencumbered", most=free, counts_as="light"),
        Burden(name="encumbered", most=2 * free, counts_as="medium", disadvantage=True, most_speed=10),
        Burden(
            name="overloaded",
            most=4 * free,
            counts_as="heavy",
            disadvantage=True,
            most_speed=5,
            no_actions=True,
            note="no actions or reactions",
        ),
        Burden(
            name="stunned",
            most=None,
            counts_as="heavy",
            loses_dex=True,
            ac_penalty=-2,
            most_speed=0,
            no_actions=True,
            note="cannot act",
        ),
    )


def _lightened(kind: ItemKind) -> ItemKind:
    if kind.armor and not kind.armor.is_shield:
        return replace(kind, weight=kind.weight / 2)
    if kind.weapon and kind.weight and not (kind.armor or kind.ammunition or kind.category == "alchemical"):
        return replace(kind, weight=Decimal(_WEAPON_POUNDS[kind.weapon.effort]))
    return kind


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    translations = ruleset.gear.translations + ((_lightened,) if settings["light-gear"] else ())
    gear = replace(ruleset.gear, translations=translations)
    return replace(ruleset, gear=gear, creature=replace(ruleset.creature, load=_bands))


RULE = HouseRule(
    id="strength-load",
    name="Load by Strength",
    topic="Load",
    help=(
        "Up to 5 × Str pounds a creature is unencumbered. Up to 10 × Str it is encumbered: it has disadvantage on "
        "ability checks and moves 10 ft at most. Up to 20 × Str it is overloaded: it takes no actions or reactions and "
        "moves 5 ft at most. Under more it is stunned. Small creatures carry 3/4, and each size below Small halves the "
        "Medium figure; each size above Medium multiplies it by 8. Creatures that do not stand upright carry triple."
    ),
    rulings=(
        "Initiative is an ability check, and skill checks are not.",
        "For what a load restricts, such as a monk's speed, encumbered counts as a medium load and worse as heavy.",
        "Shields and ammunition keep their weights.",
    ),
    credit=PLAYTEST,
    settings=(SettingSpec("light-gear", "Armor weighs half, and weapons 1, 2 or 4 lb", True),),
    replaces=("how much a creature can carry",),
    apply=_apply,
)
