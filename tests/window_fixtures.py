"""Fixtures for tests that drive widgets."""

import shutil
from random import Random

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from desktop.window import MainWindow
from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import perform
from models.actions.fight.setup.staging import add_encounter, add_figures, add_monsters
from models.campaign.fight import Fight
from models.core.change import Change
from models.encounter.records import PARTY
from models.exchange.sample import sample_campaign
from models.store.campaign_file import create_campaign
from views.document import Document
from views.widgets.work import Work

FIGHTERS = ("Grusk", "Ilsa", "Dagna", "Goblin 1", "Goblin 2", "Troll 1", "Troll 2")


@pytest.fixture(scope="session")
def sample_path(tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "sample.muster"
    if not path.exists():
        create_campaign(path, sample_campaign())
    return path


@pytest.fixture
def document(qapp, tmp_path):
    """An empty campaign. `document.apply(read_character, character_file(...))` adds to it."""
    create_campaign(tmp_path / "empty.muster", Change(""))
    opened = Document(tmp_path / "empty.muster", Random(1))
    yield opened
    opened.close()


@pytest.fixture
def sample(qapp, sample_path, tmp_path):
    """A copy of the sample campaign."""
    opened = Document(shutil.copy(sample_path, tmp_path / "sample.muster"), Random(1))
    yield opened
    opened.close()


@pytest.fixture
def fighting(sample):
    """The sample at the start of a fight, in the order of `FIGHTERS`."""
    encounter = sample.apply(add_encounter, "Ambush").put[0].id
    sample.apply(add_figures, encounter, [c.id for c in sample.creatures() if c.name in FIGHTERS[:3]], PARTY)
    for name, count in (("troll", 2), ("goblin", 2)):
        sample.apply(add_monsters, encounter, sample.library.creatures.find(name), count)
    fight = Fight.of(sample.campaign, encounter)
    for figure in fight.figures:
        sample.apply(set_initiative, [figure.id], 20 - 2 * FIGHTERS.index(fight.name(figure)))
    sample.apply(perform, StartFight(encounter=encounter))
    return sample


@pytest.fixture
def window(qtbot, sample):
    """The real window on the sample."""
    return shown(qtbot, MainWindow(sample))


def shown(qtbot, window):
    qtbot.addWidget(window)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return window


@pytest.fixture
def answer(qapp):
    """`answer(step, ...)`, called before whatever opens modal dialogs, runs each step on the next dialog to open.

    A step closes its dialog. One that fails or leaves it open has it closed, and fails the test.
    """
    waiting, handled, timer = [], [], QTimer(interval=5)

    def poll():
        dialog = QApplication.activeModalWidget()
        if waiting and dialog is not None and not any(dialog is seen for seen in handled):
            handled.append(dialog)
            step = waiting.pop(0)
            QTimer.singleShot(0, lambda: run(step, dialog))  # so that polling goes on if the step opens another

    def run(step, dialog):
        try:
            step(dialog)
            assert not dialog.isVisible(), "the step left its dialog open"
        except BaseException:
            dialog.reject()
            raise

    timer.timeout.connect(poll)
    timer.start()
    yield lambda *steps: waiting.extend(steps)
    timer.stop()
    assert not waiting, "a dialog that the test expected never opened"


def choose(text):
    """A step that types into a picker and takes the first match."""

    def step(picker):
        picker.search.setText(text)
        picker.accept()

    return step


def command(window, text):
    """Choose a command from the menus."""
    action = next(action for action in window.commands if action.text() == text)
    assert action.isEnabled()
    action.trigger()


@pytest.fixture
def progress_shows(monkeypatch):
    """However quickly this machine does the work."""
    monkeypatch.setattr(Work, "finish_within", lambda *_: False)
