"""Death by one blow: massive damage and the coup de grace."""

from collections import Counter
from fractions import Fraction

from models.actions.fight.attack.strike import Strike, roll_damage, swings
from models.actions.fight.health.afflictions import slay
from models.actions.fight.health.wounds import hurt
from models.actions.fight.moments import Attacked, Hit, Struck, Wounded
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play, perform
from models.campaign.combat import FightParts
from models.campaign.fight import figure_in_fight
from models.campaign.table import Table
from models.core.errors import MusterError
from models.creature.creature import AttackRow
from models.creature.sheet import Sheet
from models.encounter.checks import Check, Outcome, stat_check
from models.encounter.harm import Toll, passing
from models.encounter.swing import Swing
from models.encounter.vitality import current_hit_points, is_dead

MASSIVE, MASSIVE_DC = 50, 15


def _minds_massive_damage(sheet: Sheet) -> bool:
    return not (is_dead(sheet) or sheet.has("has:immune:massive damage") or sheet.has("has:unliving"))


def _save_or_die(play: Play, creature_id: str, dc: int, cause: str) -> None:
    if not play.test(stat_check(play.sheet(creature_id), "save.fort", dc, (f"vs:{cause}",)), cause).success:
        slay(play, creature_id, cause)


class MassiveDamage(Deed, frozen=True):
    """Typed damage may be the sum of several attacks, so the GM is asked."""

    kind = "massive damage"
    creature: str
    amount: int

    def play(self, play: Play) -> str:
        name = play.name(self.creature)
        if play.agrees(f"Was {name}'s {self.amount} damage from one attack, and so massive?", self.creature):
            _save_or_die(play, self.creature, MASSIVE_DC, "massive damage")
        return f"{name}: massive damage"


def _after_wound(play: Play, wounded: Wounded) -> None:
    toll, target = wounded.toll, wounded.toll.harm.target
    if toll.lethal < MASSIVE or not _minds_massive_damage(play.sheet(target)):
        return
    if toll.harm.origin != "typed":
        _save_or_die(play, target, MASSIVE_DC, "massive damage")
    elif figure_in_fight(play.table.campaign, target):
        play.do(perform(play.table, MassiveDamage(creature=target, amount=toll.lethal)))
    else:
        play.say(f"If that was one attack, {play.name(target)} must make a DC {MASSIVE_DC} Fortitude save or die.")


class CoupDeGrace(Deed, frozen=True):
    """SRD, "Helpless Defenders". One that regenerates saves only against a blow that deals it lethal damage."""

    kind = "coup de grace"
    attacker: str
    target: str
    row: AttackRow | None = None

    def swing(self, table: Table) -> Swing:
        victim = table.sheet(self.target)
        if is_dead(victim) or not victim.has("has:helpless"):
            raise MusterError(f"{victim.creature.name} is {'dead already' if is_dead(victim) else 'not helpless'}")
        if victim.has("has:immune:critical hits"):
            raise MusterError(f"{victim.creature.name} is immune to critical hits, and so to a coup de grace")
        if not (found := swings(table, Strike(attacker=self.attacker, target=self.target, row=self.row))):
            raise MusterError(f"{table.creature(self.attacker).name} cannot attack")
        return found[0]

    def play(self, play: Play) -> str:
        swing = self.swing(play.table)
        label = f"{play.name(self.attacker)} strikes at helpless {play.name(self.target)}"
        play.say(f"{label}: a coup de grace with {swing.check.label}.", about=self.attacker)
        outcome = Outcome(swing.check, (10,), ruling=True)  # no die is rolled, so nothing follows from a natural 20
        blow = play.review(roll_damage(play, Hit(swing, outcome, critical=True)))
        toll = Toll(blow.harm, 0) if blow.negated else hurt(play, blow.harm)
        if toll.lethal and not toll.harm.at_one and not is_dead(play.sheet(self.target)):
            _save_or_die(play, self.target, 10 + toll.lethal, "a coup de grace")
        play.review(Attacked(self.attacker, self.target, (play.review(Struck(swing, outcome, toll, True)),)))
        return label

    def chance(self, table: Table) -> Fraction:
        """That it kills."""
        swing, victim = self.swing(table), table.sheet(self.target)
        fatal = current_hit_points(victim) - table.ruleset.combat.ends_at(victim)

        def save(dc: int, cause: str) -> Fraction:
            check: Check = adjusted(table, stat_check(victim, "save.fort", dc, (f"vs:{cause}",)))
            return check.chance()

        def lives(damage: int) -> Fraction:
            if not damage or damage >= fatal:
                return Fraction(not damage)
            massive = damage >= MASSIVE and _minds_massive_damage(victim)
            return save(10 + damage, "a coup de grace") * (save(MASSIVE_DC, "massive damage") if massive else 1)

        fortified, survival = Fraction(swing.fortification, 100), Fraction()
        for vital, share in ((True, 1 - fortified), (False, fortified)):
            ways = _lethal_damage(swing, vital)
            survival += share * sum(lives(damage) * number for damage, number in ways.items()) / ways.total()
        return 1 - survival


def _lethal_damage(swing: Swing, vital: bool) -> Counter[int]:
    """The ways in which a critical hit comes to each amount, after the target's defenses."""
    by_type = () if swing.harm.nonlethal else swing.damage_ways(True, vital)
    return passing((defense, ways) for defense, ways in by_type if not defense.regenerates)


PARTS = FightParts(hooks=((Wounded, _after_wound),))
