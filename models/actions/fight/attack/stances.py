"""What attacking does to the attacker: a smite is spent, a charge leaves it open, and it comes into view."""

from msgspec.structs import replace

from models.actions.effects import switch_effect
from models.actions.fight.health.conditions import impose
from models.actions.fight.moments import Assailed, Attacked, Struck, Swinging
from models.actions.fight.once import has_used, use
from models.actions.fight.play import Play
from models.actions.pools import spend
from models.campaign.combat import FightParts
from models.campaign.fight import Fight, figure_in_fight
from models.content.magic import Status
from models.core.clock import ROUND
from models.core.errors import MusterError
from models.creature.pools import pool_key
from models.creature.sheet import Sheet
from models.creature.situation import Assumed


def _stances(sheet: Sheet) -> list[tuple[Assumed, Status]]:
    entries = ((assumed, sheet.library.lasting(assumed.entry)) for assumed in sheet.situation.assumed)
    return [(each, entry) for each, entry in entries if isinstance(entry, Status) and entry.category == "situation"]


def _spend(play: Play, swinging: Swinging) -> None:
    sheet, arm = swinging.swing.attacker, swinging.swing.attack.wielding.arm
    for _, status in _stances(sheet):
        if any(each.weapons and arm.id not in each.weapons for each in status.special_attacks):
            raise MusterError(f"{status.name.lower()} does not go with {arm.name}")
        if "once-a-round" in status.tags and not swinging.called_off:
            if has_used(play.table, sheet.creature.id, status.id):
                raise MusterError(f"{sheet.creature.name} has used {status.name.lower()} in this round already")
            use(play, sheet.creature.id, status.id)
        if status.pool and not swinging.called_off:
            play.do(spend(play.table, sheet.creature.id, pool_key(status.pool), 1))


def _after_swing(play: Play, struck: Struck) -> None:
    play.review(Assailed(struck.swing.check.creature, struck.swing.check.opponent, aimed=True))


def _discharge(play: Play, assailed: Assailed) -> None:
    """Any attack ends invisibility, but only an attack roll uses up true strike."""
    sheet = play.sheet(assailed.attacker)
    for effect in sheet.effects:
        tags = sheet.library.lasting(effect.entry).tags
        if effect.active and "ends-on-attack" in tags and (assailed.aimed or "one-attack" not in tags):
            play.do(switch_effect(play.table, effect.id, False))


def _reveal(play: Play, assailed: Assailed) -> None:
    """One that is invisible still, or whose target the players do not see either, stays hidden."""
    ours, theirs = (figure_in_fight(play.table.campaign, each) for each in (assailed.attacker, assailed.target))
    if ours and ours.hidden and theirs and not theirs.hidden and not play.sheet(assailed.attacker).has("has:invisible"):
        play.put(replace(ours, hidden=False))
        play.say(f"{play.name(assailed.attacker)} is revealed.")


def _linger(play: Play, attacked: Attacked) -> None:
    """What was chosen for the turn's attacks holds until the next turn."""
    fight = Fight.running(play.table.campaign)
    if not (attacked.struck and fight and fight.acting and fight.acting.creature == attacked.attacker):
        return
    for assumed, status in _stances(attacked.struck[0].swing.attacker):
        if "lingers" in status.tags:
            impose(play, attacked.attacker, status.id, ROUND, assumed.level)
        elif status.followed_by:
            impose(play, attacked.attacker, status.followed_by, ROUND)


PARTS = FightParts(
    hooks=((Swinging, _spend), (Struck, _after_swing), (Assailed, _discharge), (Assailed, _reveal), (Attacked, _linger))
)
