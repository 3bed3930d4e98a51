"""What the traits of a weapon do in a fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.ammunition import next_shot
from models.actions.fight.maneuvers.attempt import Attempt
from models.actions.fight.maneuvers.disarm import is_fixed
from models.actions.fight.maneuvers.footing import footing, keep
from models.actions.fight.maneuvers.hands import drop, held, take
from models.actions.fight.maneuvers.maneuver import HANDS, Maneuver, choice, move
from models.actions.fight.moments import Hit, Struck, Swinging
from models.actions.fight.play import Play
from models.actions.items import remove_item
from models.campaign.combat import FightParts
from models.campaign.desk import Option
from models.campaign.table import Table
from models.content.items import Weapon
from models.core.words import counted
from models.creature.sheet import Sheet
from models.creature.wielding import Wielding
from models.encounter.records import Figure
from models.houserules.weapons.traits import AMMO, BASKET_HILT, DISARMING, RELOAD, TRIPPING, Trait, build_of

_FLIES = 20  # feet
_DIRECTIONS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_DAMAGE = "Extra damage"
_UNLOADED = "unloaded:"  # and an arm: the standard actions that reloading it still takes


def _rank(weapon: Weapon | None, trait: Trait) -> int:
    build = build_of(weapon)
    return (build.pays(trait) if trait.kind == "drawback" else build.rank(trait)) if build else 0


def _edge(table: Table, attempt: Attempt) -> Attempt:
    own = attempt.own
    if attempt.name == "trip" and _rank(attempt.weapon, TRIPPING):
        own = replace(own, advantage=(*own.advantage, TRIPPING.name))
    if attempt.name == "disarm" and _rank(attempt.aimed_at, BASKET_HILT):
        own = replace(own, disadvantage=(*own.disadvantage, BASKET_HILT.name))
    return replace(attempt, own=own)


def _disarm_instead(play: Play, hit: Hit) -> Hit | None:
    attack, attacker, target = hit.swing.attack, hit.swing.check.creature, hit.swing.check.opponent
    if hit.negated or not hit.critical or not _rank(attack.wielding.weapon, DISARMING):
        return None
    weapons = [h for h in held(play.sheet(target)) if h.gear.weapon and not h.gear.armor and not is_fixed(h)]
    ways = {f"Send {holding.name} flying": (holding, False) for holding in weapons}
    ways |= {f"Catch {holding.name}": (holding, True) for holding in weapons if attack.kind == "melee"}
    question = f"A critical hit. Does {play.name(attacker)} disarm {play.name(target)} in place of the extra damage?"
    if not ways or (answer := play.ask(question, (_DAMAGE, *ways), attacker)) == _DAMAGE:
        return None
    holding, caught = ways[answer]
    if caught:
        take(play, attacker, holding.item.id)
        play.say(f"{play.name(attacker)} catches {holding.name}.", about=attacker)
    else:
        drop(play, holding.item.id)
        direction = _DIRECTIONS[play.table.dice.randint(1, len(_DIRECTIONS)) - 1]
        play.say(f"{holding.name} flies {_FLIES} ft to the {direction}.", about=attacker)
    return replace(hit, critical=False)


def reload_rank(sheet: Sheet, wielding: Wielding) -> int:
    return max(0, _rank(wielding.weapon, RELOAD) - sheet.has(f"has:quick-reload:{wielding.arm.id}"))


def _unloaded(table: Table, sheet: Sheet) -> dict[str, int]:
    tallies = footing(table, sheet.creature.id).tallies
    return {arm: left for arm in sheet.arms if (left := tallies.get(_UNLOADED + arm))} if tallies else {}


def _set_unloaded(play: Play, creature: str, arm: str, actions: int) -> None:
    keep(play, creature, tallies=footing(play.table, creature).tallies | {_UNLOADED + arm: actions})


def _ready_to_shoot(play: Play, swinging: Swinging) -> Swinging | None:
    """A reload that takes a move action fits in the same turn as the shot, and so is done unasked."""
    sheet, wielding = play.sheet(swinging.swing.check.creature), swinging.swing.attack.wielding
    creature, arm = sheet.creature, wielding.arm
    if swinging.called_off or wielding.kind != "ranged":
        return None
    needs_shot = _rank(wielding.weapon, AMMO) and not wielding.thrown and not creature.stock
    if needs_shot and not next_shot(sheet, wielding):
        play.say(f"{creature.name} has no ammunition for {arm.name}.", about=creature.id)
        return replace(swinging, called_off=True)
    if arm.key not in _unloaded(play.table, sheet):
        return None
    if reload_rank(sheet, wielding) > 1:
        play.say(f"{creature.name} must reload {arm.name} first.", about=creature.id)
        return replace(swinging, called_off=True)
    play.say(f"{creature.name} reloads {arm.name}, as a move action.", about=creature.id)
    return None


def _after_the_shot(play: Play, struck: Struck) -> None:
    sheet, wielding = play.sheet(struck.swing.check.creature), struck.swing.attack.wielding
    if wielding.kind != "ranged" or wielding.arm.key not in sheet.inventory.by_id:
        return
    if rank := reload_rank(sheet, wielding):
        _set_unloaded(play, sheet.creature.id, wielding.arm.key, max(1, rank - 1))
    if wielding.thrown and _rank(wielding.weapon, AMMO) and not (next_shot(sheet, wielding) or sheet.creature.stock):
        play.do(remove_item(play.table, wielding.arm.key, 1), quietly=True)


class Reload(Maneuver, frozen=True, kw_only=True):
    kind = "reload"
    weapon: str

    def play(self, play: Play) -> str:
        sheet = play.sheet(self.actor)
        left = max(0, _unloaded(play.table, sheet).get(self.weapon, 0) - 1)
        _set_unloaded(play, self.actor, self.weapon, left)
        verb = "begins to reload" if left else "reloads"
        return self.told(play, f"{sheet.creature.name} {verb} {sheet.arms[self.weapon].name}")


def _to_reload(table: Table, sheet: Sheet) -> list[Option]:
    return [Option(arm, sheet.arms[arm].name) for arm in _unloaded(table, sheet)]


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    for left in _unloaded(table, table.sheet(figure.creature)).values() if figure.creature else ():
        yield f"{counted(left, 'action')} to reload"


PARTS = FightParts(
    adjustments=((Attempt, _edge),),
    hooks=((Hit, _disarm_instead), (Swinging, _ready_to_shoot), (Struck, _after_the_shot)),
    badges=(_badges,),
    moves=(
        move(
            Reload,
            "Reload",
            "Spend an action on a weapon that has Slow Reload.",
            choice("weapon", "Weapon", _to_reload, "it has nothing to reload"),
            group=HANDS,
            when=lambda table, actor: _to_reload(table, table.sheet(actor)),
            at_once=True,
        ),
    ),
)
