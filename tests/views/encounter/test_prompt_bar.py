"""Questions that wait for an answer."""

from PySide6.QtCore import Qt

from models.core.change import Change
from models.core.prompt import Prompt


def test_a_players_dice_are_asked_for_and_the_keyboard_comes_back(gm):
    gm.view.own_dice.click()
    gm.press("A")
    bar = gm.window.workspace.prompt.view
    assert "the d20?" in bar.question.text()
    gm.type("21\r")
    assert "1 to 20" in gm.refusal
    gm.type("15\r")
    assert "a hit" in bar.story.text()
    gm.type("7\r")
    while bar.isVisible():
        gm.press("Return")
    assert (gm.document.undo_label, gm.view.board.hasFocus()) == ("Grusk hits Goblin 1", True)
    assert any(line.startswith("Damage:") and ": 7)" in line for line in gm.log)


def test_a_question_is_dismissed_with_all_that_led_to_it(gm):
    gm.view.own_dice.click()
    before = gm.document.campaign
    gm.press("A", "N", "Esc")
    assert (gm.document.campaign, gm.window.workspace.prompt.isVisible()) == (before, False)


def test_a_question_shows_on_any_page_and_its_options_have_keys(window, qtbot):
    assert not window.workspace.prompt.children()
    options = ("Bless", "Barkskin", *(f"Spell {number}" for number in range(9)))
    prompt = Prompt(id="q", text="Which <b>ends?", options=options, kind="gone")
    window.document.apply(lambda _: Change("Ask", (prompt,)))
    bar = window.workspace.prompt.view
    assert (bar.hasFocus(), bar.all_options.isVisible()) == (True, True)
    assert [button.key for button in bar.options[:3]] == ["B or Enter", "A", "S"]
    qtbot.keyClick(bar, Qt.Key.Key_Escape)
    assert (bar.isVisible(), window.workspace.sidebar.pages.hasFocus()) == (False, True)
