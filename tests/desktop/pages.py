"""Going through all that the window can show."""

from PySide6.QtWidgets import (
    QTabWidget,
)

from desktop.frame.workspace import PAGES
from views.campaign.tabs import TABS as CAMPAIGN_TABS
from views.sheet.page import TABS


def every_view(window):
    """Show each page, tab and tab within a tab in turn."""
    for name in PAGES:
        page = window.workspace.show_page(name)
        yield page
        for tab in {"Party": TABS, "Campaign": CAMPAIGN_TABS}.get(name, ()):
            view = page.show_tab(tab)
            yield view
            for inner in view.findChildren(QTabWidget):
                for number in range(inner.count()):
                    inner.setCurrentIndex(number)
                    yield view
