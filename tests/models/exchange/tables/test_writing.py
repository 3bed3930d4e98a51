import csv
import io

import pytest

from models.actions.items import rename_item
from models.actions.ledger import change_xp, pay
from models.exchange.tables.guard import guarded, unguarded
from models.exchange.tables.writing import inventory_csv, ledger_csv
from tests.builders import do, with_character
from tests.tables import imported

GEAR = """Item,Count,Use,Container,Charges,Identified,Size,Value,Type,Hidden curse,Condition
+1 flaming longsword,1,main hand,,,no,,,,backbiter,
chain shirt,1,worn,,,,,,,,3 damage
dagger,2,,,,,Medium,,,,
sack,1
sack,1,stored
torch,5,,sack #1
gold pieces,40,,sack #2
wand of bless,1,,,12
jade,2,,,,,,90
Bone idol,1,,,,,,55,art
Bone idol,1,,,,,,65,art
120 gp 7 cp
"""


@pytest.mark.parametrize(
    "text", ["=1+1", "+1 mace", "-2", "@A1", "  =A1", "\t=A1", "\rx", "\uff1dA1", "\u3000\uff0b1", "'=A1"]
)
def test_text_that_could_run_is_guarded_and_reads_back(text):
    assert guarded(text).startswith("'")
    assert unguarded(guarded(text)) == text


def test_text_is_guarded_where_another_separator_would_begin_a_cell():
    assert guarded("a;=A1\n+2") == "a;'=A1\n'+2"
    assert guarded("Mace +1; 'tis old") == "Mace +1; 'tis old"


def test_an_exported_inventory_imports_as_the_same_loot():
    table, pip = with_character(name="=Pip", race="halfling")
    table, _ = imported(GEAR, table, holder=pip)
    table = do(table, rename_item, table.sheet(pip).items[0].id, "@Ember")
    text = inventory_csv(table, [pip])
    other, twin = with_character(name="=Pip", race="halfling")
    other, remarks = imported(text, other)
    assert inventory_csv(other, [twin]) == text
    assert "differs" not in remarks
    assert "'=Pip,'+1 flaming longsword,1,8315,2,weapon,main hand,,'@Ember,Small,,no,,backbiter" in text
    assert "Gold piece,40,1,0.02,trade good,carried,Sack #2" in text
    assert str(other.creature(twin).coins) == "120 gp 7 cp"


def test_a_ledger_keeps_its_numbers_as_numbers():
    table, bren = with_character("coins = { gp = 20 }")
    table = do(do(table, pay, bren, 1250, "=bribe"), change_xp, bren, 300, "rats")
    rows = list(csv.reader(io.StringIO(ledger_csv(table, [bren]))))
    assert [row[2:] for row in rows] == [["Reason", "Money (gp)", "XP"], ["'=bribe", "-12.5", ""], ["rats", "", "300"]]
