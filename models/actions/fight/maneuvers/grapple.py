"""Starting or joining a grapple, by choice or by improved grab."""

from fractions import Fraction

from msgspec.structs import replace

from models.actions.fight.attack.strike import rolled_damage
from models.actions.fight.fields import TARGET
from models.actions.fight.health.wounds import hurt
from models.actions.fight.maneuvers.attempt import Attempt, Opposed, check_subject, decide, final
from models.actions.fight.maneuvers.contests import Verdict, plus
from models.actions.fight.maneuvers.footing import Hold, hold_between, holds_of, is_grappling, is_standing, pinners_of
from models.actions.fight.maneuvers.holds import ONE_LIMB, change_holds, grapple_check
from models.actions.fight.maneuvers.maneuver import FLANKING, WHICH_ATTACK, move
from models.actions.fight.maneuvers.weapons import FIST, swing_with, touch_with
from models.actions.fight.moments import Attacked, GrappleWon, Struck
from models.actions.fight.play import NO, Play
from models.campaign.combat import FightParts
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.attack_table import row_of
from models.creature.sheet import Sheet
from models.encounter.harm import tagged
from models.encounter.swing import Swing
from models.encounter.vitality import can_act
from models.stats.size import Size

_MOST_GRAPPLERS = 4


class Grapple(Opposed, frozen=True, kw_only=True):
    kind = "grapple"
    in_contact: bool = False  # the two are at grips already, so that only the opposed check is left

    def plan(self, table: Table) -> Attempt:
        actor, target = table.sheet(self.actor), table.sheet(self.target)
        check_subject(actor, target, "grappling")
        if hold_between(table, self.actor, self.target):
            raise MusterError(f"{actor.creature.name} is grappling {target.creature.name} already")
        if not _has_room(table, actor, target):
            raise MusterError(f"no more can grapple {target.creature.name} at once")
        joins = self.in_contact or is_grappling(table, self.target)
        return Attempt(
            name="grapple",
            own=self.later(grapple_check(table, self.actor, self.target)),
            against=(grapple_check(table, self.target, self.actor),),
            provokes=not joins and not actor.has("has:improved-grapple"),
            foiled_by="damage",
            touch=None if joins else touch_with(table, self.actor, self.target),
        )

    def win(self, play: Play, verdict: Verdict) -> str:
        change_holds(play, new=[Hold(self.actor, self.target)])
        label = self.told(play, f"{play.name(self.actor)} grapples {play.name(self.target)}")
        hurt(play, rolled_damage(play, swing_with(play.table, self.actor, self.target, FIST)))
        play.review(GrappleWon(self.actor, self.target))
        return label


def _has_room(table: Table, newcomer: Sheet, target: Sheet) -> bool:
    """SRD, "Multiple Grapplers": four at most, the smaller counting half and the larger double or quadruple."""
    target_id = target.creature.id
    grapplers = [newcomer, *(table.sheet(hold.holder) for hold in holds_of(table, target_id) if hold.held == target_id)]
    shares = (Fraction(2) ** min(max(each.size.steps - target.size.steps, -1), 2) for each in grapplers)
    return sum(shares) <= _MOST_GRAPPLERS


def _largest_grabbed(sheet: Sheet) -> int:
    """SRD, "Improved Grab": one size smaller than itself, unless its entry says otherwise."""
    named = (size.steps for size in Size if sheet.has(f"has:grabs-up-to:{size}"))
    larger = (sheet.size.steps + int(more) for more in tagged(sheet.tags, "has:grabs-larger:") if more.isdecimal())
    return max([*named, *larger], default=sheet.whole_size.steps - 1)


def _offer_grab(play: Play, swing: Swing) -> None:
    table, holder, held = play.table, swing.check.creature, swing.check.opponent
    sheet, target = table.sheet(holder), table.sheet(held)
    if not can_act(sheet) or not is_standing(table, held) or hold_between(table, holder, held):
        return
    immune = target.has("has:immune:grappling") or target.has("has:insubstantial")
    if immune or target.size.steps > _largest_grabbed(sheet) or not _has_room(table, sheet, target):
        return
    whole = Attempt(name="grab", own=grapple_check(table, holder, held), against=(grapple_check(table, held, holder),))
    limb = replace(whole, own=plus(whole.own, "Holding with one limb", ONE_LIMB))
    whole, limb = final(table, whole), final(table, limb)
    ways = {f"Grapple ({percent(whole.chance)})": whole}
    if limb.chance:
        ways[f"Hold with the {swing.attack.name.lower()} alone ({percent(limb.chance)})"] = limb
    answer = play.ask(f"Does {sheet.creature.name} grab {target.creature.name}?", (*ways, NO), holder)
    if answer not in ways:
        return
    if not decide(play, ways[answer]).won:
        play.say(f"{sheet.creature.name} fails to get a hold.", about=holder)
        return
    change_holds(play, new=[Hold(holder, held, grab=row_of(swing.attack), limb=ways[answer] is limb)])
    play.say(f"{sheet.creature.name} grabs {target.creature.name}.", about=holder)
    play.review(GrappleWon(holder, held))


def _grabs(struck: Struck) -> bool:
    swing = struck.swing
    return struck.toll is not None and swing.attacker.has(f"has:improved-grab:{swing.attack.wielding.arm.id}")


def _after_one_hit(play: Play, struck: Struck) -> None:
    if _grabs(struck) and not struck.swing.attacker.has("has:grabs-with-two"):
        _offer_grab(play, struck.swing)


def _after_two_hits(play: Play, attacked: Attacked) -> None:
    hits = list(filter(_grabs, attacked.struck))
    if not hits or not hits[0].swing.attacker.has("has:grabs-with-two"):
        return
    earlier = sum(row.arm == hits[0].swing.attack.wielding.arm.key for row in attacked.earlier)
    if earlier < 2 <= earlier + len(hits):
        _offer_grab(play, hits[0].swing)


PARTS = FightParts(
    hooks=((Struck, _after_one_hit), (Attacked, _after_two_hits)),
    moves=(
        move(
            Grapple,
            "Grapple",
            "In place of an attack, grab and hold a foe, or join a grapple. A hold deals unarmed damage.",
            TARGET,
            WHICH_ATTACK,
            FLANKING,
            key="G",
            when=lambda table, actor: not pinners_of(table, actor) and not is_grappling(table, actor),
        ),
    ),
)
