"""What attacking does to the attacker: a smite is spent, a charge leaves it open, and invisibility ends."""

from models.actions.effects import switch_effect
from models.actions.fight.conditions import impose
from models.actions.fight.moments import Attacked, Struck, Swinging
from models.actions.fight.play import Play
from models.actions.pools import spend
from models.campaign.combat import FightParts
from models.campaign.fight import Fight
from models.content.magic import Status
from models.core.clock import ROUND
from models.creature.pools import pool_key
from models.creature.sheet import Sheet
from models.creature.situation import Assumed


def _stances(sheet: Sheet) -> list[tuple[Assumed, Status]]:
    entries = ((assumed, sheet.library.lasting(assumed.entry)) for assumed in sheet.situation.assumed)
    return [(each, entry) for each, entry in entries if isinstance(entry, Status) and entry.category == "situation"]


def _spend(play: Play, swinging: Swinging) -> None:
    sheet = swinging.swing.attacker
    for _, status in _stances(sheet):
        if status.pool and not swinging.called_off:
            play.do(spend(play.table, sheet.creature.id, pool_key(status.pool), 1))


def _discharge(play: Play, struck: Struck) -> None:
    sheet = play.sheet(struck.swing.check.creature)
    for effect in sheet.effects:
        if effect.active and "ends-on-attack" in sheet.library.lasting(effect.entry).tags:
            play.do(switch_effect(play.table, effect.id, False))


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


PARTS = FightParts(hooks=((Swinging, _spend), (Struck, _discharge), (Attacked, _linger)))
