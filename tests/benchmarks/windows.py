"""The rows that are timed in the real window, from the user's act to the end of the repaint."""

from contextlib import contextmanager
from functools import partial
from statistics import median

from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QEventLoop, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.window import MainWindow
from models.actions.building import drop_feat, set_ranks, set_scores, take_feat
from models.actions.creatures import change_hit_points
from models.actions.effects import switch_effect
from models.actions.items import set_count
from models.actions.packing import set_use
from models.content.items import Use
from models.creature.creature import TakenFeat
from tests.benchmarks.timing import percentile, timed, times_as_much, within
from views.document import Document
from views.sheet.sheet_tab import SheetTab

EDIT_ROUNDS = 20
QUERIES = ("fireball", "cure light", "ring of prot", "red dragon", "attack", "magic misile")


def settle():
    """Until nothing is left to do: a change posts layouts, which post further layouts and repaints."""
    while QAbstractEventDispatcher.instance().processEvents(QEventLoop.ProcessEventsFlag.AllEvents):
        pass


@contextmanager
def opened(path):
    window = MainWindow(Document(path))
    window.show()
    QTest.qWaitForWindowExposed(window)
    settle()
    try:
        yield window
    finally:
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def act(document, action, *arguments):
    def work():
        assert document.apply(action, *arguments), "an edit that changes nothing would flatter the figure"
        settle()

    return timed(work)


def edit_times(document):
    """The times of two changes to hit points, and of twelve other edits, which leave the character as it was."""
    assert any(isinstance(each, SheetTab) and each.isVisible() for each in QApplication.allWidgets())
    hero, sheet = document.creature_id, document.sheet
    scores, feats, ranks = sheet.creature.abilities, sheet.creature.feats, sheet.creature.half_ranks.get("swim", 0)
    haste = next(effect.id for effect in sheet.effects if effect.entry == "haste")
    armor, dagger = (next(i.id for i in sheet.items if i.design.item == name) for name in ("full-plate", "dagger"))
    others = (
        *((set_scores, hero, scores | {"str": scores["str"] + more}) for more in (2, 0)),
        *((switch_effect, haste, on) for on in (False, True)),
        *((set_use, armor, use) for use in (Use.CARRIED, Use.WORN)),
        *((set_count, dagger, count) for count in (2, 1)),
        *((set_ranks, hero, "swim", ranks + more) for more in (2, 0)),
        (take_feat, hero, TakenFeat("toughness")),
        (drop_feat, hero, len(feats)),
    )
    wounds = [act(document, change_hit_points, hero, amount) for amount in (-7, 7)]
    return wounds, [act(document, *edit) for edit in others]


def edit_rows(usual, tenfold):
    """The two campaigns take turns, so that a busy moment falls on both alike."""
    wounds, edits = {usual: [], tenfold: []}, {usual: [], tenfold: []}
    for _ in range(2):
        for path in (usual, tenfold):
            with opened(path) as window:
                edit_times(window.document)
                for _ in range(EDIT_ROUNDS // 2):
                    wounded, edited = edit_times(window.document)
                    wounds[path] += wounded
                    edits[path] += edited
    rows = [
        within("An edit to it, committed and repainted: hit points", median(wounds[usual]), 16),
        within("Any other edit, at the median", median(edits[usual]), 33),
        within("Any other edit, at the 99th percentile", percentile(edits[usual], 99), 100),
    ]
    return rows, times_as_much("Ten times the usual campaign: edits", median(edits[tenfold]), median(edits[usual]), 1.2)


def reopening_row(usual, tenfold):
    window = MainWindow()
    window.show()
    QTest.qWaitForWindowExposed(window)

    def reopen(path):
        window.close_campaign()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return timed(lambda: (window.open_campaign(path), settle()))

    small, large = map(median, zip(*((reopen(usual), reopen(tenfold)) for _ in range(7)), strict=True))
    window.close()
    return times_as_much("Ten times the usual campaign: opens, in a running window", large, small, 1.5)


def search_row(path, rules):
    with opened(path) as window:
        page = window.workspace.show_page("Compendium")
        if rules:
            page.rules.read(rules)
            while page.rules.work.busy:
                QTest.qWait(1)
            if not page.rules.book.sections:
                raise SystemExit(page.rules.status.text())
        settle()

        def press(key):
            QTest.keyClick(page.search, key)
            settle()

        keys = [key for query in QUERIES for key in (*query, *[Qt.Key.Key_Backspace] * len(query))]
        times = [timed(partial(press, key)) for key in keys]
    work = "A keystroke in compendium search" + (", with the rules text" if rules else "")
    return within(f"{work}, at the 95th percentile", percentile(times, 95), 33)
