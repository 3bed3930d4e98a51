"""Fine work makes a weapon better, and not more accurate."""

from functools import partial

from msgspec.structs import replace

from models.actions.stacks import holding_of
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.entry import Pick
from models.content.items import Design
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import uncapitalized
from models.creature.attack_lines import MASTERWORK
from models.creature.blow import Blow
from models.creature.sheet import Sheet
from models.creature.wielding import Wielding
from models.gear.gear import Gear
from models.gear.rules import GearRules
from models.houserules.credits import NUTSHELL
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.houserules.weapons.traits import TRAITS, Build, Trait, build_of
from models.stats.breakdown import Line
from models.stats.modifier import BonusType

_OPTION = "masterwork-trait"  # among a design's options
_STEP = Line("Masterwork", BonusType.UNTYPED, 1)


def chosen_trait(design: Design) -> Trait | None:
    choices = [pick.choice for pick in design.options if pick.id == _OPTION]
    return next((trait for trait in TRAITS if trait.id in choices), None)


def with_trait(design: Design, trait: Trait | None) -> Design:
    others = tuple(pick for pick in design.options if pick.id != _OPTION)
    return replace(design, options=(*others, Pick(id=_OPTION, choice=trait.id)) if trait else others)


def gain_text(trait: Trait) -> str:
    return f"{'loses' if trait.kind == 'drawback' else 'gains'} {'a rank of ' * (trait.most > 1)}{trait.name}"


def plain_build(gear: Gear) -> Build | None:
    """Its build before fine work."""
    return build_of(gear.kind.weapon or gear.ordinary.weapon)


def _improved(build: Build, trait: Trait) -> Build:
    return build.with_rank(trait, build.rank(trait) + (-1 if trait.kind == "drawback" else 1))


def trait_objection(gear: Gear, trait: Trait) -> str | None:
    """Why fine work cannot give this benefit, or take away this drawback. It is outside the budget."""
    build = plain_build(gear)
    if not build:
        return "it has no traits"
    if trait.kind == "free":
        return f"{trait.name} is neither a benefit nor a drawback"
    if trait.kind == "drawback" and not build.rank(trait):
        return f"it has no {trait.name} to lose"
    if trait.kind == "benefit" and build.rank(trait) == trait.most:
        return f"it has {trait.at(trait.most)} already"
    known = set(build.misfits(gear.size))
    return next((reason for reason in _improved(build, trait).misfits(gear.size) if reason not in known), None)


def choose_trait(table: Table, item_id: str, trait: Trait) -> Change:
    """Say what a weapon that someone already has gains by its fine work."""
    holding = holding_of(table, item_id)
    if reason := trait_objection(holding.gear, trait) if _is_fine(holding.gear) else "it is not masterwork":
        raise MusterError(f"{holding.name}: {reason}")
    item = replace(holding.item, design=with_trait(holding.item.design, trait))
    text = f"{table.creature(item.holder).name}'s {uncapitalized(holding.name)} {gain_text(trait)}"
    return Change(text, (item,), log=table.log(f"{text}."))


def _is_fine(gear: Gear) -> bool:
    return gear.masterwork and gear.weapon is not None and gear.armor is None


def _with_trait(rules: GearRules, gear: Gear) -> Gear:
    build, trait = plain_build(gear), chosen_trait(gear.design)
    if not (_is_fine(gear) and gear.weapon and build):
        return gear
    if not trait or trait_objection(gear, trait):
        return gear.with_fact("Masterwork", "no trait chosen yet")
    better = _improved(build, trait)
    weapon = better.weapon(gear.weapon)
    weapon = replace(weapon, range=weapon.range or gear.weapon.range)
    damage = rules.damage_dice(weapon, gear.size.steps).plus(gear.enhancement)
    gear = replace(gear, weapon=weapon, damage=damage)
    return gear.with_fact("Weapon", str(better)).with_fact("Masterwork", gain_text(trait))


def _objection(gear: Gear) -> str | None:
    trait = chosen_trait(gear.design)
    reason = trait_objection(gear, trait) if trait and _is_fine(gear) else None
    return f"masterwork cannot change {trait.name}: {reason}" if trait and reason else None


def _with_step(rules: GearRules, gear: Gear) -> Gear:
    return rules.stepped_up(gear, 1).with_fact("Masterwork", "one step more damage") if _is_fine(gear) else gear


def _blow(steps: bool, sheet: Sheet, wielding: Wielding, blow: Blow) -> Blow:
    holding = wielding.arm.holding
    if not holding or not _is_fine(holding.gear):
        return blow
    reason = f"masterwork gives {'a step of damage' if steps else 'a trait'} instead"
    to_hit = tuple(line.lost(reason) if line == MASTERWORK else line for line in blow.to_hit)
    return replace(blow, to_hit=to_hit, steps=(*blow.steps, _STEP) if steps else blow.steps)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    gear, steps = ruleset.gear, settings["gives"] == "damage"
    gear = replace(
        gear,
        finishes=(*gear.finishes, partial(_with_step if steps else _with_trait, gear)),
        objections=gear.objections if steps else (*gear.objections, _objection),
        masterwork_gives_trait=not steps,
    )
    creature = replace(ruleset.creature, blows=(*ruleset.creature.blows, partial(_blow, steps)))
    return replace(ruleset, gear=gear, creature=creature)


RULE = HouseRule(
    id="masterwork-traits",
    name="Masterwork traits",
    topic="Weapons and armor",
    help=(
        "A masterwork weapon gives no +1 to hit. It gains one benefit or loses one drawback, which you choose in the "
        "Armory and which needs trait weapons; or, by a setting, it does one step more damage."
    ),
    rulings=(
        "The change is one rank. It is outside the budget, and within the other limits: a Simple weapon still takes "
        "only Ranged and Hybrid.",
        "A magic weapon is masterwork, and has this as well as its enhancement.",
        "A step is what one size larger does to the dice; a trait weapon has its own steps.",
    ),
    credit=NUTSHELL,
    settings=(SettingSpec("gives", "Masterwork gives", "trait", choices=("trait", "damage")),),
    needs=lambda settings: ("trait-weapons",) if settings["gives"] == "trait" else (),
    apply=_apply,
)
