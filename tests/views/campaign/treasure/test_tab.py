import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from models.actions.creatures import edit_creature
from models.actions.fight.setup.loot import loot_of, take_loot
from models.actions.fight.setup.staging import add_encounter, add_monsters
from models.actions.treasure.splitting import splits
from models.actions.treasure.stash import stashed
from models.campaign.chronicle import GameNight
from models.campaign.fight import Fight
from models.campaign.nights.recap import draft
from models.campaign.roster import STASH, party
from models.encounter.records import Encounter
from models.exchange.characters.reading import read_character
from models.gear.item import Item
from models.gear.secret import Secret
from tests.builders import character_file
from tests.window_fixtures import choose, shown
from views.campaign.ledger.forms import ask_hand_over
from views.campaign.ledger.tab import LedgerTab
from views.campaign.treasure.roll_dialog import RollDialog
from views.campaign.treasure.split_dialog import SplitDialog
from views.campaign.treasure.tab import TreasureTab
from views.document import Document
from views.encounter.ending.loot import LootPanel
from views.load import item_forms
from views.load.inventory_rows import Spot
from views.load.page import LoadPage


@pytest.fixture
def tab(qtbot, sample):
    return shown(qtbot, TreasureTab(sample))


def held(document, name):
    return next(each for each in stashed(document.table)[1] if name in each.name)


def test_every_table_is_a_sound_model(tab, sample, qtmodeltester):
    roll, split = RollDialog(sample, tab), SplitDialog(sample, tab)
    for view in (roll.table, split.items, split.portions):
        qtmodeltester.check(view.rows)
    split.accept()
    for panel in (tab.splits, tab.wealth):
        tab.tabs.setCurrentWidget(panel)
    for view in (tab.stash.table, tab.splits.splits, tab.splits.portions, tab.wealth.table):
        assert view.rows.rows
        qtmodeltester.check(view.rows)


def test_typing_makes_the_stash_of_an_empty_campaign_and_undo_takes_it_away(qtbot, document):
    tab = shown(qtbot, TreasureTab(document))
    qtbot.keyClicks(tab.stash.typed, "silver crown (900 gp)\r")
    assert tab.stash.summary.text() == "Worth 900 gp, and weighs 2 lb." and document.creatures() == []
    document.undo()
    assert tab.stash.table.rows.rows == []


def test_gems_and_art_are_sold_in_one_step(tab, sample):
    before = stashed(sample.table)
    tab.stash.valuables.click()
    tab.stash.buttons["Sell"].click()
    assert stashed(sample.table)[0].gp == before[0].gp + 2180
    sample.undo()
    assert stashed(sample.table) == before


def test_the_gms_word_identifies_the_current_item(tab, sample, answer):
    tab.stash.table.select_key(held(sample, "mace").item.id)
    answer(lambda dialog: dialog.accept())
    tab.stash.buttons["Identify…"].click()
    assert [Secret.of(held(sample, name).item).unidentified for name in ("mace", "Potion")] == [False, True]


def test_ticked_items_are_given_together(tab, sample, answer):
    tab.stash.valuables.click()
    answer(choose("Ilsa"))
    tab.stash.buttons["Give…"].click()
    assert len(stashed(sample.table)[1]) == 3


def test_a_treasure_for_an_encounter_takes_its_level_and_a_line_can_be_rerolled(qtbot, tab, sample):
    toll = sample.apply(add_encounter, "Toll").put[0]
    sample.apply(add_monsters, toll.id, sample.library.creatures.find("ogre"), 2)
    dialog = RollDialog(sample, tab, toll.id)
    assert dialog.level.value() == 5
    dialog.level.setValue(22)
    first = dialog.hoard
    dialog.table.select_key((2, 0))
    qtbot.keyClick(dialog.table, Qt.Key.Key_Return)
    assert dialog.hoard != first and dialog.hoard.without(2, 0) == first.without(2, 0)
    assert "d%" in dialog.rolls.toPlainText()
    dialog.accept()
    laid = sample.campaign.get(Encounter, toll.id).treasure[len(toll.treasure) :]
    assert [each.design for each in laid] == [each.design for each in dialog.hoard.treasures]


def test_a_split_is_as_previewed_and_is_there_after_a_restart(tab, sample, tmp_path):
    dialog, first = SplitDialog(sample, tab), party(sample.campaign)[0].id
    shirt = held(sample, "Chain shirt").item.id
    dialog.items.select_key(shirt, 2)
    dialog.items.rows.setData(dialog.items.currentIndex(), first)
    dialog.portions.rows.setData(dialog.portions.rows.index(0, 1), 2)
    assert dialog.portions.rows.index(0, 2).data() == "204 gp"
    dialog.accept()
    sample.close()
    again = Document(tmp_path / "sample.muster")
    assert splits(again.campaign)[0].portions[0].coins.value == 15400
    assert again.campaign.get(Item, shirt).holder == first
    again.close()


def test_the_load_page_offers_a_stash_that_is_not_made_yet_and_then_shows_its_weight(qtbot, document, answer):
    document.apply(read_character, character_file('gear = ["crowbar"]'))
    page, item = shown(qtbot, LoadPage(document)), document.campaign.all(Item)[0]
    answer(choose("stash"))
    item_forms.ask_move(document, page, Spot(item.holder, item.id))
    heading = next(row for row in page.table.rows.rows if row.key == Spot(STASH))
    assert [cell.text for cell in heading.cells[1::3]] == ["Party stash", "5 lb"]


def test_the_ledger_shows_the_stashs_lines_without_selecting_it(qtbot, sample):
    ledger, selected = shown(qtbot, LedgerTab(sample)), sample.creature_id
    ledger.party.select_key(STASH)
    assert (ledger.ledger.rows.index(0, 2).data(), sample.creature_id) == ("+460 gp", selected)


def test_a_fights_loot_can_all_go_to_the_stash(qtbot, sample):
    toll = next(each for each in sample.campaign.all(Encounter) if "troll" in each.notes)
    panel, (coins, before) = LootPanel(sample, Fight.of(sample.campaign, toll.id)), stashed(sample.table)
    qtbot.addWidget(panel)
    panel.show_loot(loot_of(sample.table, toll.id))
    panel.all_to.setCurrentIndex(panel.all_to.findData(STASH))
    panel.to_stash.click()
    sample.apply(take_loot, toll.id, panel.takers, panel.sharers)
    assert (stashed(sample.table)[0], len(stashed(sample.table)[1])) == (coins + toll.coins, len(before) + 2)


def test_a_gems_worth_is_given_once_and_can_be_hidden_from_the_players(tab, sample):
    assert "Moonstone" in [getattr(row.cells[0], "text", "") for row in tab.stash.table.rows.rows]
    night = sample.campaign.all(GameNight)[0]
    assert "Moonstone (60 gp)" in draft(sample.table, night)
    tab.stash.valuables.click()
    tab.stash.buttons["Hide"].click()
    assert "Silver crown, White pearl, Moonstone," in draft(sample.table, night)
    assert stashed(sample.table)[1][0].name == "Silver crown (2,000 gp)"


def test_money_is_not_handed_to_a_troop_or_to_the_retired(tab, sample, answer):
    offered = []

    def read(dialog):
        box = dialog.findChild(QComboBox)
        offered.extend(box.itemText(n) for n in range(box.count()))
        dialog.reject()

    ilsa, grusk, *_ = party(sample.campaign)
    sample.apply(edit_creature, grusk.id, "standing", standing="retired")
    answer(read)
    ask_hand_over(sample, tab, ilsa.id)
    assert offered == ["Dagna", "Sefirel", "Rowan", "Ash", "Old Mossjaw", "Party stash"]
