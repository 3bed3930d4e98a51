from models.exchange.characters.reading import read_character
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import character_file
from views.load.load_summary import LoadSummary
from views.load.page import LoadPage


def test_the_load_page_speaks_in_slots_while_the_rule_is_on(qtbot, document):
    document.apply(read_character, character_file('gear = ["6 greatswords"]'))
    document.select(document.creatures()[0].id)
    page = LoadPage(document)
    qtbot.addWidget(page)
    page.show()
    document.apply(switch_rule, RULES["slot-load"], True)
    summary = page.findChild(LoadSummary)
    assert summary.state.text() == "Bren carries 12 slots: heavy load"
    assert summary.bar.segments() == [("light to 10 slots", 1.0), ("heavy", 1.0)]
    assert [cell.text for cell in summary.drops.rows.rows[0].cells[:2]] == ["For light, drop 2 slots", "Greatsword"]
    document.undo()
    assert summary.state.text() == "Bren carries 48 lb: medium load"
