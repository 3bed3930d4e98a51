"""Attacks of opportunity: who can make one, offering it, and counting them by the round."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swing_at, swings
from models.actions.fight.heads.count import heads_of
from models.actions.fight.maneuvers.footing import footing, is_grappling, is_standing, times_used, use
from models.actions.fight.maneuvers.weapons import at_hand, is_unarmed, single_row
from models.actions.fight.moments import Attacked, Struck, Swinging
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.words import percent
from models.creature.situation import Situation
from models.encounter.openings import is_unseen
from models.encounter.records import Figure
from models.encounter.swing import Swing
from models.encounter.vitality import can_act

OPPORTUNITY = "attack of opportunity"
_THREATEN_NOTHING = ("has:grappling", "when:total defense", "has:move-only", "has:flees", "has:swarm")
_MOVING = Situation(("vs:attacks of opportunity for moving",))


def opportunities_left(table: Table, creature: str) -> int:
    """SRD, "Attacks of Opportunity": one a round, and none while flat-footed, grappling or in total defense."""
    sheet = table.sheet(creature)
    unready = sheet.has("has:flat-footed") and not sheet.has("has:combat-reflexes")
    if unready or not can_act(sheet) or any(map(sheet.has, _THREATEN_NOTHING)):
        return 0
    most = max(1, sheet.stat("special.attacks_of_opportunity").total)
    if heads := heads_of(table, creature):  # SRD, "Hydra": Combat Reflexes lets it use them all
        most = heads.living if sheet.has("has:combat-reflexes") else min(most, heads.living)
    return max(0, most - times_used(table, creature, OPPORTUNITY))


def opening(table: Table, attacker: str, provoker: str, moving: bool = False) -> Swing | None:
    """The attack of opportunity that one could make on the other. An unarmed creature threatens nothing."""
    sheet = table.sheet(attacker)
    if not opportunities_left(table, attacker) or is_unseen(table.sheet(provoker), sheet):
        return None
    for attack in at_hand(sheet).values():
        armed = not is_unarmed(attack) or sheet.has("has:lethal-unarmed")
        if armed and "threatens-nothing" not in attack.wielding.weapon.traits:
            cover = _MOVING if moving else Situation()
            strike = Strike(attacker=attacker, target=provoker, row=single_row(attack), cover=cover, opportunity=True)
            return next(iter(swings(table, strike)), None)
    return None


def provoke(play: Play, provoker: str, attacker: str, moving: bool = False) -> Struck | None:
    """Offer the attack, if it can be made. None if it is not made."""
    swing = opening(play.table, attacker, provoker, moving) if is_standing(play.table, provoker) else None
    if not swing:
        return None
    odds = f"{swing.check.label} {swing.check.bonus.total:+}, {percent(swing.hit_chance)} to hit"
    question = f"Does {play.name(attacker)} make an attack of opportunity on {play.name(provoker)}? {odds}."
    if not play.agrees(question, attacker, usually=True):
        return None
    play.say(f"{play.name(provoker)} provokes {play.name(attacker)}.", about=attacker)
    if struck := swing_at(play, swing):
        play.review(Attacked(attacker, provoker, (struck,)))
    return struck


def engaged(table: Table, creature: str) -> Iterator[str]:
    """The foes that are taken to threaten it, as there is no map: those in melee with it when either last attacked."""
    fight = Fight.running(table.campaign)
    if not fight or not (own := fight.figure_of(creature)):
        return
    for figure in fight.order:
        if figure.creature and not fight.are_allies(own, figure) and (_fights(own, figure) or _fights(figure, own)):
            yield figure.creature


def _fights(figure: Figure, foe: Figure) -> bool:
    return figure.target == foe.id and (figure.row is None or figure.row.kind == "melee")


def provoke_all(play: Play, provoker: str) -> bool:
    """Whether it is still able to go on afterwards."""
    was_grappling = is_grappling(play.table, provoker)
    for foe in list(engaged(play.table, provoker)):
        provoke(play, provoker, foe)
    return can_act(play.sheet(provoker)) and is_grappling(play.table, provoker) <= was_grappling


def wounding_chance(swing: Swing) -> Fraction:
    """That it hits, and some of its damage gets through."""
    return sum((chance * (1 - _harmless(swing, crit, vital)) for chance, crit, vital in swing.hits()), Fraction())


def _harmless(swing: Swing, critical: bool, vital: bool) -> Fraction:
    chance = Fraction(1)
    for defense, ways in swing.damage_ways(critical, vital):
        chance *= Fraction(sum(n for total, n in ways.items() if defense.passes(total) <= 0), ways.total())
    return chance


def _unarmed_attack(play: Play, swinging: Swinging) -> Swinging | None:
    """SRD, "Unarmed Attacks": one provokes an armed target. A grapple or a trip has provoked already."""
    swing, attacker = swinging.swing, swinging.swing.check.creature
    if swinging.called_off or not is_unarmed(swing.attack) or swing.attacker.has("has:lethal-unarmed"):
        return None
    if swing.opportunity or any(map(swing.attacker.has, ("for:touching", "for:sunder", "has:grappling"))):
        return None
    struck = provoke(play, attacker, swing.check.opponent)
    return replace(swinging, called_off=not can_act(play.sheet(attacker))) if struck else None


def _count(play: Play, swinging: Swinging) -> None:
    if swinging.swing.opportunity and not swinging.called_off:
        use(play, swinging.swing.check.creature, OPPORTUNITY)


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    if figure.creature and footing(table, figure.creature).used and times_used(table, figure.creature, OPPORTUNITY):
        yield f"opportunities left: {opportunities_left(table, figure.creature)}"


PARTS = FightParts(hooks=((Swinging, _unarmed_attack), (Swinging, _count)), badges=(_badges,))
