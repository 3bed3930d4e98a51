"""A hydra's heads and a lion's rakes in the real window."""

from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import answer as reply
from models.actions.fight.play import perform
from models.actions.fight.setup.staging import add_encounter, add_figures, add_monsters
from models.campaign.fight import Fight
from models.core.prompt import Prompt
from models.encounter.records import PARTY
from tests.views.encounter.game_master import GameMaster, typing


def facing(qtbot, sample, monster, first):
    encounter = sample.apply(add_encounter, "Hunt").put[0].id
    sample.apply(add_figures, encounter, [each.id for each in sample.creatures() if each.name == "Grusk"], PARTY)
    sample.apply(add_monsters, encounter, sample.library.creatures.find(monster))
    fight = Fight.of(sample.campaign, encounter)
    for figure in fight.figures:
        sample.apply(set_initiative, [figure.id], 20 if fight.name(figure) == first else 10)
    sample.apply(perform, StartFight(encounter=encounter))
    return GameMaster(qtbot, sample)


def test_a_head_is_severed_from_the_menu_and_bites_no_more(qtbot, sample, answer):
    gm = facing(qtbot, sample, "five-headed hydra", first="Grusk")
    gm.dice(20, 1, 12, 1, 3)
    answer(typing("sever\r"), typing("\r"))
    gm.press("M")
    sample.apply(reply, sample.campaign.all(Prompt)[0].id, "No")  # to the attack of opportunity
    assert "4 heads, 1 open stump, new heads in 3 rounds" in gm.marks("Five-headed hydra")
    gm.press("N")
    assert gm.odds[0][0] == "Bite ×4"


def test_a_charge_adds_the_rakes_to_a_lions_odds(qtbot, sample):
    gm = facing(qtbot, sample, "lion", first="Lion")
    assert "Rake" not in [row[0] for row in gm.odds]
    gm.press("H")
    assert [row[:2] for row in gm.odds[-2:]] == [["Rake", "+9"]] * 2
