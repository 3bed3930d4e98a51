"""Herbalism: healing without magic, a little at a time."""

from functools import partial

from msgspec.structs import replace

from models.actions.events import Rested
from models.campaign.desk import Desk
from models.campaign.ruleset import Ruleset
from models.content.library import Library
from models.houserules.crafting.herbalism import doses, in_a_fight, patients, remedies
from models.houserules.credits import STINSON
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    return replace(
        ruleset.fighting(in_a_fight.parts(settings)),
        content=(*ruleset.content, *remedies.with_the_skill(Library(ruleset.content))),
        reactions=(*ruleset.reactions, (Rested, partial(doses.heal_at_rest, settings))),
        desks=(*ruleset.desks, Desk("Herbalism", "Workshop", (remedies.LISTING, *patients.listings(settings)))),
    )


RULE = HouseRule(
    id="herbalism",
    name="Herbalism",
    topic="Crafting",
    help=(
        "Adds the Herbalism skill. With 1, 3, 5 or 7 ranks in Heal and 3, 6, 9 or 12 in Herbalism, a maker's remedies "
        "heal 1d4-3, 1d4-2, 1d4-1 or 1d4. An elixir is DC 15, four poultices are DC 10, and either costs 25 gp, even "
        "on a failure. Two elixirs in 24 hours heal, and each further one deals its roll as damage. A poultice takes a "
        "DC 5 Heal check: one to a wound, and four to a character in 24 hours. Once a day, poultices add up to 2 hit "
        "points to a rest. The Workshop page has a tab for brewing and dosing, and in a fight "
        "both remedies are in the turn's menu."
    ),
    rulings=(
        "The 24 hours roll with the campaign clock. A wound is one logged instance of damage.",
        "Herbalism is a trained Wisdom skill, and a class skill for each class that has Heal.",
        "A poultice whose Heal check fails is wasted, and does not count toward the four.",
        "Brewing does not move the clock. A rest bonus of 0 or 1, or of 1 or 2, is rolled at even odds.",
    ),
    credit=STINSON,
    settings=(SettingSpec("hours", "Hours for which a dose counts", 24, least=1, most=720),),
    apply=_apply,
    content=lambda settings: (remedies.SKILL, *remedies.KINDS.values()),
)
