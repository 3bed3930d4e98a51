"""Sets of house rules that belong together."""

from functools import partial

from msgspec import Struct

from models.actions.steps import in_one_step
from models.campaign.campaign import Campaign
from models.campaign.table import Table
from models.core.change import Change
from models.houserules.flipping import turn_rule
from models.houserules.registry import RULES
from models.houserules.switches import in_force


class Preset(Struct, frozen=True):
    name: str
    help: str
    rule_ids: tuple[str, ...]  # with none, it turns every rule off

    def holds(self, campaign: Campaign) -> bool:
        on = {rule.id for rule in in_force(campaign)}
        return on.issuperset(self.rule_ids) if self.rule_ids else not on


PRESETS = (
    Preset("By the book", "Every house rule off, so that the numbers are the SRD's.", ()),
    Preset(
        "Light and quick",
        "Shorter lists and less to count, for new players or short evenings.",
        (
            "simple-weapons",
            "slot-load",
            "short-skill-list",
            "trained-skills",
            "three-alignments",
            "basic-actions",
            "encounter-durations",
            "buff-limit",
            "simple-mounts",
            "flat-xp",
        ),
    ),
    Preset(
        "The smith's craft",
        "Weapons designed from traits, armor by grade, and magic items made of Materia.",
        ("trait-weapons", "masterwork-traits", "graded-armor", "fighting-styles", "one-property", "materia"),
    ),
    Preset(
        "Heroic",
        "Characters who press on from fight to fight, and seldom die by bad luck.",
        ("milestones", "action-points", "near-death", "steady-healing", "marks", "level-floor"),
    ),
    Preset(
        "Grim and gritty",
        "Heavy packs, broken shields, fumbles, and magic that must be worked out.",
        ("strength-load", "flat-armor", "splintered-shields", "critical-misses", "herbalism", "skill-identify"),
    ),
    Preset(
        "Streets in uproar",
        "Crowds, mobs and burning houses, and the tumbling and wrestling that go with them.",
        ("crowds", "mobs", "fire", "tumbling", "throws"),
    ),
    Preset(
        "The players' dice",
        "The players roll everything, and all six abilities matter.",
        ("player-rolls", "ability-saves", "ability-initiative", "skill-challenges"),
    ),
)


def apply_preset(table: Table, preset: Preset) -> Change:
    """Its rules come on, in place of any that they exclude. The others stay as they are."""
    rules = [RULES[rule_id] for rule_id in preset.rule_ids] or in_force(table.campaign)
    steps = (partial(turn_rule, rule=rule, on=bool(preset.rule_ids)) for rule in rules)
    return in_one_step(table, f"Use the preset {preset.name}", steps)
