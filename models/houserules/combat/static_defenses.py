"""Saves become defenses, which the attacker rolls against."""

from functools import partial

from msgspec.structs import replace

from models.campaign.combat import FightParts
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.encounter.checks import Check
from models.houserules.combat.scores import BASE, WHO_ROLLS, save_scores, spell_roll
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings


def _turn(base: int, _: Table, check: Check) -> Check:
    return replace(check, score=base) if check.kind == "save" and check.dc else check


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    base, rules = int(settings["base"]), ruleset.creature
    stats = save_scores(rules.saves, "defense", base, lambda sheet: True) | {"special.spell_roll": spell_roll}
    ruleset = replace(ruleset, creature=replace(rules, stats=rules.stats | stats))
    return ruleset.fighting(FightParts(adjustments=((Check, partial(_turn, base)),)))


RULE = HouseRule(
    id="static-defenses",
    name="Static defenses",
    topic="Combat",
    help="Each save is a fixed defense. The attacker rolls d20 + DC - 10, and the effect works if that meets it.",
    rulings=(
        "A defense is 12 + the save, which leaves every chance as it was. The published 10 + the save is a setting, "
        "and favors the attacker.",
        "The attacker's natural 20 always works, and a natural 1 never does. Muster rolls for a trap or a poison.",
    ),
    credit=PLAYTEST,
    settings=(BASE,),
    replaces=(WHO_ROLLS,),
    apply=_apply,
)
