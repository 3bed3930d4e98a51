import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from models.actions.creatures import remove_creature
from models.campaign.routine import Routine
from models.exchange.characters.reading import read_character
from tests.builders import character_file
from tests.spell_builders import SCORES, effects_on
from tests.window_fixtures import choose
from views.sheet.spells.routines import RoutinesDialog

SPELL, NOW = 2, 4


@pytest.fixture
def dialog(qtbot, document, answer):
    """With a routine of bless on the party and a wand's mage armor on Bren."""
    body = f'{SCORES}\nspells = {{ cleric = ["bless"] }}\ngear = ["wand of mage armor"]'
    document.apply(read_character, character_file(body, name="Ilsa", levels="cleric 1"))
    document.apply(read_character, character_file())
    made = RoutinesDialog(document, None)
    qtbot.addWidget(made)
    made.show()
    for spell, targets in (("bless", "il br"), ("mage armor", "br")):
        answer(choose(spell), on(targets))
        made.add.click()
    return made


def on(targets):
    def step(terms):
        QTest.keyClicks(terms.focusWidget(), targets)
        terms.accept()

    return step


def shown(dialog, column):
    return [dialog.table.rows.index(number, column).data() for number in range(dialog.table.rows.rowCount())]


def test_a_routine_is_built_without_casting_and_cast_in_one_undo_step(dialog, document, qtmodeltester):
    qtmodeltester.check(dialog.table.rows)
    before, bren = document.campaign, document.creatures()[1].id
    assert (shown(dialog, NOW), effects_on(document.table, bren)) == (["Ready", "Ready"], {})
    dialog.cast.click()
    assert set(effects_on(document.table, bren)) == {"bless", "mage-armor"}
    assert (shown(dialog, NOW)[0], dialog.cast.isEnabled()) == ("Ilsa has already cast Bless", False)
    document.undo()
    assert document.campaign == before


def test_castings_are_moved_edited_and_removed(dialog, document, answer):
    dialog.up.click()
    assert shown(dialog, SPELL) == ["Mage Armor (from an item)", "Bless"]
    answer(on("il"))
    QTest.keyClick(dialog.table, Qt.Key.Key_Return)
    assert len(document.campaign.all(Routine)[0].casts[0].targets) == 2
    QTest.keyClick(dialog.table, Qt.Key.Key_Delete)
    assert shown(dialog, SPELL) == ["Bless"]


def test_a_creature_that_is_gone_is_reported_and_removed(dialog, document):
    document.apply(remove_creature, document.creatures()[1].id)
    assert shown(dialog, NOW) == ["A target is no longer in the campaign"] * 2
    dialog.prune.click()
    assert (shown(dialog, SPELL), shown(dialog, NOW)) == (["Bless"], ["Ready"])


def test_editing_a_casting_whose_caster_is_gone_says_so(dialog, document):
    document.apply(remove_creature, document.creature_id)
    dialog.change.click()
    assert "no longer in the campaign" in dialog.error.text()


def test_routines_are_added_and_deleted(dialog, document, answer):
    def name_it(form):
        QTest.keyClicks(form.focusWidget(), "Before the door")
        form.accept()

    answer(name_it)
    dialog.new.click()
    assert (dialog.names.currentText(), shown(dialog, SPELL)) == ("Before the door", [])
    dialog.delete.click()
    assert (dialog.names.currentText(), len(shown(dialog, SPELL))) == ("Morning buffs", 2)
