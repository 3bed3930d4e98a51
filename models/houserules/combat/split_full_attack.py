"""A full attack is two halves: one for the standard action, and one for the move action."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.strike import Routine, Strike, plain_swings, swings
from models.actions.fight.fields import ACTOR, TARGET
from models.actions.fight.play import perform
from models.campaign.combat import FightParts, Move
from models.campaign.desk import RuleAction
from models.campaign.fight import figure_in_fight
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.attacks import Attack
from models.creature.routine import full_attack
from models.creature.sheet import Sheet
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings


def standard_share(attacks: int) -> int:
    return (attacks + 1) // 2


def _split(table: Table, routine: Routine) -> Routine:
    strike = routine.strike
    if strike.opportunity:
        return routine
    whole = routine.swings if strike.full else plain_swings(table, replace(strike, full=True))
    best = tuple(sorted(whole, key=lambda swing: -swing.check.bonus.total))
    if strike.full:
        return replace(routine, swings=best)
    return replace(routine, swings=best[: standard_share(len(best))]) if len(best) > 2 else routine


def _rest(table: Table, actor: str, target: str) -> Strike:
    figure = figure_in_fight(table.campaign, actor)
    whole = Strike(attacker=actor, target=target, row=figure.row if figure else None, full=True)
    if (number := len(swings(table, whole))) < 2:
        raise MusterError(f"{table.creature(actor).name} has only one attack, which takes the standard action")
    return replace(whole, skip=standard_share(number))


def attack_with_move(table: Table, actor: str, target: str) -> Change:
    return perform(table, _rest(table, actor, target))


def _outlook(table: Table, actor: str, target: str) -> str:
    found = swings(table, _rest(table, actor, target))
    return "; ".join(f"{s.attack.name} {s.check.bonus.total:+}, {percent(s.hit_chance)} to hit" for s in found) + "."


def _noted(_: Sheet, attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
    def notes(attack: Attack) -> Iterator[str]:
        whole = full_attack(attacks, attack) if attack.wielding.leads else ()
        bonuses = [f"{bonus:+}" for bonus in sorted((b for each in whole for b in each.bonuses), reverse=True)]
        if len(bonuses) > 1:
            half = standard_share(len(bonuses))
            yield f"standard {'/'.join(bonuses[:half])}, move {'/'.join(bonuses[half:])}"

    return tuple(replace(attack, notes=(*attack.notes, *notes(attack))) for attack in attacks)


_MOVE = RuleAction(
    "Attack with the move action",
    "The second half of the full attack, with the weapon last used.",
    (ACTOR, TARGET),
    attack_with_move,
    _outlook,
)


def _apply(ruleset: Ruleset, _: Settings) -> Ruleset:
    ruleset = replace(ruleset, creature=replace(ruleset.creature, routines=(*ruleset.creature.routines, _noted)))
    return ruleset.fighting(FightParts(adjustments=((Routine, _split),), moves=(Move(_MOVE, "Attack"),)))


RULE = HouseRule(
    id="split-full-attack",
    name="Split full attack",
    topic="Combat",
    help="A standard action gives half of a full attack's attacks, and a move action gives the rest.",
    rulings=(
        "The standard action takes the odd attack, and the best ones: +11/+6/+1 splits into +11/+6 and +1.",
        "A charge and an attack of opportunity are still one attack.",
    ),
    credit=PLAYTEST,
    apply=_apply,
)
