"""Using a special attack, by choice or as it comes with a hit; and an area effect, a poison or a disease by itself."""

from msgspec.structs import replace

from models.actions.fight.magic.onslaughts import assail, befall, exposure_of, unleash
from models.actions.fight.magic.results import Rolls
from models.actions.fight.moments import Attacked, GrappleWon, Moment, Struck
from models.actions.fight.play import Deed, Play
from models.actions.items import remove_item
from models.actions.pools import spend
from models.campaign.combat import FightParts
from models.campaign.routine import Target
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import listed
from models.creature.routine import wield
from models.encounter.checks import NO_THREAT
from models.encounter.harm import ENERGIES
from models.encounter.magic.arsenal import Special, riders
from models.encounter.magic.onslaught import Onslaught
from models.encounter.swing import Swing
from models.encounter.vitality import is_dead


class Unleashing(Moment, frozen=True):
    """A special attack or an area effect is paid for and logged. A hook may resolve it in its own way."""

    onslaught: Onslaught
    targets: tuple[Target, ...]
    handled: bool = False


class Unleash(Deed, frozen=True):
    kind = "unleash"
    onslaught: Onslaught
    targets: tuple[Target, ...] = ()
    pool: str = ""  # the key of the one that it spends a use of
    item: str = ""  # that it uses up

    @classmethod
    def of(cls, special: Special, targets: tuple[Target, ...]) -> "Unleash":
        pool = special.pool.key if special.pool else ""
        return cls(onslaught=special.onslaught, targets=targets, pool=pool, item=special.item)

    def play(self, play: Play) -> str:
        onslaught, user = self.onslaught, self.onslaught.user
        if self.pool:
            play.do(spend(play.table, user, self.pool, 1), quietly=True)
        if self.item:
            play.do(remove_item(play.table, self.item, 1), quietly=True)
        label = f"{play.name(user)} uses {onslaught.name}" if user else onslaught.name
        names = listed(play.name(target.creature) for target in self.targets)
        play.say(label + (f" on {names}." if names else "."), about=user)
        if not play.review(Unleashing(onslaught, self.targets)).handled:
            if not (self.targets or self.pool or self.item):
                raise MusterError("tick at least one target")
            unleash(play, onslaught, self.targets)
        assail(play, onslaught, self.targets)
        return label


def ride(play: Play, special: Special, target: str, critical: bool = False) -> None:
    """SRD, "Ability Score Loss" and "Energy Drain": a critical hit doubles a creature's own, but not its poison."""
    onslaught = special.onslaught
    attack = replace(onslaught.attack, touch="")
    onslaught, target = replace(onslaught, attack=attack), onslaught.user if attack.on_user else target
    found = exposure_of(play.table, onslaught, target)
    if is_dead(found.sheet) or (found.barred and not found.barred.startswith("immune")):
        return
    if special.pool:
        play.do(spend(play.table, onslaught.user, special.pool.key, 1), quietly=True)
    if not found.barred and not found.save:
        play.say(f"{onslaught.name} befalls {play.name(target)}.", about=target)
    befall(Rolls(play, onslaught), found, critical and special.inborn and not attack.later)


def _with_blow(special: Special, struck: Struck) -> Special:
    return replace(special, onslaught=replace(special.onslaught, counts_as=tuple(sorted(struck.swing.harm.counts_as))))


def _gets_through(struck: Struck, special: Special) -> bool:
    """SRD, "Damage Reduction": a blow that it stops whole carries nothing, save a touch, energy or an energy drain."""
    attack, toll = special.onslaught.attack, struck.toll
    if toll and (toll.amount or not toll.harm.amount or struck.swing.attack.touch or attack.on_user):
        return True
    results = (attack.always, attack.failed)
    return any(result.negative_levels or any(roll.type in ENERGIES for roll in result.damage) for result in results)


def _on_hit(play: Play, struck: Struck) -> None:
    if not struck.toll:
        return
    swing, critical = struck.swing, struck.toll.harm.critical
    triggers = (
        "hit",
        *["critical"] * struck.critical,
        *["natural 20"] * (struck.critical and struck.outcome.natural == 20),
    )
    for trigger in triggers:
        attacker = play.sheet(swing.check.creature).under(swing.attacker.situation)  # with what it declared
        for special in riders(attacker, trigger, swing.attack.wielding):
            if _gets_through(struck, special):
                ride(play, _with_blow(special, struck), swing.check.opponent, critical)


def _on_two_hits(play: Play, attacked: Attacked) -> None:
    sheet = play.sheet(attacked.attacker)
    earlier = filter(None, (wield(sheet, row) for row in attacked.earlier))
    names = [special.onslaught.name for wielding in earlier for special in riders(sheet, "two hits", wielding)]
    for struck in (struck for struck in attacked.struck if struck.toll):
        for special in riders(sheet, "two hits", struck.swing.attack.wielding):
            names.append(special.onslaught.name)
            if names.count(special.onslaught.name) == 2:
                ride(play, _with_blow(special, struck), attacked.target)


def _on_grapple(play: Play, won: GrappleWon) -> None:
    for special in riders(play.sheet(won.winner), "grapple"):
        ride(play, special, won.loser)


def _keep_threat(table: Table, swing: Swing) -> Swing:
    """A mace of smiting threatens a construct, though that has no vitals."""
    wielding = swing.attack.wielding
    on_a_critical = (riders(swing.attacker, trigger, wielding) for trigger in ("critical", "natural 20"))
    if swing.threat >= NO_THREAT and any(on_a_critical):
        return replace(swing, threat=swing.attack.threat)
    return swing


PARTS = FightParts(
    adjustments=((Swing, _keep_threat),), hooks=((Struck, _on_hit), (Attacked, _on_two_hits), (GrappleWon, _on_grapple))
)
