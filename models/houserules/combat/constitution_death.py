"""Death at minus Con."""

from models.campaign.ruleset import Ruleset
from models.creature.sheet import Sheet
from models.encounter.vitality import srd_dead_at
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings


def _dead_at(sheet: Sheet) -> int:
    return min(srd_dead_at(sheet), -(sheet.score("con") or 0))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    return ruleset.fighting(dead_at=_dead_at)


RULE = HouseRule(
    id="constitution-death",
    name="Death at minus Con",
    topic="Combat",
    help=(
        "A creature dies at minus its Constitution score, or at -10 if that is lower: Con 16 dies at -16, and Con 8 "
        "at -10. The score is the present one, so the end of a rage can kill."
    ),
    credit=PLAYTEST,
    replaces=("death at -10 hit points",),
    apply=_apply,
)
