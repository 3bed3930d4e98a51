"""Flat XP: a creature is worth the same to any party, and the levels lie further and further apart."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.encounter.awards import Worth
from models.houserules.crafting.yields import continued, materia_yield
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec

_THOUSANDS = (0, 1, 3, 6, 10, 16, 24, 36, 52, 76, 110, 160, 220, 320, 440, 640, 890, 1300, 1800, 2600)


def _worth(settings: Settings, _level: int, rating: Fraction) -> Worth:
    points = int(settings["rate"]) * materia_yield(rating, settings)
    return Worth(points, "" if points else "too weak to give any")


def _xp_for_level(settings: Settings, level: int) -> int:
    return 1000 * continued(_THOUSANDS, max(1, level), int(settings["high-levels"]))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    creature = replace(ruleset.creature, xp_for_level=partial(_xp_for_level, settings))
    return replace(ruleset, creature=creature, xp_award=partial(_worth, settings))


RULE = HouseRule(
    id="flat-xp",
    name="Flat XP",
    topic="Characters and the campaign",
    help=(
        "A creature is worth 50 times its Materia yield in XP, whatever the party's level, in equal shares: 300 at CR "
        "1, 1,800 at CR 5 and 9,600 at CR 10. The Materia rule need not be on. Levels 1 to 20 come at these thousands "
        f"of XP: {', '.join(map(str, _THOUSANDS))}."
    ),
    rulings=(
        "Below CR 1 the yield is 6 x CR, rounded down. Above 20, it is twice that of two CRs lower.",
        "A level beyond 20th takes twice the XP of two levels lower.",
        "Characters keep the XP that they have. The XP tab offers the least XP of their level to those left below it.",
        "A multiclass penalty still comes off a character's share.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("rate", "XP for each gp of a creature's yield", 50, least=1, most=1000),
        SettingSpec("low-yield", "Yield below CR 1, times the CR", 6),
        SettingSpec("high-yield", "Growth of the yield for each two CRs above 20", 2, least=1, most=10),
        SettingSpec("high-levels", "Growth of the XP needed for each two levels above 20", 2, least=2, most=10),
    ),
    replaces=("the XP of creatures and of levels",),
    apply=_apply,
)
