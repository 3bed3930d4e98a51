"""The panels that house rules add to the Armory page.

They stand at the top of the Design tab, under the choice of item. Each is made once, with the page, and hides itself
while its rule has nothing to offer. A panel works through `page.bench` (see `views/armory/bench.py`): it follows
`bench.changed`, reads `design`, `gear`, `draft` and `table`, and calls `set_design`, `edit` or `design_on`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from views.widgets.controls import column
from views.widgets.lazy import load

if TYPE_CHECKING:
    from models.gear.rules import GearRules
    from views.armory.bench import Bench
    from views.armory.page import ArmoryPage


def rule_panels(page: ArmoryPage) -> list[QWidget]:
    return [
        _Wanted(page.bench, "trait_designer.TraitDesigner", lambda rules: rules.designed_weapon is not None),
        _Wanted(page.bench, "masterwork_choice.MasterworkChoice", lambda rules: rules.masterwork_gives_trait),
    ]


class _Wanted(QWidget):
    """The place of a panel, which is imported and built once the rules call for it."""

    def __init__(self, bench: Bench, path: str, is_wanted: Callable[[GearRules], bool]) -> None:
        super().__init__()
        self._bench, self._path, self._is_wanted = bench, path, is_wanted
        self._panel: Any = None
        self.hide()
        bench.changed.connect(self._follow)

    def _follow(self) -> None:
        wanted = self._is_wanted(self._bench.table.ruleset.gear)
        if wanted and self._panel is None:
            self._panel = load(f"armory.rule_panels.{self._path}")(self._bench)
            self.setLayout(column(self._panel))
        if wanted:
            self._panel.refresh()
        self.setVisible(wanted and not self._panel.isHidden())
