from models.actions.building import insert_levels
from models.actions.homebrew import add_entry
from models.content.creatures import Monster
from tests.builders import character_file, do, empty_table, sheet_of, totals
from tests.desktop.exchange_files import BLOCK
from tests.limits.ways import bring_in, each_of, extra, holds, homebrew, on_bren
from tests.models.exchange.pcgen.pcgen_files import pcg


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
