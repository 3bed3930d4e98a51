"""The level floor: nobody need fall far behind the party, and XP is shared alike."""

from collections.abc import Sequence

from msgspec.structs import replace

from models.campaign.desk import Desk
from models.campaign.ruleset import Ruleset
from models.houserules.campaign.level_floor import floor, merit, remarks, succession
from models.houserules.credits import STINSON
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _average_level(_own: int, sharers: Sequence[int]) -> int:
    return (2 * sum(sharers) + len(sharers)) // (2 * len(sharers))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    listings = floor.listing(settings), succession.listing(settings), merit.listing(settings), remarks.LISTING
    return replace(ruleset, award_level=_average_level, desks=(*ruleset.desks, Desk("Level floor", "XP", listings)))


RULE = HouseRule(
    id="level-floor",
    name="Level floor",
    topic="Characters and the campaign",
    help=(
        "Once the party's top level is 10, nobody need be more than 3 levels below it; from 21, 4. A character below "
        "that floor may take its least XP, and the ledger records how much. One who replaces a dead character starts "
        "at the floor. One who replaces a retired character has the least XP of one level lower than that character, "
        "or the floor if that is more. XP is shared equally. The GM adds bonuses and an MVP award, and keeps private "
        "notes of what went well and badly for each player. It is all on the XP tab of the Campaign page."
    ),
    rulings=(
        "The top level is the highest effective level on the sheets of the active, living player characters. A "
        "character who is being replaced still counts.",
        "Before there is a floor, one who replaces the dead starts 3 levels below the top, and at 1st level at least.",
        "So that shares are equal, an award is worked out for the average level of those who share it, to the nearest "
        "level. A multiclass penalty still comes off a share, but not off a bonus.",
        "The MVP award is 5% of the XP between the character's level and the next, unless the GM types another.",
    ),
    credit=STINSON,
    settings=(
        SettingSpec("from", "Top level at which there is a floor", 10, least=1, most=40),
        SettingSpec("gap", "Levels from the top to the floor", 3, most=40),
        SettingSpec("epic-from", "Top level at which the gap widens", 21, least=1),
        SettingSpec("epic-gap", "Levels from the top to the floor after that", 4, most=40),
        SettingSpec("retiring", "Levels that retiring a character costs", 1, most=40),
        SettingSpec("mvp", "The MVP award, in percent of a level", 5),
    ),
    apply=_apply,
)
