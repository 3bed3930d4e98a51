from PySide6.QtCore import Qt

from models.crafting.job import Job
from models.exchange.characters.reading import read_character
from models.gear.reading import read_item
from models.houserules.crafting.materia.stocks import grant
from models.houserules.flipping import flip_rule
from models.houserules.registry import RULES
from tests.builders import character_file
from tests.desk_builders import lines
from views.workshop.new_job import NewJobDialog


def test_the_gm_overrules_a_suggestion_and_names_a_quirk_when_a_job_starts(qtbot, qtmodeltester, document):
    document.apply(flip_rule, RULES["materia"])
    document.apply(read_character, character_file("coins = { gp = 400 }", levels="wizard 10"))
    document.apply(grant, document.creature_id, 2000, "fire")
    dialog = NewJobDialog(document, None, read_item("+1 flaming longsword", document.library)[0], 1, "")
    qtbot.addWidget(dialog)
    dialog.show()
    control = dialog.payments["materia"]
    assert control.outlook.text() == "Spends 1,333.34 gp of fire at triple."
    control.stocks.rows.setData(control.stocks.rows.index(0, 2), 2)
    assert control.outlook.text() == "Spends 2,000 gp of fire at double."
    qtmodeltester.check(control.stocks.rows)
    qtbot.keyClicks(dialog.waiver, "a tome")
    qtbot.keyClicks(control.quirk, "hums")
    qtbot.keyClick(control.quirk, Qt.Key_Return)
    assert document.campaign.all(Job)[0].choices["materia"]["quirk"] == "hums"
    assert lines(document.table, "Materia", "Stocks") == []
