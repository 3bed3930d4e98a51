import pytest

from tests.views.encounter.game_master import GameMaster


@pytest.fixture
def gm(qtbot, fighting):
    return GameMaster(qtbot, fighting)
