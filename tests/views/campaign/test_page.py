import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit

from models.exchange.characters.reading import read_character
from models.gear.item import Item
from models.gear.secret import Secret
from tests.builders import character_file
from tests.window_fixtures import shown
from views.campaign.page import CampaignPage
from views.campaign.roster.card import choose_portrait
from views.campaign.treasure.stash_panel import StashPanel


@pytest.fixture
def whole(qtbot, document):
    document.apply(read_character, character_file("coins = { gp = 50 }"))
    document.apply(read_character, character_file(name="Ilsa", race="elf", levels="fighter 3 / rogue 1"))
    made = CampaignPage(document)
    qtbot.addWidget(made)
    made.show()
    return made


@pytest.fixture
def page(whole):
    return whole.show_tab("Ledger")


def texts(model):
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def filled(amount, reason, who=0):
    def step(form):
        fields = {field.accessibleName(): field for field in form.findChildren(QLineEdit)}
        fields["Reason"].setText(reason)
        fields["Amount"].setText(amount)
        if box := form.findChild(QComboBox):
            box.setCurrentIndex(who)
        form.accept()

    return step


def test_money_moves_through_the_ledger_with_its_reasons(page, whole, answer, qtmodeltester):
    answer(filled("100", "hoard", who=1), filled("5 sp", "ale"), filled("10 gp", "a bet"))
    for name in ("Receive…", "Pay…", "Hand over…"):
        page.buttons[name].click()
    assert [row[1:3] for row in texts(page.ledger.rows)] == [
        ["to Ilsa: a bet", "−10 gp"],
        ["ale", "−5 sp"],
        ["hoard", "+50 gp"],
    ]
    assert [row[:2] for row in texts(page.party.rows)] == [
        ["Bren", "89.5 gp"],
        ["Ilsa", "60 gp"],
        ["In all", "149.5 gp"],
    ]
    log = whole.show_tab("Log").log
    assert texts(log.model)[-1][1] == "Bren gives 10 gp (to Ilsa: a bet)."
    for model in (page.party.rows, page.ledger.rows, log.model):
        qtmodeltester.check(model)


def test_choosing_a_member_shows_their_ledger(page):
    ilsa = page.document.creatures()[1].id
    page.party.select_key(ilsa)
    assert page.document.creature_id == ilsa


def test_the_campaign_is_renamed_but_never_to_nothing(page, whole, qtbot):
    for name in ("Harrow Ford", " "):
        whole.name.selectAll()
        qtbot.keyClicks(whole.name, name)
        qtbot.keyClick(whole.name, Qt.Key_Return)
        assert whole.name.text() == page.document.campaign.info.name == "Harrow Ford"


@pytest.mark.parametrize(("keys", "reached"), [("Ctrl+Tab", "Ledger"), ("Ctrl+Shift+Tab", "XP")])
def test_ctrl_tab_is_not_caught_by_the_tabs_within_a_tab(qtbot, window, keys, reached):
    page = window.workspace.show_page("Campaign")
    page.show_tab("Treasure").stash.table.setFocus()
    qtbot.keySequence(window.focusWidget(), QKeySequence(keys))
    assert page.tabs.tabText(page.tabs.currentIndex()) == reached


def test_a_portrait_is_looked_for_beside_the_campaign(whole, document, monkeypatch):
    folders = []
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *given: (folders.append(given[2]), ""))
    choose_portrait(document, whole)
    assert folders == [str(document.path.parent)]


def test_an_item_is_stashed_hidden_and_identified_by_keys(qtbot, document, answer):
    stash = shown(qtbot, StashPanel(document))
    stash.table.setFocus()
    qtbot.keyClick(stash.table, Qt.Key.Key_Insert)
    qtbot.keyClicks(stash.focusWidget(), "+1 heavy flail\r")
    stash.table.setFocus()
    qtbot.keyClick(stash.table, Qt.Key.Key_H)
    assert Secret.of(*document.campaign.all(Item)).unidentified
    answer(lambda form: form.accept())
    qtbot.keyClick(stash.table, Qt.Key.Key_I)
    assert not Secret.of(*document.campaign.all(Item)).unidentified
