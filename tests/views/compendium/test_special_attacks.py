import pytest

from models.content.magic import Spell
from models.content.pack import entry_fields
from views.compendium.homebrew.dialog import EntryDialog
from views.compendium.homebrew.draft import Draft
from views.compendium.text.strikes import strike_text


@pytest.mark.parametrize("spell_id", ["fireball", "cloudkill", "color-spray", "acid-arrow"])
def test_the_editor_gives_back_a_spells_strikes_as_they_were(qtbot, document, spell_id):
    spell, saved = document.library.spells[spell_id], []
    fields = entry_fields(spell) | {"name": "Copy", "id": "copy"}
    dialog = EntryDialog(None, Draft(document.table, Spell), fields, None, saved.append)
    qtbot.addWidget(dialog)
    dialog.accept()
    assert saved[0].strikes == spell.strikes


def test_a_poison_reads_as_a_line(document):
    attack = document.library.items["wyvern-poison"].special_attacks[0]
    expected = "Fortitude DC 17; if it fails, 2d6 Con damage; after 1 minute: 2d6 Con damage"
    assert strike_text(attack, document.library) == expected
