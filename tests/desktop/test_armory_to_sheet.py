"""A weapon from the armory, through the workshop and the inventory, to the attack table and the printed sheet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from desktop.frame.workspace import Workspace
from desktop.window import MainWindow
from models.content.items import Use
from models.core.money import GP
from models.exchange.characters.reading import read_character
from tests.builders import character_file
from tests.views.printing.reading import text_of
from tests.window_fixtures import choose, command, shown
from views.sheet.attack_panel import AttackPanel

WIZARD = """
abilities = { str = 12, int = 18 }
xp = 70000
coins = { gp = 10000 }
feats = ["Craft Magic Arms and Armor"]
gear = [{ item = "club", use = "main hand" }]
[spells.wizard]
known = ["fireball"]
"""
NAME = "+1 flaming dagger"


def texts(row):
    return [getattr(cell, "text", cell) for cell in row.cells]


def test_a_designed_weapon_is_crafted_equipped_and_printed(qtbot, document, answer):
    document.apply(read_character, character_file(WIZARD, name="Mira", levels="wizard 12"))
    window = shown(qtbot, MainWindow(document))
    workspace = window.findChild(Workspace)

    armory = workspace.show_page("Armory")
    answer(choose("dagger"))
    armory.choose_button.click()
    armory.form.properties.select_key(("flaming", ""))
    qtbot.keyClick(armory.form.properties, Qt.Key.Key_Space)
    assert armory.name.text() == NAME

    answer(lambda dialog: dialog.start_button.click())
    armory.send_button.click()
    mira = document.sheet.creature
    assert (mira.coins.value, mira.xp) == ((10_000 - 4302) * GP, 70_000 - 320)

    def wait(span):
        def step(dialog):
            dialog.findChild(QLineEdit).setText(span)
            dialog.accept()

        answer(step)
        workspace.clock.buttons[-1].menu().actions()[-1].trigger()
        return [holding.name for holding in document.sheet.fitted]

    assert wait("7 days") == ["Club"]
    assert wait("1 day") == ["Club", NAME]

    inventory = workspace.show_page("Load").table.rows
    line = next(number for number, row in enumerate(inventory.rows) if NAME in " ".join(texts(row)))
    use = [column.title for column in inventory.columns].index("Use")
    assert inventory.setData(inventory.index(line, use), Use.MAIN_HAND)

    first = " | ".join(texts(workspace.show_page("Party").findChild(AttackPanel).table.rows.rows[0]))
    assert NAME in first
    assert "+8/+3" in first
    assert "1d4+2 + 1d6 fire" in first

    printed = []

    def read(dialog):
        qtbot.waitUntil(lambda: dialog.printout is not None)
        printed.append(text_of(dialog.printout))
        dialog.reject()

    answer(read)
    command(window, next(action.text() for action in window.commands if action.text().startswith("Print")))
    assert f"{NAME} +8/+3" in printed[0]
    assert "1d4+2 + 1d6 fire" in printed[0]
