"""Being in a grapple: its conditions, its checks, and what it does to attacks."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from models.actions.fight.attack.strike import Routine, Strike
from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.maneuvers.contests import plus
from models.actions.fight.maneuvers.footing import (
    Hold,
    all_holds,
    footing,
    hold_between,
    holds_of,
    is_grappling,
    is_pinning,
    keep,
    pinners_of,
    stored_holds,
)
from models.actions.fight.maneuvers.weapons import is_rake, is_unarmed
from models.actions.fight.moments import StateChanged, Swinging, TurnBegins, TurnEnds, Wounded
from models.actions.fight.once import has_used, use
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.table import Table
from models.creature.creature import Creature, Grip
from models.creature.situation import Situation, larger_foe
from models.encounter.checks import Check, stat_check
from models.encounter.records import Figure
from models.encounter.swing import Swing

GRAPPLING, PINNED = "grappling", "pinned"
ONE_LIMB = -20
_CRAMPED = -4
_AT_GRIPS = "began at grips with "


def grapple_check(table: Table, creature: str, opponent: str) -> Check:
    sheet, hold = table.sheet(creature), hold_between(table, creature, opponent)
    larger = table.sheet(opponent).size.steps - sheet.size.steps
    check = stat_check(sheet, "grapple", tags=(larger_foe(larger),) if larger > 0 else (), opponent=opponent)
    return plus(check, "Holding with one limb", ONE_LIMB * bool(hold and hold.limb and hold.holder == creature))


def change_holds(play: Play, gone: Iterable[Hold] = (), new: Iterable[Hold] = ()) -> None:
    """Store them, and give all concerned the conditions that follow."""
    gone, new = list(gone), list(new)
    for holder in dict.fromkeys(hold.holder for hold in gone + new):
        kept = (hold for hold in footing(play.table, holder).holds if hold not in gone)
        keep(play, holder, holds=(*kept, *(hold for hold in new if hold.holder == holder)))
    stored = stored_holds(play.table)
    for creature in dict.fromkeys(each for hold in gone + new for each in (hold.holder, hold.held)):
        if not play.table.campaign.find(Creature, creature):
            continue
        own = [hold for hold in stored if creature in (hold.holder, hold.held)]
        grappling = any(not hold.limb or hold.held == creature for hold in own)
        pinned = any(hold.pinner not in ("", creature) for hold in own)
        for condition, has_it in ((GRAPPLING, grappling), (PINNED, pinned)):
            (impose if has_it else lift)(play, creature, condition)


def end_lapsed(play: Play, _: object = None) -> None:
    if stored := stored_holds(play.table):
        lasting = all_holds(play.table)
        change_holds(play, [hold for hold in stored if hold not in lasting])


def _turn_begins(play: Play, begun: TurnBegins) -> None:
    """SRD, "Pin Your Opponent": a pin lasts 1 round."""
    end_lapsed(play)
    creature = begun.figure.creature or ""
    for hold in holds_of(play.table, creature):
        if is_grappling(play.table, creature):
            use(play, creature, _AT_GRIPS + hold.other(creature))
        if hold.pinner == creature:
            change_holds(play, [hold], [replace(hold, pinner="")])
            play.say(f"{play.name(creature)}'s pin on {play.name(hold.other(creature))} runs out.", about=creature)


def began_at_grips(table: Table, creature: str, foe: str) -> bool:
    """Whether it is grappling this foe, and was so as its turn began."""
    return has_used(table, creature, _AT_GRIPS + foe) and hold_between(table, creature, foe) is not None


def _between_grapplers(table: Table, strike: Strike) -> Strike:
    """The conditions ask about these tags: Dex is kept against a grappler, and a pin is no help to the pinner."""
    if not (hold := hold_between(table, strike.attacker, strike.target)):
        return strike
    tags = ("vs:its grappler", *(["vs:its pinner"] if hold.pinner == strike.attacker else []))
    return replace(strike, cover=strike.cover + Situation(tags))


def _one_weapon(table: Table, routine: Routine) -> Routine:
    """SRD, "If You're Grappling" and "Rake": no second weapon, and one natural one. A routine that grabs goes on."""
    strike = routine.strike
    if not is_grappling(table, strike.attacker):
        return routine
    kept = tuple(swing for swing in routine.swings if swing.attack.wielding.grip is not Grip.OFF_HAND)
    if began_at_grips(table, strike.attacker, strike.target):
        natural = [swing for swing in kept if swing.attack.wielding.arm.natural and not is_rake(swing.attack)]
        kept = tuple(swing for swing in kept if all(swing is not other for other in natural[1:]))
    return replace(routine, swings=kept or routine.swings)


def _cramped(table: Table, swing: Swing) -> Swing:
    if is_rake(swing.attack) or not is_grappling(table, swing.check.creature):
        return swing
    return replace(swing, check=plus(swing.check, "Grappling", _CRAMPED))


def _why_barred(table: Table, swing: Swing) -> str:
    attacker, attack = swing.check.creature, swing.attack
    holding = attack.wielding.arm.holding
    if pinners_of(table, attacker):
        return "is pinned, and cannot attack"
    if not hold_between(table, attacker, swing.check.opponent):
        return "is grappling, and can attack only those in the grapple"
    if attack.kind != "melee" or attack.wielding.effort != "light":
        return "is grappling, and can attack only with a light weapon, a natural one or none"
    own = holding and holding.item.id in table.sheet(attacker).inventory.by_id
    if own and not is_unarmed(attack) and is_pinning(table, attacker):
        return "is pinning, and cannot use a weapon"
    return ""


def _bar(play: Play, swinging: Swinging) -> Swinging | None:
    attacker = swinging.swing.check.creature
    if swinging.called_off or not is_grappling(play.table, attacker):
        return None
    if reason := _why_barred(play.table, swinging.swing):
        play.say(f"{play.name(attacker)} {reason}.", about=attacker)
    return replace(swinging, called_off=bool(reason))


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    creature = figure.creature or ""
    for hold in holds_of(table, creature):
        if hold.pinner:
            verb = "pins" if hold.pinner == creature else "pinned by"
        else:
            verb = "holds" if hold.holder == creature else "held by"
        yield f"{verb} {table.creature(hold.other(creature)).name}"


PARTS = FightParts(
    adjustments=((Strike, _between_grapplers), (Routine, _one_weapon), (Swing, _cramped)),
    hooks=(
        (Swinging, _bar),
        (Wounded, end_lapsed),
        (StateChanged, end_lapsed),
        (TurnBegins, _turn_begins),
        (TurnEnds, end_lapsed),
    ),
    badges=(_badges,),
)
