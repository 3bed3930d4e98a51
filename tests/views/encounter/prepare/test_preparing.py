from PySide6.QtCore import Qt

from desktop.window import MainWindow
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.play import perform
from models.campaign.experience import foes, heroes
from models.campaign.fight import Fight
from models.creature.creature import Creature
from models.encounter.records import Encounter
from tests.window_fixtures import choose, command
from views.compendium.offers import offers
from views.document import Document
from views.encounter.ending.dialog import end_the_fight
from views.encounter.players.window import show_players
from views.encounter.prepare.adding import add_to_fight
from views.encounter.prepare.forecast import show_forecast
from views.widgets.rows_view import RowsView

Key = Qt.Key


def prepare(window):
    return window.workspace.show_page("Encounter").prepare


def texts(view, column=0):
    return [view.rows.index(row, column).data() for row in range(view.rows.rowCount())]


def select(view, text, column=0):
    view.setCurrentIndex(view.rows.index([each.strip() for each in texts(view)].index(text), column))


def typing(qtbot, *lines):
    def step(dialog):
        for line in lines:
            qtbot.keyClicks(dialog.search, line)
            qtbot.keyClick(dialog.search, Key.Key_Return)
        dialog.reject()

    return step


def retype(qtbot, view, text):
    view.setFocus()
    qtbot.keyClick(view, Key.Key_F2)
    editor = view.focusWidget()
    editor.selectAll()
    qtbot.keyClicks(editor, text)
    qtbot.keyClick(editor, Key.Key_Return)
    qtbot.waitUntil(lambda: view.state() is not view.State.EditingState)


def test_an_encounter_is_prepared_by_typing_and_is_there_after_a_restart(qtbot, window, answer):
    view = prepare(window)

    def name(dialog):
        qtbot.keyClicks(dialog.focusWidget(), "<b>Camp")
        dialog.accept()

    answer(name, typing(qtbot, "2 wolves", "2 ogres", "old moss", "party"))
    view.new.click()
    view.figures.add.click()
    assert texts(view.figures.table)[4:] == ["Wolf 1", "Wolf 2", "Ogre 1", "Ogre 2", "Old Mossjaw"]
    assert texts(view.figures.table, 1) == ["Party ▾"] * 4 + ["Foes ▾"] * 5
    assert (texts(view.list, 1)[-1], texts(view.list, 2)[-1]) == ("7", "hard")
    view.tabs.setCurrentWidget(view.treasure)
    qtbot.keyClicks(view.treasure.typed, "3 potions of jump\r250 gp\r")
    view.tabs.setCurrentWidget(view.notes)
    window.activateWindow()
    view.notes.text.setFocus()
    qtbot.waitUntil(view.notes.text.hasFocus)
    qtbot.keyClicks(view.notes.text, "Asleep")
    view.list.setFocus()
    path, campaign = window.document.path, window.document.campaign
    window.close_campaign()
    again = Document(path)
    stored = again.campaign.all(Encounter)[-1]
    again.close()
    assert (again.campaign == campaign, stored.notes, stored.coins.gp, stored.treasure[0].count) == (
        True,
        "Asleep",
        250,
        3,
    )


def test_every_table_is_a_sound_model(qtbot, window, qtmodeltester):
    view = prepare(window)
    for tab in range(view.tabs.count()):
        view.tabs.setCurrentIndex(tab)
    qtbot.waitUntil(lambda: not view.forecast.work.busy, timeout=20_000)
    tables = view.findChildren(RowsView)
    assert [bool(table.rows.rows) for table in tables] == [True] * 5
    for table in tables:
        qtmodeltester.check(table.rows)


def test_an_empty_campaign_says_what_to_do_first(qtbot, document):
    window = MainWindow(document)
    qtbot.addWidget(window)
    window.show()
    view = prepare(window)
    assert "New encounter" in view.list.empty
    assert not (view.fight.isVisible() or view.tabs.isVisible() or view.remove.isEnabled())


def test_initiative_is_typed_for_all_that_are_selected_and_nonsense_is_refused(qtbot, window):
    table = prepare(window).figures.table
    select(table, "Ogre 1", 5)
    qtbot.keyClick(table, Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    retype(qtbot, table, "17")
    assert texts(table, 5)[-3:] == ["17", "17", "+1"]
    retype(qtbot, table, "soon")
    assert "not an initiative" in window.workspace.refusal.text()


def test_level_xp_and_the_forecast_are_explained_in_the_side_panel(qtbot, window):
    view, panel = prepare(window), window.workspace.panel
    assert (panel.explanation.title, panel.explanation.total) == ("Encounter level", "7")
    select(view.figures.table, "Grusk", 6)
    assert (panel.explanation.title, panel.explanation.total) == ("XP", "637")
    view.tabs.setCurrentWidget(view.forecast)
    assert (view.forecast.work.isVisible(), view.forecast.table.empty) == (True, "Working it out…")
    qtbot.waitUntil(lambda: not view.forecast.work.busy, timeout=20_000)
    for column in range(1, 5):
        select(view.forecast.table, "Sefirel", column)
        assert panel.explanation.total == view.forecast.table.currentIndex().data()
        assert panel.explanation.sections


def test_an_extra_is_in_the_sidebar_only_while_its_sheet_is_open_or_once_it_is_kept(window):
    view, roster, document = prepare(window), window.workspace.sidebar.roster, window.document
    assert "   Ogre 1" not in texts(roster)
    select(view.figures.table, "Ogre 1")
    view.figures.sheet.click()
    assert (window.workspace.sidebar.pages.current, texts(roster)[-1]) == ("Party", "   Ogre 1")
    document.select(document.creatures()[0].id)
    assert "   Ogre 1" not in texts(roster)
    next(a for a in prepare(window).figures.more.menu().actions() if a.text() == "Keep as an NPC").trigger()
    assert "   Ogre 1" in texts(roster)


def test_only_the_extras_of_a_running_fight_are_offered_as_targets(window):
    def offered():
        return {creature.name for creature in window.document.creatures(fighting=True)} & {"Ogre 1", "Dire wolf 1"}

    assert offered() == set()
    prepare(window).fight.click()
    assert offered() == {"Ogre 1"}


def test_duplicating_and_removing_undo(window):
    view, document = prepare(window), window.document
    before = document.campaign
    view.duplicate.click()
    assert view.name.text() == "Raiders at the ferry 2"
    for _ in range(3):
        view.remove.click()
    assert (texts(view.list), document.campaign.where(Creature, "role", "extra")) == ([], ())
    for _ in range(4):
        document.undo()
    assert document.campaign == before


def test_the_compendium_adds_a_creature_to_an_encounter(qtbot, window, answer):
    document = window.document
    answer(choose("toll"), typing(qtbot, ""))
    offered = offers(document.library.creatures.find("owlbear"), document, window)
    next(offer for offer in offered if offer.text == "Add to an encounter").take()
    toll = Fight(document.campaign, document.campaign.all(Encounter)[1])
    assert toll.name(toll.figures[-1]) == "Owlbear"


def test_creatures_join_a_running_fight_which_has_its_forecast(qtbot, window, answer):
    prepare(window).fight.click()

    def look(dialog):
        qtbot.waitUntil(lambda: not dialog.panel.work.busy, timeout=20_000)
        assert "   Owlbear" in texts(dialog.panel.table)
        assert dialog.side_panel.explanation.title == "Falls in"
        dialog.reject()

    answer(typing(qtbot, "owlbear"), look)
    add_to_fight(window, window.document)
    show_forecast(window, window.document)
    fight = Fight.now(window.document.campaign)
    assert "Owlbear" in map(fight.name, fight.order)


def test_a_fight_ends_in_one_step_and_the_loot_that_is_left_is_taken_later(qtbot, window, answer, qtmodeltester):
    view, document = prepare(window), window.document
    view.fight.click()
    fight = Fight.now(document.campaign)
    grusk = heroes(fight)[1]
    document.apply(perform, ChangeHitPoints(targets=tuple(foes(fight)[:8]), amount=-45))
    before = document.campaign

    def end(dialog):
        assert texts(dialog.xp, 1)[1] == "525"
        select(dialog.foes, "Bugbear")
        qtbot.keyClick(dialog.foes, Key.Key_Space)
        assert texts(dialog.xp, 1)[1] == "637"
        dialog.xp.rows.setData(dialog.xp.rows.index(1, 1), 700)
        dialog.loot.table.rows.setData(dialog.loot.table.rows.index(1, 3), grusk)
        for table in (dialog.foes, dialog.xp, dialog.loot.table):
            qtmodeltester.check(table.rows)
        dialog.accept()

    def take(dialog):
        panel = dialog.findChild(RowsView).parent()
        qtbot.keyClick(panel.all_to, Key.Key_Down)
        dialog.accept()

    answer(end, take)
    command(window, "End the fight…")
    assert document.table.creature(grusk).xp - before.get(Creature, grusk).xp == 700
    assert "Masterwork battleaxe" in [holding.name for holding in document.table.sheet(grusk).fitted]
    select(view.list, "Raiders at the ferry")
    assert texts(view.list, 3) == ["prepared", "over, loot left"]
    view.loot.click()
    assert texts(view.list, 3) == ["prepared", "over"]
    document.undo()
    document.undo()
    assert document.campaign == before


def test_the_clock_is_not_moved_unasked_while_a_character_is_dying(window, answer):
    document = window.document
    prepare(window).fight.click()
    hero, now = heroes(Fight.now(document.campaign))[3], document.campaign.now
    document.apply(perform, ChangeHitPoints(targets=(hero,), amount=-document.table.sheet(hero).hit_points_left - 1))

    def end(dialog):
        assert dialog.warning.isVisible()
        assert "Sefirel is dying" in dialog.warning.text()
        dialog.accept()

    answer(end)
    end_the_fight(window, document)
    assert (Fight.running(document.campaign), document.campaign.now) == (None, now)


def test_the_player_window_follows_the_fight_and_closes_with_the_campaign(qtbot, window, qtmodeltester):
    players = show_players(window, window.document)
    assert (players.isWindow(), texts(players.order, 1)) == (True, ["Ilsa", "Grusk", "Dagna", "Sefirel"])
    prepare(window).fight.click()
    assert (players.round.text(), len(texts(players.order)), "Bugbear" in texts(players.order, 1)) == (
        "Round 1",
        12,
        False,
    )
    qtmodeltester.check(players.order.rows)
    qtbot.keyClick(players, Key.Key_F11)
    assert players.isFullScreen()
    assert show_players(window, window.document) is players
    window.close_campaign()
    assert not players.isVisible()


def test_creatures_of_one_kind_share_a_roll_of_initiative_unless_the_gm_says_otherwise(window):
    prepare(window).fight.click()
    fight = Fight.now(window.document.campaign)
    assert len({figure.initiative for figure in fight.figures if fight.name(figure).startswith("Orc")}) == 1


def test_a_fight_that_is_started_from_the_sidebar_takes_the_keyboard(qtbot, window):
    view = prepare(window)
    window.activateWindow()
    window.workspace.sidebar.pages.setFocus()
    qtbot.waitUntil(window.workspace.sidebar.pages.hasFocus)
    view.fight.click()
    assert window.focusWidget() is window.workspace.page("Encounter").fight.board
