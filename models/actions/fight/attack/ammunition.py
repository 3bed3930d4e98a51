"""Using up what is shot or thrown. A creature that carries no ammunition at all is assumed to have enough."""

from models.actions.fight.moments import Struck
from models.actions.fight.play import Play
from models.actions.items import remove_item
from models.campaign.combat import FightParts
from models.creature.routine import shoots
from models.creature.sheet import Sheet
from models.creature.wielding import Wielding
from models.gear.inventory import Holding


def next_shot(sheet: Sheet, wielding: Wielding) -> Holding | None:
    """What this attack uses up: the ammunition named, a shuriken or a flask itself, or else ordinary ammunition."""
    own = wielding.arm.holding
    if wielding.kind != "ranged" or wielding.ammunition:
        return wielding.ammunition
    if own and (own.gear.ordinary.ammunition or "splash" in wielding.weapon.traits):
        return own
    fitting = (holding for holding in sheet.inventory if shoots(wielding, holding))
    return next((h for h in fitting if not (h.gear.masterwork or h.gear.enhancement or h.gear.material)), None)


def _use_up(play: Play, struck: Struck) -> None:
    attacker = struck.swing.check.creature
    shot = next_shot(struck.swing.attacker, struck.swing.attack.wielding)
    if shot and (left := play.sheet(attacker).inventory.by_id.get(shot.item.id)):
        count = min(left.item.count, struck.swing.missiles)
        play.do(remove_item(play.table, shot.item.id, count), quietly=True)
        if count == left.item.count:
            play.say(f"That was {play.name(attacker)}'s last {shot.name.lower()}.", about=attacker)


PARTS = FightParts(hooks=((Struck, _use_up),))
