from tests.window_fixtures import shown
from views.load.add_dialog import AddGearDialog


def test_typed_coins_go_into_the_purse_and_make_no_item(qtbot, sample):
    before, items = sample.sheet.creature.coins.value, len(sample.sheet.inventory.by_id)
    dialog = shown(qtbot, AddGearDialog(None, sample, sample.creature_id))
    qtbot.keyClicks(dialog.search, "90 gp 5 sp\r")
    assert (sample.sheet.creature.coins.value - before, len(sample.sheet.inventory.by_id)) == (9050, items)
