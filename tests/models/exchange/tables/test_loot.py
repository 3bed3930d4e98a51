import csv
import io
from decimal import Decimal
from random import Random

import pytest

from models.actions.nights.roster import add_player, set_player
from models.campaign.chronicle import Player
from models.campaign.roster import STASH
from models.core.errors import MusterError
from models.exchange.tables.reading import recognizes
from models.exchange.text import decode
from tests.builders import do, empty_table, with_character
from tests.tables import belongings, imported

ROWS = [
    ["Item", "Qty", "Value (gp)", "Weight (lb)"],
    ["+1 longsword", "1", "2,315", "4"],
    ["Potion of cure light wounds", "3", "50", ""],
    ["Jade", "2", "1,200.50", ""],
    ["Gold pieces", "2,500", "", ""],
    ["Zoë's idol", "1", "75", "0.5"],
]
LOOT = ["+1 longsword", "Potion of cure light wounds ×3", "Jade (1,200 gp 5 sp) ×2", "Zoë's idol"], "2,500 gp"


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def each_cell(change):
    return [[change(cell) for cell in row] for row in ROWS]


WAYS = {
    "clean": saved(),
    "tabs": saved(delimiter="\t"),
    "pipes": saved(delimiter="|"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "declared": "sep=:\n" + saved(delimiter=":"),
    "decimal commas": saved(each_cell(lambda cell: cell.translate(str.maketrans(",.", ".,"))), delimiter=";"),
    "spaced thousands": saved(each_cell(lambda cell: cell.replace(",", "\u202f"))),
    "fractions": saved(
        each_cell(lambda cell: cell.replace("0.5", "½") if cell == "0.5" else cell.replace(".50", " 1/2"))
    ),
    "padded": saved(each_cell(lambda cell: f" {cell or '—'}\xa0")),
    "reversed": saved([row[::-1] for row in ROWS]),
    "capitals": saved([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "title and total": saved(
        [["Loot, from the crypt"], [], *(["", *row] for row in ROWS), ["", ""], ["", "Total:", "7"]]
    ),
    "repeated header": saved([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "line breaks": saved(each_cell(lambda cell: cell.replace(" ", "\n"))),
    "typographic quotes": saved().replace(',"', ",“").replace('",', "”,"),
    "markdown": "# Loot\n| **Item** | Qty | Value | Weight |\n|:--|--:|---|---|\n"
    + "".join(f"| {' | '.join(row)} |\n" for row in ROWS[1:]),
    "utf-16": decode(saved(delimiter="\t").replace("\n", "\r\n").encode("utf-16")),
    "windows": decode(saved().encode("cp1252")),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_list_is_the_same_loot_however_it_is_saved(way):
    table, _ = imported(WAYS[way], name="pasted text")
    idol = table.library.items.find("Zoë's idol")
    assert belongings(table) == LOOT
    assert (idol.price, idol.weight) == (75, Decimal("0.5"))


def test_what_is_unknown_or_differs_is_reported_with_its_line():
    _, remarks = imported("Item,Value,Room\nLongswrod,15,4\nDagger,9,4")
    assert 'unknown 1: Passed over column "Room"' in remarks
    assert 'unknown 2: Kept as a name alone: unknown item "Longswrod"; did you mean "Longsword"' in remarks
    assert "differs 3: Dagger: 9 gp on the list, 2 gp in Muster." in remarks


def test_loot_goes_to_its_holder_or_the_one_wished_for_and_fits_them():
    table, pip = with_character(name="Pip Underbough", race="halfling")
    table, bren = with_character(table=table)
    table, remarks = imported("Item,Owner\ndagger,pip\nclub,\ntorch,Party\nsling,Brenn", table, holder=bren)
    assert [belongings(table, who)[0] for who in (pip, bren, STASH)] == [["Dagger"], ["Club", "Sling"], ["Torch"]]
    assert table.sheet(pip).items[0].design.size == "small"
    assert 'Given to Bren instead: unknown holder "Brenn"; did you mean "Bren"?' in remarks


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        ('Item,Qty\n"1,200 gp",\n40 sp 3 cp,', "1,200 gp 40 sp 3 cp"),
        ("Item,Qty,Value\nSilver,300,30\nGP,,12\nPlatinum,1,50", "5 pp 12 gp 300 sp"),
        ("Item;Amount\nCoins;1.200 gp", "1,200 gp"),
        ("Item,Value\nCoins,300 sp", "300 sp"),
        ("Who,PP,GP,SP\nparty,1,20,300", "1 pp 20 gp 300 sp"),
    ],
)
def test_coins_go_in_the_purse_as_those_very_coins(text, coins):
    assert belongings(imported(text)[0]) == ([], coins)


def test_a_value_column_is_for_whole_stacks_if_the_known_items_say_so():
    assert "Jade (90 gp) ×2" in belongings(imported("Item,Qty,Value\ndagger,3,6\njade,2,180")[0])[0]
    table, remarks = imported("Item,Qty,Value\njade,2,180")
    assert belongings(table)[0] == ["Jade (180 gp) ×2"]
    assert "taken to be for one" in remarks


@pytest.mark.parametrize(
    ("other", "pounds", "assumed"), [("2,5", 1200, False), ("2.5", "1.2", False), ("2", "1.2", True)]
)
def test_a_doubtful_mark_is_settled_by_its_column(other, pounds, assumed):
    table, remarks = imported(f"Item\tWeight\nZzyx\t1.200\nQwop\t{other}")
    assert table.library.items.find("Zzyx").weight == Decimal(pounds)
    assert ("1.200 is taken" in remarks) is assumed


def test_a_gem_keeps_a_value_far_above_the_usual():
    table, _ = imported("Item,Value\nEmerald,25000")
    gear = table.sheet(STASH).fitted.top[0].gear
    assert (gear.kind.id, gear.design.value) == ("emerald", 2_500_000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('Item,Qty\n"silk\nrope",1\ndagger,some', 'line 4, column "Qty": expected a number, not "some"'),
        ("Item,Qty\ndagger,1.5", "expected a whole number"),
        ("Item,Qty\ndagger,-1", "expected a number"),
        ("Item,Qty\n,3", 'line 2, column "Item": is empty'),
        ("Item,Value\njade,1,200 gp", "line 2: has more cells than the header"),
        ('Item,Qty\n"dagger,1\nclub,2', "line 2: a quotation mark opens a cell"),
        ("Item,Qty\n#NAME?,1", "saved its error #NAME?"),
        ("Item;Value\njade;1.5\njade;1,5\njade;1.500", "line 4.*two ways"),
        ("Item,Container\nsack,backpack\nbackpack,sack", "inside itself"),
        ("Item,Qty\n", "no rows under this header"),
        ("dagger,1\nclub,2", "no row of headers"),
        pytest.param("Item,Qty\n" + "dagger,1\n" * 200_000, "100,000 lines at most", id="too long"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(MusterError, match=message):
        imported(text)


def test_like_rows_join_one_stack_with_what_is_there():
    table, _ = imported("Item,Qty\n" + "torch,2\n" * 3000)
    assert belongings(imported("Item\ntorch", table)[0])[0] == ["Torch ×6,001"]


@pytest.mark.parametrize(
    "text",
    [
        'name = "Bren"\nrace = "human"\ngear = [\n"item", "count"]\n',
        "\tOrc\nSize/Type:\tMedium Humanoid\nSkills:\tListen +1, Spot +1\nTreasure:\tStandard",
        "| | Orc |\n|---|---|\n| Type | Humanoid |\n| Treasure | Standard |",
        "PCGVERSION:2.0\nEQUIPNAME:Dagger|OUTPUTORDER:1|COST:2|WT:1.0|QUANTITY:1.0",
    ],
)
def test_other_formats_are_not_taken_for_tables(text):
    assert not recognizes(text, "pasted text")


def test_cut_and_scrambled_tables_give_a_result_or_a_clear_error():
    dice, table, outcomes = Random(8), empty_table(), set()
    texts = [
        *WAYS.values(),
        "Army,Creature,Troops,Hero,Color\nHorde,Orc,20,,red\n,Ogre,1,yes,",
        "Spell,Level,School,Bonus\nZap,Sor/Wiz 3,Evocation [Fire],+2 luck to AC",
        "Feat,Prerequisites,Bonus\nGrit,Con 13; Toughness,Fort +2 vs poison",
        "Name,Price,Slot,Damage,Crit,Max Dex\nFang,12.5,ring,1d6,19-20/x2,3",
        "Name,Race,Class,Level,Str\nBo,elf,wizard,3,12",
    ]
    for _ in range(600):
        letters = list(dice.choice(texts[-6:] if dice.random() < 0.5 else texts))
        for _ in range(dice.randint(1, 4)):
            place = dice.randrange(len(letters))
            letters[place : place + dice.randint(0, 3)] = dice.choice(',;"\n\t|09./-½(=é')
        try:
            imported("".join(letters[: dice.choice((None, dice.randrange(len(letters))))]), table)
            outcomes.add("read")
        except MusterError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    "text",
    [
        "#,Item,Qty\n1,club,1\n2,sling,1\n3,dagger,1",
        "No.,Item\n1,club\n2,sling\n3,dagger",
        "Description,Quantity,Price\nWeapons:,,\nclub,1,free\nsling,1,0\ndagger,1,2\n,3,2",
    ],
)
def test_numbering_headings_and_sums_are_no_loot(text):
    assert belongings(imported(text)[0])[0] == ["Club", "Sling", "Dagger"]


def test_a_name_can_give_the_charges_left():
    assert imported("Item\nWand of bless (12 charges)")[0].sheet(STASH).fitted.top[0].charges == 12


def test_a_mark_before_an_exponent_is_decimal():
    assert belongings(imported("Item,Qty\ntorch,1.200E+03")[0])[0] == ["Torch ×1,200"]


def test_a_holder_can_be_named_by_its_player():
    table, bren = with_character()
    table = do(table, add_player, "Sam Ash")
    table = do(table, set_player, bren, table.campaign.all(Player)[0].id)
    table, _ = imported("Item,Count,Holder\nTorch,2,sam ash", table)
    assert [each.label for each in table.sheet(bren).inventory] == ["Torch ×2"]
