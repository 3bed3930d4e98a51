"""Projects: long work by watches, toward named goals."""

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.houserules.campaign.projects.desk import desk
from models.houserules.campaign.projects.watch import Terms
from models.houserules.credits import NUTSHELL
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    terms = Terms(*(int(settings[name]) for name in ("hours", "dice", "sides", "step")))
    return replace(ruleset, desks=(*ruleset.desks, desk(terms, int(settings["encounter"]))))


RULE = HouseRule(
    id="projects",
    name="Projects",
    topic="Characters and the campaign",
    help=(
        "Long work goes by watches of 4 hours. Each character has a role, which is a skill and a DC, and on a success "
        "rolls progress toward a named goal, such as a hull or its rigging. Every watch moves the clock, brings a "
        "consequence from the surroundings, and risks an encounter. The party decides when it has done enough. The "
        "controls are on the Campaign page's Projects tab."
    ),
    rulings=(
        "A success gives 1d6 of progress, and another 1d6 for every 5 by which it beats the DC.",
        "The consequence is rolled as the watch begins, on a table that the GM writes, and may help or hinder that "
        "watch's checks.",
        "A new project has a 10% chance of an encounter in each watch. An encounter costs none of that watch's work.",
    ),
    credit=NUTSHELL,
    settings=(
        SettingSpec("hours", "Hours in a watch", 4, least=1, most=24),
        SettingSpec("dice", "Dice of progress for a success", 1, least=1, most=4),
        SettingSpec("sides", "Sides of those dice", 6, least=2, most=12),
        SettingSpec("step", "Points over the DC for each die more", 5, least=2, most=20),
        SettingSpec("encounter", "A new project's chance of an encounter, in percent", 10),
    ),
    apply=_apply,
)
