from views.sheet.sheet_tab import SheetTab
from views.widgets.lazy import Lazy


def test_a_view_that_fails_as_it_is_shown_is_reported_and_ends_nothing(qtbot, sample, monkeypatch):
    monkeypatch.setattr(SheetTab, "show_sheet", lambda self, sheet: 1 / 0)
    holder = Lazy(sample, "sheet.page.PartyPage")
    qtbot.addWidget(holder)
    with qtbot.captureExceptions() as caught:
        holder.show()
    assert {kind for kind, *_ in caught} == {ZeroDivisionError}
