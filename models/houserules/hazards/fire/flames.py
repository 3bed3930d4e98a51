"""What flames do to a creature: the attack, catching fire, and gear that burns."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.breakage import damage_item
from models.actions.fight.health.conditions import effects_of, impose, lift
from models.actions.fight.health.wounds import hurt
from models.actions.fight.play import Play
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.dice import Dice
from models.creature.sheet import Sheet
from models.creature.situation import Situation
from models.encounter.checks import Check, stat_check
from models.encounter.harm import Harm, Portion, Toll
from models.encounter.vitality import is_dead
from models.gear.inventory import Holding
from models.gear.item import Item
from models.houserules.hazards.fire.construct import FLAME
from models.houserules.hazards.fire.site import Ordeal
from models.stats.breakdown import Breakdown

BURNING = "burning"
CATCH_DC = 15
_PROVOKED = ("vs:attacks of opportunity", "vs:attacks of opportunity for moving")


def ordeal_of(table: Table, who: str) -> Ordeal:
    return Ordeal.undergone(table.campaign, Fight.now(table.campaign).encounter.id, who)


def keep_ordeal(play: Play, who: str, ordeal: Ordeal) -> None:
    if ordeal != ordeal_of(play.table, who):
        play.put(ordeal.record(play.table.campaign))


def suffer(play: Play, who: str, dice: Dice, cause: str, kind: str = "fire", nonlethal: bool = False) -> Toll:
    roll = play.roll_dice(dice)
    play.say(f"{cause}, on {play.name(who)}: {roll}.", about=who)
    return hurt(play, Harm(target=who, portions=(Portion(roll.total, kind),), origin="hazard", nonlethal=nonlethal))


def attack_check(table: Table, name: str, bonus: Breakdown, who: str, provoked: bool = False) -> Check:
    sheet = table.sheet(who).under(Situation(("vs:melee attacks", *(_PROVOKED if provoked else ()))))
    return Check(kind="attack", creature="", label=name, bonus=bonus, dc=sheet.stat("ac"), opponent=who)


def hits(play: Play, name: str, bonus: Breakdown, who: str, provoked: bool = False) -> bool:
    outcome = play.roll(attack_check(play.table, name, bonus, who, provoked))
    verdict = "a hit" if outcome.success else "a miss"
    play.say(f"{name} attacks {play.name(who)}: {outcome}, {verdict}.", outcome.detail, who)
    return outcome.success


def catch_check(sheet: Sheet) -> Check:
    return stat_check(sheet, "save.ref", CATCH_DC, ("vs:fire",))


def is_burning(table: Table, who: str) -> bool:
    return bool(effects_of(table, who, BURNING) or ordeal_of(table, who).items)


def scorch(play: Play, who: str) -> None:
    """A fire's hit."""
    suffer(play, who, FLAME, "Flames")
    sheet = play.sheet(who)
    if is_dead(sheet) or sheet.has("has:immune:fire") or effects_of(play.table, who, BURNING):
        return
    if play.test(catch_check(sheet), "catching fire").success:
        return
    impose(play, who, BURNING)
    play.say(f"{play.name(who)} catches fire.", about=who)
    suffer(play, who, FLAME, "Burning")
    alight = ordeal_of(play.table, who).items
    fresh = [holding.item.id for holding in _flammables(play.sheet(who)) if holding.item.id not in alight]
    keep_ordeal(play, who, replace(ordeal_of(play.table, who), items=(*alight, *_burn(play, who, fresh))))


def burn_gear(play: Play, who: str) -> None:
    """Each item that is alight saves again."""
    if alight := ordeal_of(play.table, who).items:
        keep_ordeal(play, who, replace(ordeal_of(play.table, who), items=tuple(_burn(play, who, list(alight)))))


def put_out(play: Play, who: str) -> None:
    lift(play, who, BURNING)
    keep_ordeal(play, who, replace(ordeal_of(play.table, who), items=()))
    play.say(f"{play.name(who)} is no longer on fire.", about=who)


def _flammables(sheet: Sheet) -> Iterator[Holding]:
    """What is packed in a container is out of the flames."""
    for holding in sheet.inventory.top:
        gear = holding.gear
        burns = gear.ordinary.made_of in ("wood", "hide") or gear.kind.category in ("clothing", "scroll")
        if burns and holding.carried and not holding.item.broken:
            yield holding


def _burn(play: Play, who: str, item_ids: list[str]) -> list[str]:
    """Gives those that burn on. SRD, "Catching on Fire": each has its bearer's save."""
    burning = []
    for item_id in item_ids:
        holding = play.sheet(who).inventory.by_id.get(item_id)
        if not holding or holding.item.broken:
            continue
        if not play.test(catch_check(play.sheet(who)), f"fire on the {holding.name.lower()}").success:
            change = damage_item(play.table, item_id, play.roll_dice(FLAME).total)
            play.do(change, quietly=True)
            play.say(change.log[0].text, about=who)
            if isinstance(item := change.put[0], Item) and not item.broken:
                burning.append(item.id)
    return burning
