"""Two weapons give a choice of two styles, in place of an off-hand attack."""

from msgspec.structs import replace

from models.actions.fight.attack.strike import Routine, plain_swings
from models.campaign.combat import FightParts
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.entry import Entry, Feature
from models.content.magic import Status
from models.creature.blow import Blow
from models.creature.hands import held_weapons
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.creature.wielding import Wielding
from models.houserules.credits import NUTSHELL
from models.houserules.rule import HouseRule, Settings
from models.stats.breakdown import Line
from models.stats.modifier import BonusType, Modifier

_PAIR, _STYLE, _TWO_ROLLS = "weapon-in-each-hand", "two-weapon-style", "two-rolls"
_PENALTY = -2
_FEATURE = Feature(
    name="Two-weapon styles",
    summary="Defensive: -2 to hit, +1 AC. Offensive: roll twice at -2, and one blow lands if either hits.",
    category="attack",
    tags=(_PAIR,),
)


def _content(_: Settings) -> tuple[Entry, ...]:
    style = Status(name="Style", category="situation", needs=f"has:{_PAIR}")
    return (
        replace(
            style,
            id="defensive-style",
            name="Defensive style",
            summary="With two weapons: -2 on attacks, and +1 AC until your next turn.",
            tags=(_STYLE, "lingers"),
            modifiers=(Modifier("ac", BonusType.UNTYPED, 1),),
        ),
        replace(
            style,
            id="offensive-style",
            name="Offensive style",
            summary="With two weapons: two rolls at the better bonus -2. If either hits, one blow lands.",
            tags=(_STYLE, _TWO_ROLLS),
            supersedes=("defensive-style",),
        ),
    )


def _with_feature(sheet: Sheet, sources: list[Source]) -> list[Source]:
    held = held_weapons(sheet.fitted)
    paired = len(held) > 1 or any(weapon.other_end for _, weapon in held)
    return [*sources, Source(_FEATURE.name, _FEATURE, "class")] if paired else sources


def _in_style(sheet: Sheet, wielding: Wielding, blow: Blow) -> Blow:
    holding = wielding.arm.holding
    if not (holding and holding.in_hand and wielding.kind == "melee" and sheet.has(f"has:{_STYLE}")):
        return blow
    to_hit = (*blow.to_hit, Line("Two-weapon style", BonusType.UNTYPED, _PENALTY))
    if not sheet.has(f"has:{_TWO_ROLLS}"):
        return replace(blow, to_hit=to_hit)
    return replace(blow, to_hit=to_hit, rolls=2, notes=(*blow.notes, "two rolls, one blow"))


def _at_the_better_bonus(table: Table, routine: Routine) -> Routine:
    """The weapon that was chosen deals the blow, and the better of the two gives the bonus."""
    row, first = routine.strike.row, routine.swings[0] if routine.swings else None
    if not (row and first and first.attack.rolls > 1):
        return routine
    others = (replace(row, arm=holding.item.id) for holding in first.attacker.inventory.top if holding.in_hand)
    rows = (each for each in others if (arm := first.attacker.arms.get(each.arm)) and "melee" in arm.kinds)
    best = max(
        (plain_swings(table, replace(routine.strike, row=each))[0] for each in rows),
        key=lambda swing: swing.check.bonus.total,
    )
    gain = best.check.bonus.total - first.check.bonus.total
    source = f"{best.attack.name} has the better bonus"
    checks = (replace(swing.check, bonus=swing.check.bonus.plus(source, gain)) for swing in routine.swings)
    return replace(routine, swings=tuple(replace(s, check=c) for s, c in zip(routine.swings, checks, strict=True)))


def _apply(ruleset: Ruleset, _: Settings) -> Ruleset:
    rules = ruleset.creature
    rules = replace(rules, pairs=False, readings=(*rules.readings, _with_feature), blows=(*rules.blows, _in_style))
    return replace(ruleset, creature=rules).fighting(FightParts(adjustments=((Routine, _at_the_better_bonus),)))


RULE = HouseRule(
    id="fighting-styles",
    name="Fighting styles",
    topic="Weapons and armor",
    help=(
        "With two weapons there is no off-hand attack; choose a style each round. Defensive: attack at -2, and gain +1 "
        "AC. Offensive: roll twice at the better attack bonus -2, and if either roll hits, one blow lands with the "
        "weapon that you choose. That is not advantage, and triggers nothing that advantage does."
    ),
    rulings=(
        "The style applies to each attack that base attack gives. With no style, one weapon attacks at no penalty.",
        "A double weapon is two weapons. A creature with many arms keeps its attacks.",
    ),
    credit=NUTSHELL,
    replaces=("the off-hand attack",),
    content=_content,
    apply=_apply,
)
