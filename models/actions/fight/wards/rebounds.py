"""What comes back on an attacker: the flames of a fire shield, and a spell that is turned."""

from msgspec.structs import replace

from models.actions.fight.magic.onslaughts import befall, exposure_of, volleys_at
from models.actions.fight.magic.results import Rolls
from models.actions.fight.magic.spells import Casting, resolve_spell
from models.actions.fight.moments import Struck, Swinging
from models.actions.fight.play import Play
from models.actions.fight.wards.wards import wear_down
from models.campaign.combat import FightParts
from models.campaign.routine import Target
from models.campaign.table import Table
from models.content.strikes import is_targeted
from models.core.dice import Dice
from models.creature.wards import wards
from models.encounter.magic.arsenal import riders
from models.encounter.magic.onslaught import Onslaught
from models.encounter.swing import Swing
from models.encounter.vitality import is_out


def _retorts(table: Table, swing: Swing) -> list[Onslaught]:
    """SRD, "Fire Shield": a weapon with reach keeps its wielder clear, and spell resistance applies."""
    if swing.attack.kind != "melee" or "reach" in swing.attack.wielding.weapon.traits:
        return []
    return [
        special.onslaught if special.inborn else replace(special.onslaught, penetration=special.onslaught.level)
        for special in riders(table.sheet(swing.check.opponent), "struck")
    ]


def _warn(table: Table, swing: Swing) -> Swing:
    notes = [f"a hit draws {onslaught.name.lower()}" for onslaught in _retorts(table, swing)]
    return replace(swing, notes=(*swing.notes, *notes)) if notes else swing


def _retort(play: Play, struck: Struck) -> None:
    for onslaught in _retorts(play.table, struck.swing) if struck.toll else ():
        befall(Rolls(play, onslaught), exposure_of(play.table, onslaught, struck.swing.check.creature))


def _stop_when_felled(play: Play, swinging: Swinging) -> Swinging | None:
    swing = swinging.swing
    felled = is_out(play.sheet(swing.check.creature)) and _retorts(play.table, swing)
    return replace(swinging, called_off=True) if felled else None


def _turn_spell(play: Play, casting: Casting) -> Casting | None:
    """SRD, "Spell Turning". The caster's other targets are dealt with as usual."""
    spell, onslaught = casting.spell, casting.onslaught
    others = (target for target in casting.targets if target.creature != onslaught.user)
    warded = {target.creature for target in others if wards(play.sheet(target.creature), "spells")}
    if casting.handled or not warded or not is_targeted(spell) or spell.range.lower() == "touch":
        return None
    shares = zip(casting.targets, volleys_at(onslaught, casting.targets), strict=True)
    for target, volleys in shares:
        own = replace(onslaught, attack=replace(onslaught.attack, volleys=volleys))
        single = replace(casting, onslaught=own, targets=(Target(target.creature, target.on),))
        if target.creature in warded:
            _rebound(play, single)
        else:
            resolve_spell(play, single)
    return replace(casting, handled=True)


def _rebound(play: Play, casting: Casting) -> None:
    onslaught, target = casting.onslaught, casting.targets[0].creature
    turned = replace(casting, targets=(Target(onslaught.user),))
    if wards(play.sheet(onslaught.user), "spells"):
        _resonate(play, casting, turned)
        return
    found, level = wards(play.sheet(target), "spells"), onslaught.spell_level
    percent = 100 if level <= found[0][1] else 100 * found[0][1] // level
    part = "" if percent == 100 else f"{percent}% of "
    play.say(f"{play.name(target)} turns {part}{onslaught.name} back on {play.name(onslaught.user)}.", about=target)
    wear_down(play, found, level, hidden=True)
    if percent == 100:
        resolve_spell(play, turned)
    elif onslaught.attack.always.damage or onslaught.attack.failed.damage:
        rolls = Rolls(play, onslaught)
        for who, share in ((target, 100 - percent), (onslaught.user, percent)):
            befall(rolls, replace(exposure_of(play.table, onslaught, who, onslaught.volleys), percent=share))
    else:
        resolve_spell(play, turned if play.percent(percent) else casting)


def _resonate(play: Play, casting: Casting, turned: Casting) -> None:
    face = play.table.dice.randint(1, 100)
    if face <= 70:
        result = "the spell drains away"
    elif face <= 80:
        result = "the spell befalls them both"
    elif face <= 97:
        result = f"untick both turnings for {play.roll_dice(Dice(1, 4)).total} min."
    else:
        result = "both fall through a rift to another plane"
    play.say(f"Two spell turnings resonate, {face} on d%: {result.removesuffix('.')}.", about=casting.onslaught.user)
    if 70 < face <= 80:
        resolve_spell(play, casting)
        resolve_spell(play, turned)


PARTS = FightParts(
    adjustments=((Swing, _warn),), hooks=((Swinging, _stop_when_felled), (Struck, _retort), (Casting, _turn_spell))
)
