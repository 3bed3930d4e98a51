import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from models.actions.creatures import remove_creature
from models.campaign.records import Homebrew
from models.core.money import Coins
from models.exchange.characters.reading import read_character
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import character_file
from tests.gear_builders import belongings, item_id
from tests.window_fixtures import choose
from views.document import Document
from views.load.gear_tab import GearTab
from views.load.inventory_rows import Spot
from views.load.page import LoadPage

BREN = """coins = { gp = 50 }
gear = [{ item = "longsword", use = "main hand" }, "dagger", "haversack", { item = "tent", in = "haversack" },
  "12 crowbars", "2 potion of cure light wounds"]"""


def shown(qtbot, view):
    qtbot.addWidget(view)
    view.resize(820, 630)
    view.show()
    view.activateWindow()
    qtbot.waitUntil(view.isActiveWindow)
    view.table.setFocus()
    return view


@pytest.fixture
def page(qtbot, document):
    document.apply(read_character, character_file(BREN))
    document.apply(read_character, character_file('gear = ["sack"]', name="Ilsa"))
    return shown(qtbot, LoadPage(document))


@pytest.fixture
def ids(page):
    return [creature.id for creature in page.document.creatures()]


def spot(page, holder, name):
    return Spot(holder, item_id(page.document.table, holder, name))


def texts(view):
    model = view.rows
    return [[model.index(r, c).data().strip() for c in range(model.columnCount())] for r in range(model.rowCount())]


def drag(page, source, target):
    table = page.table
    table.select_spot(target)
    point, data = QPointF(table.visualRect(table.currentIndex()).center()), table.begin_drag(source)
    table.select_spot(source)
    for event in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(table.viewport(), event(point, Qt.MoveAction, data, Qt.LeftButton, Qt.NoModifier))


def test_the_page_shows_who_carries_what(page, qtmodeltester):
    rows = texts(page.table)
    assert rows[0] == ["▾", "Bren", "", "", "71 lb", "of 100 lb", "Heavy load"]
    assert ["▾", "Handy haversack", "carried", "1", "5 lb", "2,000 gp", "20 of 120 lb, move"] in rows
    assert [row[1] for row in rows[-3:]] == ["Purse", "Ilsa", "Sack"]
    assert "check penalty -6" in page.summary.costs.text()
    qtmodeltester.check(page.table.rows)
    qtmodeltester.check(page.summary.drops.rows)


def test_a_key_sets_the_use_and_the_selection_stays_on_the_item(page, ids, qtbot):
    dagger = spot(page, ids[0], "dagger")
    page.table.select_spot(dagger)
    qtbot.keyClick(page.table, Qt.Key_M)
    uses = belongings(page.document.table, ids[0])
    assert (uses["Dagger"], uses["Longsword"], page.table.current) == ("main hand", "carried", dagger)


def test_a_count_is_edited_in_place(page, ids, qtbot):
    page.table.select_key(spot(page, ids[0], "crowbar"), 3)
    qtbot.keyClick(page.table, Qt.Key_Return)
    editor = page.table.focusWidget()
    qtbot.keyClicks(editor, "3")
    qtbot.keyClick(editor, Qt.Key_Return)
    qtbot.waitUntil(lambda: "Crowbar ×3" in belongings(page.document.table, ids[0]))


def test_space_folds_a_container_and_enter_looks_it_up(page, ids, qtbot):
    page.table.select_spot(spot(page, ids[0], "handy"))
    qtbot.keyClick(page.table, Qt.Key_Space)
    assert "Tent" not in [row[1] for row in texts(page.table)]
    with qtbot.waitSignal(page.document.entry_opened) as opened:
        qtbot.keyClick(page.table, Qt.Key_Return)
    assert opened.args[0].name == "Handy haversack"


def test_dragging_puts_a_container_into_anothers_and_undo_brings_it_back(page, ids):
    before = page.document.campaign
    drag(page, spot(page, ids[0], "handy"), spot(page, ids[1], "sack"))
    assert "Sack > Handy haversack > Tent" in belongings(page.document.table, ids[1])
    page.document.undo()
    assert page.document.campaign == before


def test_the_keyboard_moves_part_of_a_stack(page, ids, qtbot, answer):
    def five(form):
        qtbot.keyClick(form.focusWidget(), Qt.Key_A, Qt.ControlModifier)
        qtbot.keyClicks(form.focusWidget(), "5")
        qtbot.keyClick(form.focusWidget(), Qt.Key_Return)

    page.table.select_spot(spot(page, ids[0], "crowbar"))
    answer(choose("sack"), five)
    qtbot.keyClick(page.table, Qt.Key_G)
    assert "Sack > Crowbar ×5" in belongings(page.document.table, ids[1])


def test_coins_are_dragged_into_a_container_and_back_to_the_purse(page, ids, answer):
    answer(lambda form: form.accept())
    drag(page, Spot(ids[0], purse=True), spot(page, ids[0], "handy"))
    assert page.document.table.creature(ids[0]).coins == Coins()
    page.table.select_spot(spot(page, ids[0], "gold piece"))
    page.commands["Back to the purse"].trigger()
    assert page.document.table.creature(ids[0]).coins == Coins(gp=50)


@pytest.mark.parametrize(
    ("key", "labels"), [(Qt.Key_P, ["Crowbar ×6"] * 2), (Qt.Key_E, []), (Qt.Key_N, ["Crowbar ×12"])]
)
def test_the_forms_split_sell_and_edit_with_their_defaults(page, ids, qtbot, answer, key, labels):
    page.table.select_spot(spot(page, ids[0], "crowbar"))
    answer(lambda form: form.accept())
    qtbot.keyClick(page.table, key)
    assert [h.label for h in page.document.table.sheet(ids[0]).inventory if "Crowbar" in h.label] == labels


def test_use_is_offered_only_for_what_can_be_used(page, ids, answer):
    page.table.select_spot(spot(page, ids[0], "crowbar"))
    assert not page.commands["Use"].isEnabled()
    page.table.select_spot(spot(page, ids[0], "potion"))
    answer(lambda form: form.accept())
    page.commands["Use"].trigger()
    assert "Potion of cure light wounds" in belongings(page.document.table, ids[0])


def test_the_advice_is_stored_in_one_step(page, qtbot):
    drops = page.summary.drops
    assert [row[:2] for row in texts(drops)] == [
        ["For medium, drop 5 lb", "Crowbar"],
        ["For light, drop 38 lb", "Crowbar ×8"],
    ]
    qtbot.mouseClick(drops.viewport(), Qt.LeftButton, pos=drops.visualRect(drops.rows.index(1, 2)).center())
    assert page.summary.state.text() == "Bren carries 31 lb: light load"
    assert drops.isHidden()


def test_the_bar_follows_a_house_rules_states(page):
    page.document.apply(switch_rule, RULES["strength-load"], True)
    words = ["unencumbered to 50 lb", "encumbered to 100 lb", "overloaded to 200 lb", "stunned"]
    assert page.summary.bar.segments() == list(zip(words, [1, 0.38, 0, 0], strict=True))


@pytest.mark.parametrize(
    ("name", "column", "total"), [("handy", 4, "5 lb"), ("crowbar", 4, "60 lb"), ("crowbar", 5, "24 gp")]
)
def test_weight_and_price_explain_themselves(page, ids, qtbot, name, column, total):
    with qtbot.waitSignal(page.document.explained) as explained:
        page.table.select_key(spot(page, ids[0], name), column)
    assert explained.args[0](page.document.table).total == total


def test_what_was_moved_and_removed_is_so_after_reopening_and_can_still_be_undone(page, ids, qtbot):
    before = page.document.campaign
    drag(page, spot(page, ids[0], "handy"), spot(page, ids[1], "sack"))
    page.table.select_spot(spot(page, ids[1], "sack"))
    qtbot.keyClick(page.table, Qt.Key_Delete)
    page.document.close()
    reopened = Document(page.document.path)
    assert belongings(reopened.table, ids[1]) == {}
    reopened.undo()
    reopened.undo()
    assert reopened.campaign == before
    reopened.close()


def test_the_page_outlives_its_creatures(page, ids):
    page.table.select_spot(spot(page, ids[0], "tent"))
    for creature_id in ids:
        page.document.apply(remove_creature, creature_id)
    assert texts(page.table) == []
    assert not page.add_button.isEnabled()


def test_gear_is_added_bought_refused_granted_and_named_by_typing(qtbot, document, answer):
    document.apply(read_character, character_file("coins = { gp = 20 }"))
    tab = shown(qtbot, GearTab(document))

    def shop(dialog):
        def enter(text, modifier=Qt.NoModifier):
            dialog.search.setText(text)
            qtbot.keyClick(dialog.search, Qt.Key_Return, modifier)

        enter("+1 flaming longsword")
        enter("20 arrows", Qt.ShiftModifier)
        enter("3 sunr")
        enter("full plate", Qt.ShiftModifier)
        assert "more than the 19 gp" in dialog.fault.text()
        enter("keen club")
        assert "at least a +1" in dialog.fault.text()
        dialog.reason.setText("a relic")
        dialog.add()
        enter("<b>Odd</b> & old key")
        dialog.search.setText("wand of bless")
        assert dialog.about.text().startswith("Wand of bless: 750 gp")
        dialog.reject()

    answer(shop)
    qtbot.keyClick(tab.table, Qt.Key_A)
    assert list(belongings(document.table, document.creature_id)) == [
        "+1 flaming longsword",
        "Arrow ×20",
        "Sunrod ×3",
        "Keen club",
        "<b>Odd</b> & old key",
    ]
    assert len(document.campaign.all(Homebrew)) == 1
    assert document.sheet.creature.coins == Coins(gp=19)
