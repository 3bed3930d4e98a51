"""Special attacks in the real window."""

from models.actions.breakage import damage_item
from tests.views.encounter.game_master import GameMaster, typing
from views.load.inventory_rows import Spot
from views.load.panel import LoadPanel


def test_a_grapple_is_started_from_the_keyboard_shown_on_the_board_and_undone(qtbot, fighting, answer):
    gm = GameMaster(qtbot, fighting)
    gm.go_to("Troll 1")
    gm.dice(15, 20, 1, 1)
    answer(typing("\r"))
    gm.press("G")
    assert "holds Troll 1" in gm.marks("Grusk")
    gm.press("Ctrl+Z")
    assert "holds" not in gm.marks("Grusk")


def test_a_broken_item_is_mended_on_the_load_page(qtbot, sample):
    item = next(holding.item for holding in sample.sheet.inventory if holding.in_hand)
    sample.apply(damage_item, item.id, 99)
    panel = LoadPanel(sample, party=False, margin=0)
    qtbot.addWidget(panel)
    panel.refresh()
    panel.table.select_spot(Spot(item.holder, item.id))
    panel.commands["Mend"].trigger()
    panel.refresh()
    assert sample.sheet.inventory.by_id[item.id].item.mishaps == ""
    assert not panel.commands["Mend"].isEnabled()


def test_a_special_attacks_form_is_flanking_if_the_attack_panel_is(gm, answer):
    ticked = []

    def look(form):
        ticked.append(form.values["flanking"])
        form.reject()

    for keys in (["T"], ["L", "T"]):
        answer(look)
        gm.press(*keys)
    assert ticked == [False, True]
