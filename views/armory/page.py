"""The Armory page: a design with its numbers, and the upgrades that a budget buys."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QWidget

from views.armory import commands
from views.armory.bench import Bench
from views.armory.choosing import GradeAndType, choose_item, choose_owned
from views.armory.comparison import ComparisonPanel
from views.armory.facts import Facts
from views.armory.make_form import MakeForm
from views.armory.rule_panels import rule_panels
from views.armory.upgrades_tab import UpgradesTab
from views.document import Document
from views.widgets.controls import (
    STRETCH,
    ElidedLabel,
    boxed,
    button,
    column,
    combo_box,
    label,
    relabel,
    row,
    set_choices,
    spin_box,
)
from views.widgets.forms import sentence
from views.widgets.keys import ArmoryKey
from views.widgets.theme import font
from views.widgets.view import View

_MOST_AT_ONCE = 9999


class ArmoryPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.bench = bench = Bench(document, self)
        bench.open_weapon_in_hand()
        self.who = combo_box("For whom", ())
        self.item = ElidedLabel()
        self.item.setFont(font(bold=True))
        self.start = self.choose_button = button(
            "Choose…", lambda: choose_item(bench, self), "A weapon, ammunition, armor or a shield"
        )
        self.owned_button = button("Owned…", lambda: choose_owned(bench, self), "Start from an item that they have")
        self.graded, self.panels, self.form = GradeAndType(bench), rule_panels(self), MakeForm(bench)
        self.name = label(tone="accent", wrap=True)
        self.name.setFont(font(1.25, bold=True))
        self.objections, self.improving = label(tone="bad", wrap=True), label(tone="dim", wrap=True)
        self.facts, self.comparison = Facts(bench), ComparisonPanel(bench)
        self.results = QTabWidget()
        self.results.setAccessibleName("The design's numbers")
        self.results.addTab(self.facts, "Statistics and price")
        self.results.addTab(self.comparison, "Compare")
        self.count = spin_box("How many", 1, _MOST_AT_ONCE, 1)
        self.count.setPrefix("× ")
        self.save_button = button("Save to compendium…", lambda: commands.save(bench, self))
        self.card_button = button("Print card…", lambda: commands.print_card(bench, self))
        self.give_button = button("Give", lambda: commands.give(bench, self.count.value()), "They get it for nothing")
        self.buy_button = button("Buy", lambda: commands.buy(bench, self.count.value()), primary=True)
        self.send_button = button(
            "Send to workshop…", lambda: commands.send_to_workshop(bench, self, self.count.value())
        )
        ArmoryKey.CHOOSE.press(self.choose_button)
        ArmoryKey.BUY.press(self.buy_button)
        ArmoryKey.SEND.press(self.send_button)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Armory")
        self.upgrades = UpgradesTab(document, bench, lambda: self.tabs.setCurrentIndex(0))
        self.tabs.addTab(self._design_tab(), "Design")
        self.tabs.addTab(self.upgrades, "Upgrades")
        corner = boxed(row(label("For"), self.who))
        self.who.setMinimumContentsLength(20)
        self.tabs.setCornerWidget(corner)
        self.setLayout(column(self.tabs, margin=8))
        self._usual_count = 1
        self.tabs.currentChanged.connect(self._follow_tab)
        self.who.activated.connect(lambda: document.select(self.who.currentData()))
        bench.changed.connect(self._show_design)

    def _follow_tab(self, number: int) -> None:
        self.start = None if number else self.choose_button

    def _design_tab(self) -> QWidget:
        controls = boxed(column(self.graded, *self.panels, (self.form, 1)))
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(controls)
        left = column(row((self.item, 1), self.choose_button, self.owned_button), (scroll, 1))
        right = column(self.name, self.objections, self.improving, (self.results, 1), spacing=4)
        buttons = row(
            self.save_button, self.card_button, STRETCH, self.count, self.give_button, self.buy_button, self.send_button
        )
        return boxed(column((row((left, 1), (right, 1), spacing=12), 1), buttons, spacing=8, margin=8))

    def refresh(self) -> None:
        set_choices(self.who, ((each.name, each.id) for each in self.document.creatures()), self.document.creature_id)
        self.bench.changed.emit()

    def _show_design(self) -> None:
        bench, gear, objections = self.bench, self.bench.gear, self.bench.objections
        self.item.setText(gear.kind.name)
        self.name.setText(gear.name)
        self.objections.setText("\n".join(f"⚠ {sentence(reason)}" for reason in objections))
        self.objections.setVisible(bool(objections))
        self.improving.setText(self._improving_text())
        self.improving.setVisible(bool(self.improving.text()))
        if self._usual_count != commands.usual_count(bench):
            self._usual_count = commands.usual_count(bench)
            self.count.setValue(self._usual_count)
        relabel(self.buy_button, "Buy improvement" if bench.improved else "Buy")
        for control in (self.who, self.owned_button):
            control.setEnabled(bench.sheet is not None)
        self.save_button.setEnabled(not objections)
        for control in (self.give_button, self.buy_button, self.send_button):
            control.setEnabled(bench.sheet is not None and not objections)

    def _improving_text(self) -> str:
        bench, owned = self.bench, self.bench.owned
        if not owned or owned.gear.design == bench.gear.design:
            return ""
        if reason := bench.improvement_objection:
            return f"This would be a new item: {reason}."
        return f"Improves the owned {owned.name}, for the difference in price."
