"""What special weapons and feats do to an attack, beyond its numbers. Content asks for each by a tag."""

from msgspec.structs import replace

from models.actions.fight.moments import Hit, Struck
from models.actions.fight.once import has_used, use
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.table import Table
from models.creature.hands import takes_a_hand
from models.encounter.checks import without
from models.encounter.harm import tagged
from models.encounter.openings import CONCEALMENT, parts_from
from models.encounter.swing import Swing, weapon_tags
from models.encounter.vitality import can_act, is_out
from models.stats.modifier import BonusType

_DEFLECTION, _CLEAVE = "deflect arrows", "cleave"
_TOTAL_CONCEALMENT = 50


def _adjust(_: Table, swing: Swing) -> Swing:
    tags, ac = weapon_tags(swing.attacker, swing.attack), swing.check.dc
    assert ac
    if "ignores-armor" in tags:
        worn = [part for part in ac.parts if part.type in (BonusType.ARMOR, BonusType.SHIELD) and not part.force]
        ac = without(ac, worn, "the weapon passes through it")
        if swing.defender.has("has:unliving"):
            swing = replace(swing, misses=(*swing.misses, ("a weapon that harms only the living", 100)))
    if "ignores-miss-chance" in tags:
        swing = replace(swing, misses=tuple(miss for miss in swing.misses if miss[0] != CONCEALMENT))
    if swing.attack.kind == "ranged" and swing.attacker.has("has:ignores-cover"):
        ac = without(ac, parts_from(swing.defender, "cover", ac), "the shot is too precise")
        misses = (miss for miss in swing.misses if miss[0] != CONCEALMENT or miss[1] >= _TOTAL_CONCEALMENT)
        swing = replace(swing, misses=tuple(misses))
    sure = any(swing.attacker.has(f"vs:{foe}") for foe in tagged(tags, "confirms-against:"))
    return replace(swing, check=replace(swing.check, dc=ac), confirms=swing.confirms or sure)


def _deflect(play: Play, hit: Hit) -> Hit | None:
    """SRD, "Deflect Arrows": once a round, with a hand free, and not against a massive weapon or a natural one."""
    defender, wielding = hit.swing.defender, hit.swing.attack.wielding
    if hit.negated or wielding.kind != "ranged" or not defender.has("has:deflects-arrows") or wielding.arm.natural:
        return None
    hands = sum(1 + (h.item.use == "both hands") for h in defender.inventory.top if takes_a_hand(h))
    unready = defender.has("has:flat-footed") or defender.has("has:loses-dex") or not can_act(defender)
    if hands > 1 or unready or has_used(play.table, defender.creature.id, _DEFLECTION):
        return None
    use(play, defender.creature.id, _DEFLECTION)
    return replace(hit, negated=f"{defender.creature.name}'s deflection")


def _offer_cleave(play: Play, struck: Struck) -> None:
    swing, attacker = struck.swing, struck.swing.check.creature
    if not struck.toll:
        return
    dropped = swing.attack.kind == "melee" and not is_out(swing.defender) and is_out(play.sheet(swing.harm.target))
    if dropped and swing.attacker.has("has:cleave") and not has_used(play.table, attacker, _CLEAVE):
        if not swing.attacker.has("has:great-cleave"):
            use(play, attacker, _CLEAVE)
        play.say(f"{play.name(attacker)} may cleave, at {swing.check.bonus.total:+}.", about=attacker)


PARTS = FightParts(adjustments=((Swing, _adjust),), hooks=((Hit, _deflect), (Struck, _offer_cleave)))
