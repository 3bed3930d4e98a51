import pytest
from PySide6.QtCore import Qt

from models.exchange.characters.reading import read_character
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import character_file
from tests.window_fixtures import choose, command, shown
from views.campaign.xp.tab import XpTab


@pytest.fixture
def tab(qtbot, document):
    document.apply(read_character, character_file("xp = 700"))
    document.apply(read_character, character_file(name="Ilsa", race="elf", levels="fighter 3 / rogue 1"))
    return shown(qtbot, XpTab(document))


def texts(view):
    model = view.rows
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def points(tab):
    return [creature.xp for creature in tab.document.creatures()]


def typed(amount, reason=""):
    def step(form):
        form.points.setValue(amount)
        form.reason.setText(reason)
        form.accept()

    return step


def test_awards_and_losses_by_hand_show_with_a_running_total(tab, answer, qtmodeltester):
    answer(typed(2000, "ogres"), typed(100, "a wish"))
    tab.give.click()
    tab.take.click()
    assert points(tab) == [1600, 800]
    assert [row[1:] for row in texts(tab.ledger.table)] == [
        ["a wish", "−100", "1,600"],
        ["ogres", "+1,000", "1,700"],
        ["brought forward", "", "700"],
    ]
    for view in (tab.party, tab.ledger.table):
        qtmodeltester.check(view.rows)


def test_a_character_made_at_a_higher_level_is_offered_its_least_xp(tab):
    assert [row[3:] for row in texts(tab.party)] == [
        ["70%", "300 to go, for 2nd at 1,000"],
        ["", "no XP yet: 4th begins at 6,000"],
    ]
    assert not tab.catch_up.isVisible()
    tab.party.select_key(tab.document.creatures()[1].id)
    tab.catch_up.click()
    assert (points(tab), tab.catch_up.isVisible()) == ([700, 6000], False)


def test_an_award_by_cr_is_explained_and_goes_to_those_ticked_in_one_step(tab, qtbot, qtmodeltester):
    panel, explainers = tab.by_rating, []
    tab.document.explained.connect(explainers.append)
    tab.start_award()
    qtbot.keyClicks(panel.defeated, "2 x CR 1, ogre")
    assert [row[1] for row in texts(panel.shares)] == ["750", "560"]
    assert explainers[-1](tab.document.table).total == "750"
    qtmodeltester.check(panel.shares.rows)
    panel.shares.select_key(tab.document.creatures()[1].id)
    qtbot.keyClick(panel.shares, Qt.Key_Space)
    qtbot.keyClick(panel.defeated, Qt.Key_Return)
    assert (points(tab), panel.defeated.text()) == ([2200, 0], "")
    tab.document.undo()
    assert points(tab) == [700, 0]


def test_a_list_that_cannot_be_read_says_why_and_awards_nothing(tab):
    tab.start_award()
    tab.by_rating.defeated.setText("2 x 3/2")
    assert "A CR is" in tab.by_rating.message.text()
    assert not tab.by_rating.award.isEnabled()


def test_an_earned_level_is_taken_from_the_tab(tab, answer):
    assert not tab.level_up.isEnabled()
    answer(typed(600), choose("fighter"), lambda guide: guide.accept())
    tab.give.click()
    assert texts(tab.party)[0][4] == "▲ 2nd level is earned"
    tab.level_up.click()
    assert texts(tab.ledger.table)[0][1:] == ["reaches 2nd level (fighter 2)", "", "1,000"]


def test_the_house_rules_listings_come_and_go_with_their_switches(tab, answer, qtmodeltester):
    for rule in ("level-floor", "level-for-ability"):
        tab.document.apply(switch_rule, RULES[rule], True)
    assert list(tab.listings) == ["Floor", "Successors", "Bonuses", "Private notes", "Level for an ability"]
    answer(typed(600), lambda form: form.accept())
    tab.give.click()
    tab.listings["Level for an ability"].buttons["Trade a level for an ability"].click()
    assert tab.document.sheet.score("str") == 11
    for panel in tab.listings.values():
        tab.parts.setCurrentWidget(panel)
        qtmodeltester.check(panel.table.rows)
    tab.document.apply(switch_rule, RULES["level-floor"], False)
    assert tab.parts.tabText(tab.parts.currentIndex()) == "Level for an ability"
    assert tab.parts.count() == 3


def test_the_palette_leads_to_an_award_and_the_party_page_marks_an_earned_level(window):
    heading = window.workspace.show_page("Party").heading
    assert heading.gain.text() == "Level up…"
    command(window, "Award XP by CR")
    panel = window.workspace.page("Campaign").show_tab("XP").by_rating
    assert panel.defeated.hasFocus()
    panel.defeated.setText("4 x 10")
    panel.award.click()
    window.workspace.show_page("Party")
    assert heading.gain.text() == "▲ Level earned…"
