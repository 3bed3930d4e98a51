"""What there is to take after a fight: the encounter's treasure, and the gear and coins of the defeated."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from models.actions.ledger import share_coins, take_coins
from models.actions.packing import move_item
from models.actions.steps import Action, in_one_step
from models.actions.treasure.stash import LOOT, give_treasure, known_as, reaching
from models.campaign.experience import is_summoned
from models.campaign.fight import Fight
from models.campaign.roster import STASH
from models.campaign.table import Table
from models.content.items import Use
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import Coins
from models.core.words import listed
from models.creature.disguise import known_label
from models.encounter.bands import counts_for
from models.encounter.records import Encounter, Treasure
from models.gear.inventory import Holding, stack_label
from models.gear.item import Item
from models.gear.worth import worth
from models.stats.size import Size
from models.treasure.hoard import worth_of


class Lot(Struct, frozen=True):
    """One piece of treasure, or all the like items of the defeated."""

    key: str
    label: str
    source: str
    worth: int  # at the market price, in copper pieces
    place: int | None = None  # in the encounter's treasure
    items: tuple[str, ...] = ()
    known: str = ""  # its label as the players know it
    sets: dict[str, int] = {}  # by the id of each item and all that is in it; a unit has several


class Loot(Struct, frozen=True):
    lots: tuple[Lot, ...]
    coins: Coins
    bodies: tuple[str, ...]  # the creatures that are searched

    def __bool__(self) -> bool:
        return bool(self.lots or self.coins.count)


def treasure_lot(table: Table, place: int, treasure: Treasure) -> Lot:
    gear = table.rulebook.outfitter.gear(treasure.design, Size.MEDIUM)
    label, price = stack_label(gear.name, treasure.count), worth_of(treasure, table.rulebook.outfitter)
    return Lot(f"treasure:{place}", label, "treasure", price, place, known=known_as(table, treasure))


def loot_of(table: Table, encounter_id: str, defeated: Iterable[str] = ()) -> Loot:
    """Of those given and those defeated before. One that has left the fight took its gear with it."""
    fight, beaten = Fight.of(table.campaign, encounter_id), set(defeated)
    here = (figure for figure in fight.figures if not figure.gone and not is_summoned(figure))
    bodies = tuple(f.creature for f in here if f.creature and (f.defeated or f.creature in beaten))
    alike: dict[object, list[Holding]] = {}
    for body in bodies:
        for holding in table.sheet(body).fitted:
            if not holding.item.container and (holding.item.use is not Use.STORED or holding.item.is_dropped):
                plain = replace(holding.item, id="", holder="", use=Use.CARRIED, count=1, dropped=None)
                alike.setdefault(holding.item.id if holding.contents else plain, []).append(holding)
    encounter = fight.encounter
    hoard = (treasure_lot(table, place, each) for place, each in enumerate(encounter.treasure) if not each.taken)
    gear = sorted((_gear_lot(table, holdings) for holdings in alike.values()), key=lambda lot: -lot.worth)
    purses = (table.creature(body).coins for body in bodies for _ in range(counts_for(table.sheet(body))))
    coins = sum(purses, Coins() if encounter.coins_taken else encounter.coins)
    return Loot((*hoard, *gear), coins, bodies)


def _sets(table: Table, holding: Holding) -> int:
    """A unit has a set for each member, but for a container, of which one holds all that theirs did."""
    return 1 if holding.contents else counts_for(table.sheet(holding.item.holder))


def _gear_lot(table: Table, holdings: list[Holding]) -> Lot:
    first, holders = holdings[0], list(dict.fromkeys(holding.item.holder for holding in holdings))
    count, contents = sum(h.item.count * _sets(table, h) for h in holdings), " and its contents" * bool(first.contents)
    item = replace(first.item, count=count, design=replace(first.item.design, size=first.gear.size))
    gear = table.rulebook.outfitter.gear(item.design, Size.MEDIUM)  # so that an ogre's javelin is named as Large
    label, known = stack_label(item.name or gear.name, count), known_label(item, gear, table.rulebook) + contents
    source = table.creature(holders[0]).name + (f" and {len(holders) - 1} more" if holders[1:] else "")
    whole = [inner for each in holdings for inner in each.walk()]
    sets = {each.item.id: _sets(table, each) for each in whole}
    price = sum(worth(each, table.library).total * sets[each.item.id] for each in whole)
    ids = tuple(holding.item.id for holding in holdings)
    return Lot(first.item.id, label + contents, source, price, items=ids, known=known, sets=sets)


def take_loot(table: Table, encounter_id: str, takers: Mapping[str, str], sharers: Sequence[str] = ()) -> Change:
    """`takers` has a creature for each lot that is taken, by its key. The coins are left if there are no `sharers`."""
    holder = STASH if STASH in (*takers.values(), *sharers) else ""
    return reaching(table, holder, partial(_take_loot, encounter_id=encounter_id, takers=takers, sharers=sharers))


def _take_loot(table: Table, encounter_id: str, takers: Mapping[str, str], sharers: Sequence[str]) -> Change:
    name, loot = table.campaign.get(Encounter, encounter_id).name, loot_of(table, encounter_id)
    if not set(takers) <= {lot.key for lot in loot.lots}:
        raise MusterError("some of that loot is no longer there")
    taken: dict[str, list[Lot]] = {}
    for lot in loot.lots:
        if takers.get(lot.key):
            taken.setdefault(takers[lot.key], []).append(lot)
    steps: list[Action] = [
        partial(_take_lot, encounter_id=encounter_id, lot=lot, taker=taker)
        for taker, lots in taken.items()
        for lot in lots
    ]
    said = [f"{_taking(table, who)} {listed(lot.known for lot in lots)}." for who, lots in taken.items()]
    if sharers and loot.coins.count:
        steps.append(partial(_take_coins, encounter_id=encounter_id, loot=loot, sharers=sharers))
        names = ("the party's stash" if each == STASH else table.creature(each).name for each in sharers)
        said.append(f"{loot.coins} goes to {listed(names)}.")
    return replace(in_one_step(table, f"Take the loot of {name}", steps), log=table.log(*said, topic=LOOT))


def _taking(table: Table, who: str) -> str:
    return "The party stashes" if who == STASH else f"{table.creature(who).name} takes"


def _take_lot(table: Table, encounter_id: str, lot: Lot, taker: str) -> Change:
    encounter = table.campaign.get(Encounter, encounter_id)
    if lot.place is not None:
        found = encounter.treasure[lot.place]
        rest = tuple(replace(each, taken=each.taken or n == lot.place) for n, each in enumerate(encounter.treasure))
        given = give_treasure(table, taker, found)
        return given.then(Change("", (replace(encounter, treasure=rest),)))
    items = [table.campaign.get(Item, item_id) for item_id in lot.sets]
    looted = (item for item in items if table.creature(item.holder).role == "extra")
    sets = (replace(item, count=item.count * lot.sets[item.id]) for item in items if lot.sets[item.id] > 1)
    moves = (partial(move_item, item_id=item_id, holder_id=taker) for item_id in lot.items)
    moved = in_one_step(table, "", (lambda _: Change("", tuple(sets)), *moves))
    return moved.then(Change("", (replace(encounter, looted=(*encounter.looted, *looted)),)))


def _take_coins(table: Table, encounter_id: str, loot: Loot, sharers: Sequence[str]) -> Change:
    encounter = table.campaign.get(Encounter, encounter_id)
    rich = [creature for creature in map(table.creature, loot.bodies) if creature.coins.count]
    purses = encounter.purses | {creature.id: creature.coins for creature in rich if creature.role == "extra"}
    steps = (
        *(partial(take_coins, creature_id=each.id, coins=each.coins, verb="loses", reason="looted") for each in rich),
        partial(share_coins, creature_ids=sharers, coins=loot.coins, reason=encounter.name),
    )
    return in_one_step(table, "", steps).then(Change("", (replace(encounter, coins_taken=True, purses=purses),)))
