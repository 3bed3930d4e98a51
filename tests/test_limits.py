"""Each way in accepts what is at a limit, and refuses one more, naming the limit."""

import json
import os
from functools import partial
from threading import Thread

import pytest

from desktop.main import main
from models.actions import dice_box
from models.actions.building import insert_levels
from models.actions.creatures import add_modifier, edit_creature
from models.actions.fight.setup import staging
from models.actions.fight.setup.throngs import add_throngs, throng_template
from models.actions.fight.skirmish.mustering import marks_of_a_unit, prepare_battle
from models.actions.fight.skirmish.splitting import Split
from models.actions.fight.wards.summoning import Summon
from models.actions.homebrew import add_entry
from models.actions.items import buy_item, give_item, give_name_alone
from models.actions.packing import move_item, stash_coins
from models.actions.units import add_army, add_monster_units, move_units
from models.content.characters import Feat
from models.content.creatures import Monster
from models.content.entry import ExtraDice, Pool
from models.content.items import Design
from models.content.magic import Summonable
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import Coins
from models.encounter.records import FOES, Figure
from models.encounter.unit import Army, Unit
from models.exchange.folder.writing import campaign_files
from models.exchange.importing.batch import read_batch, unpacked
from models.exchange.importing.imported import Wishes
from models.exchange.saving import save_folder
from models.houserules.hazards.crowds.staging import add_crowd
from models.houserules.hazards.mobs.breakup import OfferMembers
from models.stats.modifier import BonusType, Modifier
from models.store.campaign_file import read_campaign
from tests.builders import character_file, do, empty_table, sheet_of, totals, with_character
from tests.desktop.exchange_files import BLOCK, BREN, LOOT, PACK
from tests.fight_builders import Arena
from tests.models.exchange.pcgen.pcgen_files import owned, pcg, placed

MEGABYTE = 2**20


def holds(way, most, named):
    way(most)
    with pytest.raises(MusterError, match=named):
        way(most + 1)


def each_of(**ways):
    return pytest.mark.parametrize("way", ways.values(), ids=list(ways))


def bring_in(origin, table=None):
    """As the window and `muster import` do."""
    batch = read_batch(table or empty_table(), [(origin, Wishes())], read_campaign)
    for reading in batch.failed:
        raise MusterError(reading.error)
    return batch.table


def on_bren(action, *arguments, **keywords):
    table, bren = with_character()
    return do(table, action, bren, *arguments, **keywords)


@pytest.fixture
def by_folder(tmp_path):
    """Imports an export to whose records some were added by hand."""

    def restore(**records):
        files = campaign_files(empty_table().campaign, ())
        files |= {f"records/{kind}.json": json.dumps(rows).encode() for kind, rows in records.items()}
        save_folder(tmp_path / "export", files)
        return bring_in(tmp_path / "export")

    return restore


def extra(**fields):
    return [{"id": "orc", "name": "Orc", "race": "orc", "role": "extra"} | fields]


def homebrew(kind, **fields):
    return [{"id": f"{kind}:odd", "kind": kind, "fields": {"id": "odd", "name": "Odd"} | fields}]


# An imported file: 20 MB


def padded(size):
    """A character file, with a comment."""
    return BREN + "#" * (size - len(BREN))


def test_a_file_can_be_20_mb(tmp_path):
    def way(size):
        (tmp_path / "bren.toml").write_text(padded(size))
        bring_in(tmp_path / "bren.toml")

    holds(way, 20 * MEGABYTE, "20 MB")


@pytest.mark.parametrize("start", [BREN, PACK, LOOT, BLOCK, pcg()], ids=["character", "pack", "loot", "block", "pcg"])
def test_no_larger_file_is_read_alone_in_a_folder_or_pasted(start, tmp_path):
    text = start.ljust(20 * MEGABYTE + 1)
    (tmp_path / "large.txt").write_text(text)
    for origin in (*unpacked([tmp_path]), text):
        with pytest.raises(MusterError, match="20 MB"):
            bring_in(origin)


@pytest.mark.parametrize("command", ["show", "sheet", "cards", "import"])
def test_each_command_refuses_a_larger_file(command, tmp_path, capsys):
    large, made = tmp_path / "bren.toml", tmp_path / "made"
    large.write_text(padded(20 * MEGABYTE + 1))
    words = {"show": [large], "import": [made, large]}.get(command, [large, "-o", made])
    assert main([command, *map(str, words)]) == 2
    assert "20 MB" in capsys.readouterr().err
    assert not made.exists()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_a_pipe_is_held_to_the_size_of_a_file(tmp_path, capsys):
    os.mkfifo(pipe := tmp_path / "pipe")
    Thread(target=pipe.write_text, args=[padded(20 * MEGABYTE + 1)], daemon=True).start()
    assert main(["show", str(pipe)]) == 2
    assert "20 MB" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["characters/bren.toml", "notes/long.md"])
def test_a_file_added_to_an_exported_folder_can_be_20_mb(name, tmp_path):
    def way(size):
        save_folder(tmp_path / "export", campaign_files(empty_table().campaign, ()) | {name: padded(size).encode()})
        bring_in(tmp_path / "export")

    holds(way, 20 * MEGABYTE, "20 MB")


# A formula: 500 characters


def formula(length):
    return ("1" + " + 1" * 124 + "+").ljust(length, "1")


def bonus(length):
    return f'[{{ target = "ac", type = "luck", value = "{formula(length)}" }}]'


def luck(length):
    return Modifier("ac", BonusType.LUCK, formula(length), source="Luck")


@each_of(
    own_modifier=lambda n: on_bren(add_modifier, luck(n)),
    own_pool=lambda n: on_bren(edit_creature, "pools", pools=(Pool(name="Luck", size=formula(n)),)),
    homebrew=lambda n: do(empty_table(), add_entry, Feat(name="Odd", modifiers=(luck(n),))),
    pack=lambda n: bring_in(f'[[feat]]\nname = "Odd"\nmodifiers = {bonus(n)}'),
    character_file=lambda n: bring_in(character_file(f"modifiers = {bonus(n)}")),
    its_homebrew=lambda n: bring_in(character_file(f'[[homebrew.feat]]\nname = "Odd"\nmodifiers = {bonus(n)}')),
    dice_box=lambda n: do(empty_table(), dice_box.roll_dice, formula(n)),
)
def test_a_formula_can_have_500_characters(way):
    holds(way, 500, "500 characters")


def test_a_formula_in_a_folder_can_have_500_characters(by_folder):
    def modifiers(length):
        return [{"target": "ac", "type": "luck", "value": formula(length)}]

    holds(lambda n: by_folder(creatures=extra(modifiers=modifiers(n))), 500, "500 characters")
    holds(lambda n: by_folder(homebrew=homebrew("feat", modifiers=modifiers(n))), 500, "500 characters")


# A roll: 1,000 dice


@each_of(
    dice_box=lambda n: do(empty_table(), dice_box.roll_dice, f"{n}d6"),
    sum_of_rolls=lambda n: do(empty_table(), dice_box.roll_dice, f"500d6 + {n - 500}d4"),
    homebrew=lambda n: do(empty_table(), add_entry, Feat(name="Odd", dice=(ExtraDice(dice=f"{n}d6"),))),
    pack=lambda n: bring_in(f'[[spell]]\nname = "Odd"\nrolls = "{n}d6"'),
)
def test_a_roll_can_have_1000_dice(way):
    holds(way, 1000, "1,000 dice")


def test_a_roll_in_a_folder_can_have_1000_dice(by_folder):
    holds(lambda n: by_folder(homebrew=homebrew("spell", rolls=f"{n}d6")), 1000, "1,000 dice")


# Containers: 16 deep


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


# A character: 40 levels


@each_of(
    level_up=lambda n: on_bren(insert_levels, "rogue", count=n - 1),
    character_file=lambda n: bring_in(character_file(levels=f"fighter 20, rogue {n - 20}")),
    pcgen=lambda n: bring_in(pcg(levels=("Fighter",) * n)),
    stat_block=lambda n: bring_in(BLOCK.replace("Hit Dice: 4d8+8", f"Classes: Fighter {n}\nHit Dice: {n}d10+8")),
    table_of_characters=lambda n: bring_in(f"Name,Race,Class,Level\nAda,elf,rogue,{n}"),
    roster=lambda n: bring_in(f"Army,Creature,Troops\nRaiders,human warrior {n},5"),
    homebrew=lambda n: do(empty_table(), add_entry, Monster(name="Odd", levels={"fighter": 20, "rogue": n - 20})),
    pack=lambda n: bring_in(f'[[creature]]\nname = "Odd"\nlevels = {{ fighter = {n} }}'),
)
def test_a_character_can_have_40_levels(way):
    holds(way, 40, "40 (class )?levels")


def test_a_character_in_a_folder_can_have_40_levels(by_folder):
    holds(lambda n: by_folder(creatures=extra(levels=["fighter"] * n)), 40, "40 levels")
    holds(lambda n: by_folder(homebrew=homebrew("creature", levels={"fighter": n})), 40, "40 class levels")


def test_levels_past_20_give_attack_at_odd_levels_and_saves_at_even_ones():
    def at(level):
        return totals(sheet_of(levels=f"wizard {level}"), "bab", "save.fort", "save.will")

    assert [at(20), at(21), at(22), at(40)] == [(10, 6, 12), (11, 6, 12), (11, 7, 13), (20, 16, 22)]


# An encounter: 2,000 figures


def crowded(count, *rules):
    """A fight of one orc, and of so many figures in all. The rest have left it."""
    arena = Arena(*rules)
    arena.orc = arena.monster("orc")
    arena.start(flat_footed=True)
    rest = (Figure(id=f"f{n}", encounter=arena.encounter, name="Gone", gone=True) for n in range(count - 1))
    arena.table = arena.table.after(Change("", tuple(rest)))
    return arena


def monsters_join(count):
    arena = crowded(count - 3)
    arena.do(staging.add_monsters, arena.encounter, arena.table.library.creatures["goblin"], 3)


def copies_join(count):
    arena = crowded(count - 3)
    arena.do(staging.add_copies, arena.encounter, arena.orc, 3)


def the_party_joins(count):
    arena = crowded(count - 1)
    arena.table, _ = with_character(table=arena.table)
    arena.do(staging.add_party, arena.encounter)


def a_mob_joins(count):
    arena = crowded(count - 1, "mobs")
    library = arena.table.library
    arena.do(add_throngs, arena.encounter, library.creatures["orc"], throng_template(library), 1, FOES, False)


def a_mob_breaks_up(count):
    arena = crowded(count - 3, "mobs")
    arena.play(OfferMembers(mob=arena.orc, standing=3))
    arena.answer("Add the 3 standing")


def wolves_are_summoned(count):
    arena = crowded(count - 3)
    arena.play(Summon(summoner=arena.orc, line=Summonable(creature="wolf", number="1"), number=3))


def a_unit_splits(count):
    arena = crowded(count - 4)
    arena.do(lambda table: Change("", tuple(marks_of_a_unit(table, arena.orc, table.sheet(arena.orc), 5))))
    arena.play(Split(unit=arena.orc))


def a_crowd_gathers(count):
    arena = crowded(count - 1, "crowds")
    arena.do(add_crowd, arena.encounter)


def two_armies(count):
    table = do(do(empty_table(), add_army, "Red"), add_army, "Blue")
    armies = [army.id for army in table.campaign.all(Army)]
    for army, units in zip(armies, (count - 1, 1), strict=True):
        table = do(table, add_monster_units, army, table.library.creatures["wolf"], units, alone=True)
    return table, armies


def armies_meet(count):
    table, armies = two_armies(count)
    prepare_battle(table, "Battle", armies)


@pytest.mark.parametrize(
    "way",
    [
        monsters_join,
        copies_join,
        the_party_joins,
        a_mob_joins,
        a_mob_breaks_up,
        wolves_are_summoned,
        armies_meet,
        a_unit_splits,
        a_crowd_gathers,
    ],
)
def test_an_encounter_can_have_2000_figures(way):
    holds(way, 2000, "2,000 figures")


def unit_changes_army(count):
    table, (red, blue) = two_armies(count)
    move_units(table, [unit.id for unit in table.campaign.where(Unit, "army", blue)], red)


@each_of(
    mustered=lambda n: two_armies(n + 1),
    moved=unit_changes_army,
    roster=lambda n: bring_in(f"Army,Creature,Units\nRaiders,orc,1000\nRaiders,goblin,{n - 1000}"),
)
def test_an_army_can_have_2000_units(way):
    holds(way, 2000, "2,000 units")


def test_an_encounter_in_a_folder_can_have_2000_figures(by_folder):
    def way(count):
        figures = [{"id": f"f{n}", "encounter": "raid", "name": "Crowd"} for n in range(count)]
        by_folder(encounters=[{"id": "raid", "name": "Raid"}], figures=figures)

    holds(way, 2000, "2,000 figures")
