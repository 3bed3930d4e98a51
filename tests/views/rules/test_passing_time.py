from functools import partial

import pytest
from PySide6.QtWidgets import QWidget

from models.actions.clock import fight, wait
from models.campaign.desk import RuleAction
from models.campaign.fight import Fight
from models.core.clock import HOUR, ROUND
from models.houserules.hazards.fire import RULE
from models.houserules.hazards.fire.editing import Drawing
from models.houserules.hazards.fire.site import Site
from models.houserules.hazards.fire.terms import Terms
from models.houserules.switches import switch_rule
from tests.models.houserules.hazards.fire.burning import block
from tests.window_fixtures import shown
from views.rules.action_form import ActionForm
from views.rules.passing_time import pass_time_by
from views.widgets.work import Work


def set_alight(document, side):
    def drawing(table):
        return Drawing(table, Terms.of(RULE.defaults), Fight.now(table.campaign).encounter.id)

    document.apply(switch_rule, RULE, True)
    document.apply(lambda table: drawing(table).arrange(width=side, height=side))
    document.apply(lambda table: drawing(table).paint(block(side, side), "floor", "planks"))
    document.apply(lambda table: drawing(table).light(block(side, side)))


@pytest.mark.parametrize(("side", "rounds", "apart"), [(26, HOUR, True), (26, ROUND, False), (4, HOUR, False)])
def test_only_a_long_wait_by_a_large_fire_leaves_the_ui_thread(qtbot, fighting, monkeypatch, side, rounds, apart):
    set_alight(fighting, side)
    before, started, start = fighting.campaign, [], Work.start
    monkeypatch.setattr(Work, "start", lambda work, *job: (started.append(work), start(work, *job)))
    parent = shown(qtbot, QWidget())
    ActionForm(parent, fighting, RuleAction("Wait", "", (), lambda table: wait(table, rounds))).accept()
    assert (bool(started), fighting.campaign.now - before.now) == (apart, rounds)
    assert Site.running(fighting.campaign).is_alight == (rounds == ROUND)
    fighting.undo()
    assert fighting.campaign == before


@pytest.mark.parametrize(("side", "apart"), [(26, True), (4, False)])
def test_the_key_for_an_hour_leaves_the_ui_thread_by_a_large_fire(qtbot, fighting, monkeypatch, side, apart):
    set_alight(fighting, side)
    before, started, start = fighting.campaign.now, [], Work.start
    monkeypatch.setattr(Work, "start", lambda work, *job: (started.append(work), start(work, *job)))
    pass_time_by(shown(qtbot, QWidget()), fighting, partial(wait, rounds=HOUR))
    assert (bool(started), fighting.campaign.now - before) == (apart, HOUR)


def test_a_key_whose_time_cannot_pass_says_why(qtbot, fighting):
    with qtbot.waitSignal(fighting.refused) as refused:
        pass_time_by(shown(qtbot, QWidget()), fighting, fight)
    assert "fight" in refused.args[0]
