import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSpinBox, QWidget

from models.stats.modifier import BonusType, Modifier
from tests.window_fixtures import choose, command

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(window):
    return window.workspace.show_page("Party").show_tab("Sheet")


def texts(view):
    model = view.rows
    return [[model.index(r, c).data().strip() for c in range(model.columnCount())] for r in range(model.rowCount())]


def row_named(view, name, column=1):
    return next(number for number, cells in enumerate(texts(view)) if cells[column].startswith(name))


def click(qtbot, view, row, column):
    index = view.rows.index(row, column)
    view.scrollTo(index)
    qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())


def field(dialog, name):
    kinds = (QLineEdit, QSpinBox, QComboBox)
    return next(w for w in dialog.findChildren(QWidget) if isinstance(w, kinds) and w.accessibleName() == name)


def press(parent, text):
    next(button for button in parent.findChildren(QAbstractButton) if button.text() == text).click()


def select(window, name):
    window.document.select(next(creature.id for creature in window.document.creatures() if creature.name == name))


def panel(window):
    return window.workspace.panel.text.toPlainText()


def test_armor_class_is_itemized_by_bonus_type(tab):
    assert [column.title for column in tab.armor.rows.columns[1:7]] == [
        "Total",
        "Base",
        "Armor",
        "Shield",
        "Dex",
        "Size",
    ]
    assert [cells[:7] for cells in texts(tab.armor)] == [
        ["Armor class", "26*", "10", "+5", "+1", "+5", "+1"],
        ["Touch", "17*", "10", "·", "·", "+5", "+1"],
        ["Flat-footed", "21", "10", "+5", "+1", "·", "+1"],
    ]


def test_selecting_a_number_shows_what_counts_what_does_not_and_what_would(qtbot, window, tab):
    click(qtbot, tab.armor, 0, 1)
    for words in ("Ring of protection +1", "Barkskin already gives +3", "against the chosen foe"):
        assert words in panel(window)
    qtbot.mouseClick(tab.tiles["save.will"], LEFT)
    assert "against fear" in panel(window)


def test_ticking_an_effect_moves_the_sheet_and_the_open_breakdown(qtbot, window, tab):
    click(qtbot, tab.armor, 0, 1)
    tab.effects.table.rows.setData(
        tab.effects.table.rows.index(1, 0), Qt.CheckState.Checked, Qt.ItemDataRole.CheckStateRole
    )
    assert (texts(tab.armor)[0][1], texts(tab.attacks.table)[0][2]) == ("27*", "+15/+15/+10")
    assert "Haste" in panel(window)
    assert texts(tab.effects.table)[1] == ["Haste (CL 6)", "6 rounds left"]


def test_the_clock_runs_an_effect_out(window, tab):
    assert texts(tab.effects.table)[0][1] == "58 min left"
    command(window, "Pass: hour")
    assert (window.workspace.clock.time.text(), texts(tab.effects.table)[0][1]) == ("12 Seedtime, 15:20", "off")
    assert "Barkskin ends on Ilsa" in window.workspace.news.text()


def test_an_effect_is_added_with_its_caster_level_and_an_unknown_one_by_name(window, tab, answer):
    def at_level_twelve(dialog):
        field(dialog, "Caster level").setValue(12)
        dialog.accept()

    answer(choose("shield of faith"), at_level_twelve, choose("<b>R&D</b> hex"), lambda dialog: dialog.accept())
    press(tab.effects, "Add…")
    press(tab.effects, "Add…")
    assert texts(tab.effects.table)[2:] == [["Shield of Faith (CL 12)", "12 min left"], ["<b>R&D</b> hex", ""]]
    assert texts(tab.armor)[0][1] == "29*"


def test_a_modifier_of_ones_own_goes_on_the_selected_number_and_a_bad_one_is_pointed_out(qtbot, window, tab, answer):
    def fill(dialog):
        field(dialog, "Name").setText("<i>Blessing</i>")
        field(dialog, "Value").setText("levle // 2")
        dialog.accept()
        assert 'did you mean "level"' in dialog.error.text()
        field(dialog, "Value").setText("level // 2")
        dialog.accept()

    qtbot.mouseClick(tab.tiles["initiative"], LEFT)
    answer(fill)
    window.workspace.panel.modifier_button.click()
    assert (tab.tiles["initiative"].text(), "<i>Blessing</i>" in panel(window)) == ("+8", True)
    features = window.workspace.show_page("Party").show_tab("Features")
    features.modifiers.select_key(0)
    qtbot.keyClick(features.modifiers, Qt.Key.Key_Delete)
    assert window.document.sheet.stat("initiative").total == 5


def test_a_modifier_added_to_an_attack_reaches_that_weapon_alone(qtbot, window, tab, answer):
    def fill(dialog):
        field(dialog, "Name").setText("Whetstone")
        dialog.accept()

    before = [str(attack.damage) for attack in window.document.sheet.attacks]
    click(qtbot, tab.attacks.table, 0, 3)
    answer(fill)
    window.workspace.panel.modifier_button.click()
    assert [str(attack.damage) for attack in window.document.sheet.attacks] == ["1d4+5", *before[1:]]


def test_odds_follow_the_armor_class_and_power_attack_has_a_best_amount(window, tab):
    select(window, "Grusk")
    tab.attacks.armor_class.setValue(10)
    easy = texts(tab.attacks.table)[0]
    tab.attacks.armor_class.setValue(25)
    hard = texts(tab.attacks.table)[0]
    assert (easy[5], easy[7].split(":")[0], hard[5], hard[7].split(":")[0]) == ("95%", "6", "45%", "0")


def test_the_odds_explain_themselves(qtbot, window, tab):
    click(qtbot, tab.attacks.table, 0, 5)
    assert "+14 hits on 6 or more: 75%, of which 11.25% is a critical" in panel(window)


def test_a_click_rolls_a_row_into_the_log(qtbot, window, tab):
    click(qtbot, tab.attacks.table, 0, tab.attacks.table.rows.columnCount() - 1)
    logged = window.document.log_page(0, 1)[0].text
    assert logged.startswith("Ilsa, +1 rapier, against AC 20: 19 (5+14) misses; 28 (19+9) threatens")
    assert window.workspace.news.text() == logged


def test_a_proposed_row_can_be_pinned(qtbot, window, tab):
    table = tab.attacks.table
    table.setCurrentIndex(table.rows.index(row_named(table, "Within 30 ft"), 1))
    qtbot.keyClick(table, Qt.Key.Key_Space)
    pinned = window.document.sheet.creature.rows[-1]
    assert (pinned.pinned, pinned.situation.describe(window.document.library), table.current) == (
        True,
        "Within 30 ft",
        pinned,
    )


def test_a_row_is_added_named_and_removed(qtbot, window, tab, answer):
    def fill(dialog):
        press(dialog.editor, "Add…")
        assert dialog.outcome.text().startswith("+16/+11")
        dialog.name.setText("Pincer")
        dialog.accept()

    answer(fill, choose("flanking"))
    press(tab.attacks, "Add row…")
    table = tab.attacks.table
    assert texts(table)[row_named(table, "Pincer")][2] == "+16/+11"
    table.setCurrentIndex(table.rows.index(row_named(table, "Pincer"), 1))
    qtbot.keyClick(table, Qt.Key.Key_Delete)
    assert "Pincer" not in str(texts(table))


def test_daily_uses_are_spent_and_come_back_with_rest(qtbot, window, tab):
    select(window, "Grusk")
    click(qtbot, tab.pools.table, 0, 2)
    assert texts(tab.pools.table)[0][:2] == ["Rage", "1 / 2"]
    press(window.workspace.clock, "Rest")
    assert texts(tab.pools.table)[0][:2] == ["Rage", "2 / 2"]


def test_typing_a_number_wounds_or_heals(qtbot, window):
    heading = window.workspace.show_page("Party").heading
    for typed, shown in (
        ("-12", "hp 29 / 54"),
        ("+5", "hp 34 / 54"),
        ("-3n", "hp 34 / 54 · 3 nonlethal"),
        ("36", "hp -2 / 54 · dying"),
    ):
        qtbot.keyClicks(heading.wound, typed)
        qtbot.keyClick(heading.wound, Qt.Key.Key_Return)
        assert heading.health.text() == shown


def test_states_stand_side_by_side_and_one_can_be_added(window, answer):
    def fill(dialog):
        press(dialog, "Add…")
        dialog.accept()

    select(window, "Grusk")
    states = window.workspace.show_page("Party").show_tab("States")
    answer(fill, choose("haste"))
    press(states, "Add state…")
    assert [column.title for column in states.table.rows.columns[1:]] == [
        "Now",
        "Raging",
        "Raging and enlarged",
        "With haste (CL 5)",
    ]
    assert texts(states.table)[0] == ["Armor class", "17", "15  (-2)", "13  (-4)", "18  (+1)"]


def test_notes_being_typed_go_to_their_own_creature_when_another_is_selected(qtbot, window):
    ilsa = window.document.creature_id
    notes = window.workspace.show_page("Party").show_tab("Features").notes
    qtbot.keyClicks(notes, "Owes <Bob> 5 gp")
    select(window, "Grusk")
    assert (window.document.table.creature(ilsa).notes, notes.toPlainText()) == ("Owes <Bob> 5 gp", "")


def test_the_to_hit_column_widens_for_a_long_full_attack_and_keeps_the_selection(window, tab):
    table = tab.attacks.table
    table.setCurrentIndex(table.rows.index(0, 2))
    before, chosen = table.columnWidth(2), table.current
    window.document.edit("levels", levels=("fighter",) * 20)
    full_attack = table.rows.index(0, 2).data()
    assert full_attack.count("/") == 3
    assert table.columnWidth(2) > max(before, table.fontMetrics().horizontalAdvance(full_attack))
    assert table.current == chosen


def test_a_long_breakdown_stays_where_it_was_scrolled_to_until_another_number_is_chosen(qtbot, window, tab):
    document, bar = window.document, window.workspace.panel.text.verticalScrollBar()
    many = tuple(Modifier("ac, save.*", BonusType.DODGE, 1, source=f"Blessing {n}") for n in range(60))
    document.edit("modifiers", modifiers=many)
    document.explain_stat("ac")
    qtbot.waitUntil(bar.isVisible)
    bar.setValue(200)
    document.edit("modifiers", modifiers=many[1:])
    assert "Blessing 0" not in panel(window)
    assert bar.value() == 200
    document.explain_stat("save.will")
    assert bar.value() == 0
