"""A battle in the real window, by the keyboard."""

from random import Random

import pytest

from models.actions.fight.attack.aiming import is_standing
from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import perform
from models.actions.fight.setup.staging import add_encounter, add_monsters
from models.actions.fight.skirmish.mustering import prepare_battle
from models.actions.units import add_army, add_monster_units
from models.campaign.fight import Fight
from models.campaign.skirmish import unit_of
from models.encounter.records import PARTY
from models.encounter.unit import Unit
from tests.fight_builders import Loaded
from tests.views.encounter.game_master import GameMaster, typing
from views.encounter.prepare.adding import AddCreaturesDialog


def prepared(document, **armies):
    ids = [document.apply(add_army, name).put[0].id for name in armies]
    for army, (kind, count) in zip(ids, armies.values(), strict=True):
        document.apply(add_monster_units, army, document.library.creatures.find(kind), count)
    return document.apply(prepare_battle, "The ford", ids).put[0].id


def started(qtbot, document, encounter):
    document.table.dice = Loaded(20, 10, 1)
    document.apply(perform, StartFight(encounter=encounter, by_side=True))
    return GameMaster(qtbot, document)


@pytest.fixture
def gm(qtbot, document):
    encounter = prepared(document, Red=("gnoll", 2), Blue=("bugbear", 2))
    document.apply(add_monsters, encounter, document.library.creatures.find("ogre"), side=PARTY)
    return started(qtbot, document, encounter)


def test_200_troops_are_fought_to_the_end_and_all_of_it_undone(qtbot, document, answer):
    encounter = prepared(document, Red=("bugbear", 20), Blue=("gnoll", 20))
    before = document.campaign
    gm = started(qtbot, document, encounter)
    document.table.dice = Random(3)
    while len({figure.side for figure in gm.fight.figures if is_standing(document.table, figure)}) > 1:
        gm.press("Shift+A")
        assert gm.strokes < 60
    assert [series.points[0][1] for series in shown_plot(gm).series] == [1600, 1100]
    survivors = sum(is_standing(document.table, figure) for figure in gm.fight.figures)
    answer(lambda dialog: dialog.accept())
    gm.press("Shift+X")
    assert len(document.campaign.all(Unit)) == survivors
    assert "Casualties of Blue: 100 of 100 troops lost (Gnoll ×100); 20 units destroyed; 0 left." in gm.log
    prepare = gm.window.workspace.page("Encounter").prepare
    prepare.tabs.setCurrentWidget(prepare.strength)
    assert prepare.strength.plot.series[1].points[-1][1] == 0
    assert not prepare.strength.plot.grab().isNull()
    while document.undo_label != "Prepare The ford":
        document.undo()
    assert document.campaign == before


def shown_plot(gm):
    gm.view.board.setFocus()
    gm.press(".", ".")
    assert gm.view.tabs.strength.isVisible()
    gm.view.board.setFocus()
    return gm.view.tabs.strength.plot


def test_units_are_split_merged_and_thinned_from_the_board(gm, answer):
    gm.go_to("Bugbear 1")
    gm.type("-20 h")
    assert "on one member, which leaves 4 standing and 13 hp" in gm.view.typing.meaning.text()
    gm.type("\r")
    answer(typing("2\r"))
    gm.press("Shift+K")
    assert gm.marks("Bugbear 1").startswith("flat-footed, at -3 for wounds")
    gm.press("Shift+U")
    assert [str(gm.line(f"Bugbear 1{each}").health) for each in "abc"] == ["16/16", "16/16", "0/16"]
    gm.press("Shift+U")
    assert "2 standing" in gm.marks("Bugbear 1")


def test_the_odds_show_each_member_who_can_reach_a_hero(gm, answer):
    gm.go_to("Ogre")
    assert gm.odds[0][0].endswith("×3")
    answer(typing("5\r"))
    gm.press("Shift+R")
    assert gm.odds[0][0].endswith("×5")


def test_a_side_shoots_at_one_kind_and_passes(gm, answer):
    def order(dialog):
        dialog.weapons.setCurrentText("Ranged weapons")
        dialog.at.setCurrentText("Bugbear ×2 of Blue")
        dialog.accept()

    answer(order)
    gm.press("Shift+M")
    assert gm.log[-1].startswith("Red, 2 figures:")
    assert [figure.row.kind for figure in gm.fight.order[:2]] == ["ranged"] * 2
    gm.press("Shift+N")
    assert gm.turn == "Round 1, Bugbear 1's turn"


def test_units_of_any_creature_are_added_to_any_encounter(qtbot, document):
    encounter = document.apply(add_encounter, "Raid").put[0].id
    qtbot.addWidget(dialog := AddCreaturesDialog(None, document, encounter))
    dialog.units.setChecked(True)
    dialog.search.setText("2 orcs")
    dialog.add()
    assert [unit_of(document.table, each).pool for each in Fight.of(document.campaign, encounter).creatures] == [25, 25]
    assert "10 troops" in dialog.status.text()
