"""A new user's way through the window, by the keyboard alone."""

from functools import partial

import pytest
from PySide6.QtWidgets import QApplication

from desktop.window import MainWindow
from models.actions.building import start_character
from models.actions.items import give_item
from models.content.items import Design
from models.crafting.job import Job
from models.creature.labels import description
from tests.desktop.keyboard import keys, type_in
from tests.views.printing.reading import page_texts
from tests.window_fixtures import shown
from views.sheet.build.checklist import left_to_do
from views.widgets import theme

PARTY = {"Brand": "fighter", "Tam": "cleric", "Odo": "rogue", "Mira": "wizard"}


@pytest.fixture
def user(qtbot, answer):
    """`user.opens(key, step, ...)` presses a key, and has each step work the next dialog once that has the keyboard."""

    class User:
        def opens(self, key, *steps):
            window = QApplication.activeWindow()
            answer(*map(self._when_ready, steps))
            keys(key)
            window.activateWindow()  # as a window manager would
            qtbot.waitUntil(window.isActiveWindow)

        def _when_ready(self, step):
            def run(dialog):
                dialog.activateWindow()
                qtbot.waitUntil(dialog.isActiveWindow)
                step(dialog)

            return run

        def finds(self, text, *steps):
            self.opens("Ctrl+K", entering(text), *steps)

    return User()


def entering(text, *then):
    def step(_dialog):
        type_in(text)
        keys(*(then or ["Return"]))

    return step


def holdings(window):
    return {holding.name: holding for holding in window.document.sheet.inventory}


def test_a_party_is_made_outfitted_crafts_is_printed_and_is_there_next_time(qtbot, user, tmp_path):
    window, pdf = shown(qtbot, MainWindow()), tmp_path / "Mira.pdf"
    keys("Tab")
    user.opens("Return", entering(str(tmp_path / "Vale")))
    for name, calling in PARTY.items():

        def build(_guide, name=name, calling=calling):
            type_in(name)
            keys("Alt+N")
            user.opens("Return", entering(calling))
            keys("Alt+F", "Ctrl+Return")

        user.opens("Ctrl+N", build)
        assert calling in description(window.document.sheet)
        assert left_to_do(window.document.sheet) == []
    assert [creature.name for creature in window.document.creatures()] == list(PARTY)

    user.finds("Mira")
    user.opens("Ctrl+L", entering(""), lambda _: keys("3", "Return", "Alt+F", "Ctrl+Return"))
    assert window.document.sheet.creature.rolls[1] == 3
    user.finds("receive money", entering("400 gp"))
    purse = window.document.sheet.creature.coins.value
    user.opens("Ctrl+G", entering("crowbar", "Shift+Return", "Esc"))
    assert window.document.sheet.creature.coins.value == purse - 200
    user.opens("G", entering("backpack mira"))
    assert holdings(window)["Crowbar"].item.container == holdings(window)["Backpack"].item.id

    user.finds("award xp", entering("4800"))
    keys("Ctrl+3", "Ctrl+F")
    type_in("scroll")
    keys("Down")
    user.opens("Return", entering(""))
    (job,) = window.document.campaign.all(Job)
    keys("Return")
    assert not window.document.campaign.all(Job)
    assert job.name in holdings(window)

    def save(dialog):
        qtbot.waitUntil(dialog.save_button.isEnabled, timeout=60_000)
        for _ in range(20):
            if not dialog.save_button.hasFocus():
                keys("Tab")
        user.opens("Return", entering(str(pdf)))
        keys("Esc")

    user.opens("Ctrl+P", save)
    assert "crowbar" in " ".join(page_texts(pdf.read_bytes())).lower()

    keys("Ctrl+Q")
    window = shown(qtbot, MainWindow())
    keys("Return")
    assert (window.workspace.bookmark.page, window.document.sheet.creature.name) == ("Workshop", "Mira")
    assert job.name in holdings(window)


def test_enter_after_the_name_goes_on_to_the_races_and_a_fighter_has_no_step_for_spells(qtbot, document, user):
    shown(qtbot, MainWindow(document))

    def build(guide):
        type_in("Brand")
        keys("Return", "Home", "Up", "Space", "Alt+N")
        user.opens("Return", entering("fighter"))
        assert "Spells" not in [guide.steps[row.value].name for row in guide.list.rows.rows]
        keys("Ctrl+Return")

    user.opens("Ctrl+N", build)
    assert description(document.sheet) == "Halfling fighter 1"
    user.finds("fill in the rest")
    assert left_to_do(document.sheet) == []


def test_a_design_is_chosen_and_bought_in_the_armory(window, user):
    keys("Ctrl+2")
    user.opens("Ctrl+F", entering("sickle"))
    keys("Ctrl+Return")
    assert "Sickle" in holdings(window)


def test_an_empty_workshop_begins_at_a_new_job(qtbot, document):
    document.apply(start_character)
    window = shown(qtbot, MainWindow(document))
    keys("Ctrl+3")
    assert window.workspace.page("Workshop").new.hasFocus()


def test_a_refusal_does_not_follow_to_another_page(window):
    window.document.act(give_item, "nobody", Design(item="sickle"))
    assert window.workspace.refusal.isVisible()
    keys("Ctrl+3")
    assert not window.workspace.refusal.isVisible()


def test_the_house_rules_are_searched_from_their_list(window):
    keys("Ctrl+9", "Ctrl+F")
    assert window.workspace.page("Rules").search.hasFocus()


def test_the_keyboard_comes_back_to_the_armorys_tab_that_is_shown(window):
    keys("Ctrl+2", "Ctrl+Tab", "Ctrl+1", "Ctrl+2")
    assert window.workspace.page("Armory").upgrades.isAncestorOf(QApplication.focusWidget())


def test_the_button_that_has_the_keyboard_stands_out(qapp, window, request):
    request.addfinalizer(partial(qapp.setStyleSheet, qapp.styleSheet()))
    request.addfinalizer(partial(qapp.setPalette, qapp.palette()))
    theme._use(qapp, theme.LIGHT)
    pushed = window.workspace.sidebar.buttons[0]
    before = pushed.grab().toImage().pixelColor(4, 4).name()
    pushed.setFocus()
    assert pushed.grab().toImage().pixelColor(4, 4).name() == theme.LIGHT.selection != before
