"""Magic makes a weapon hurt more, and not hit more often."""

from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.creature.blow import Blow
from models.creature.modifiers import Subject
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.creature.wielding import Wielding
from models.gear.gear import Gear
from models.gear.rules import GearRules
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.stats.breakdown import Line, resolve
from models.stats.modifier import BonusType, Op

_DAMAGE_ONLY = "a weapon's enhancement adds to damage only"
_CLOSED_TO_ITEMS = {"attack": "attacks", "skill": "skills", "skills": "skills", "save": "saves", "ac": "AC"}


def _is_enhancement(line: Line) -> bool:
    return line.type is BonusType.ENHANCEMENT and line.op is Op.ADD and line.value > 0


def _off_the_attack(sheet: Sheet, wielding: Wielding, blow: Blow) -> Blow:
    to_hit = tuple(line.lost(_DAMAGE_ONLY) if _is_enhancement(line) else line for line in blow.to_hit)
    return replace(blow, to_hit=to_hit)


def _as_steps(sheet: Sheet, wielding: Wielding, blow: Blow) -> Blow:
    best = resolve(filter(_is_enhancement, blow.damage)).parts
    reason = "each plus is a step of the dice instead"
    damage = tuple(line.lost(reason) if _is_enhancement(line) and not line.when else line for line in blow.damage)
    return replace(blow, damage=damage, steps=(*blow.steps, *best))


def _described(rules: GearRules, steps: bool, gear: Gear) -> Gear:
    if gear.armor or not (gear.damage and gear.enhancement):
        return gear
    if steps:
        gear = rules.stepped_up(replace(gear, damage=gear.damage.plus(-gear.enhancement)), gear.enhancement)
    return gear.with_fact("Enhancement", "adds to damage only")


def _own_magic(sheet: Sheet, source: Source, target: str, subject: Subject) -> str:
    """What a weapon adds to its own attacks, as bane does, is its enhancement grown greater."""
    return _DAMAGE_ONLY if source.item and source.on and target.partition(".")[0] == "attack" else ""


def _any_item(sheet: Sheet, source: Source, target: str, subject: Subject) -> str:
    closed, holding = _CLOSED_TO_ITEMS.get(target.partition(".")[0]), sheet.fitted.by_id.get(source.item)
    return f"no item but armor and shields adds to {closed}" if closed and holding and not holding.gear.armor else ""


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    rules = ruleset.creature
    blows = (*rules.blows, _off_the_attack, *([_as_steps] if settings["damage"] == "steps" else []))
    vetoes = (*rules.vetoes, _own_magic, *([_any_item] if settings["all-items"] else []))
    finishes = (*ruleset.gear.finishes, partial(_described, ruleset.gear, settings["damage"] == "steps"))
    return replace(
        ruleset, gear=replace(ruleset.gear, finishes=finishes), creature=replace(rules, blows=blows, vetoes=vetoes)
    )


RULE = HouseRule(
    id="damage-only-magic",
    name="Magic adds to damage only",
    topic="Weapons and armor",
    help=(
        "A weapon's enhancement adds to damage and not to attack rolls: a point for each plus or, by a setting, one "
        "step of the dice. A second setting goes the whole way: no item but armor and shields adds to attacks, "
        "skills, saves or AC."
    ),
    rulings=(
        "Masterwork's +1 is an enhancement too, and goes with it. So do the attack bonuses of bane and of spells "
        "such as magic weapon and magic fang.",
        "A step is what one size larger does to the dice; a trait weapon has its own steps.",
        "Penalties still count, and so does an item that raises an ability score.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("damage", "Each plus adds to damage", "flat", choices=("flat", "steps")),
        SettingSpec("all-items", "No item but armor and shields adds to attacks, skills, saves or AC", False),
    ),
    apply=_apply,
)
