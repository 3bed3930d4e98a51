from functools import partial

import pytest

from models.actions.items import buy_item, give_item, give_name_alone
from models.actions.packing import move_item, stash_coins
from models.content.items import Design
from models.core.errors import MusterError
from models.core.money import Coins
from tests.builders import character_file, do, with_character
from tests.limits.ways import bring_in, each_of, extra, holds
from tests.models.exchange.pcgen.pcgen_files import owned, pcg, placed


def sacks(table, holder, count):
    """Each in the one before; and their ids."""
    ids = [None]
    for _ in range(count):
        change = give_item(table, holder, Design(item="sack"), container=ids[-1])
        table, ids = table.after(change), [*ids, change.put[0].id]
    return table, ids[1:]


def into_the_deepest(action, *arguments):
    def way(depth):
        table, bren = with_character("coins = { gp = 5 }")
        table, ids = sacks(table, bren, depth)
        do(table, action, bren, *arguments, container=ids[-1])

    return way


def full_container_moved(depth, to_another=False):
    table, bren = with_character()
    table, owner = with_character(table=table, name="Ada") if to_another else (table, bren)
    table, outer = sacks(table, owner, 8)
    table, inner = sacks(table, bren, depth - 7)
    do(table, move_item, inner[0], owner, outer[-1])


def nested_in_a_file(depth):
    rows = (f'{{ item = "sack", name = "S{n}", in = "S{n - 1}" }}' for n in range(1, depth + 1))
    bring_in(character_file(f'gear = [{{ item = "sack", name = "S0" }}, {", ".join(rows)}]'))


def nested_in_a_table(depth, last="sack"):
    rows = (f"{last if n == depth else 'sack'},S{n},S{n - 1}" for n in range(1, depth + 1))
    bring_in("\n".join(("Item,Own name,Container", "sack,S0,", *rows)))


def nested_in_pcgen(depth):
    places = (placed("Sack" if n else "Carried", "Sack", "0.1.1" + ".1" * n) for n in range(depth + 1))
    bring_in(pcg(owned("Sack", quantity=depth + 1), "EQUIPSET:Default|ID:0.1", *places))


@each_of(
    gift=into_the_deepest(give_item, Design(item="torch")),
    purchase=into_the_deepest(buy_item, Design(item="torch")),
    name_alone=into_the_deepest(give_name_alone, "Odd thing"),
    coins=into_the_deepest(stash_coins, Coins(gp=1)),
    kit=lambda n: into_the_deepest(give_item, Design(item="adventurers-kit"))(n - 1),
    full_container=full_container_moved,
    full_container_handed_over=partial(full_container_moved, to_another=True),
    character_file=nested_in_a_file,
    loot_list=nested_in_a_table,
    kit_in_a_loot_list=lambda n: nested_in_a_table(n - 1, "adventurer's kit"),
    pcgen=nested_in_pcgen,
)
def test_containers_can_be_16_deep(way):
    holds(way, 16, "16 (containers )?deep")


def test_containers_in_a_folder_can_be_16_deep_and_never_in_a_ring(by_folder):
    def way(depth, outermost=None):
        around = [outermost, *(f"s{n}" for n in range(depth))]
        sack = {"design": {"item": "sack"}, "holder": "orc"}
        by_folder(creatures=extra(), items=[sack | {"id": f"s{n}", "container": c} for n, c in enumerate(around)])

    holds(way, 16, "16 containers deep")
    with pytest.raises(MusterError, match="inside itself"):
        way(1, outermost="s1")
