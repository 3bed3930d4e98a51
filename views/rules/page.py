"""The Rules page, drawn wholly from the rules' declarations."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QScrollArea

from models.core.names import words
from models.houserules.flipping import flip_rule
from models.houserules.presets import PRESETS, Preset
from models.houserules.registry import RULES
from models.houserules.rule import HouseRule
from models.houserules.switches import in_force, is_on
from views.document import Document
from views.rules.handout import handout
from views.rules.preset_card import PresetCard
from views.rules.rule_card import RuleCard
from views.rules.wording import by_topic
from views.widgets.controls import button, column, label, line_edit, row
from views.widgets.keys import RulesKey
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View


class RulesPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.search = line_edit("Search the house rules", placeholder="Search the rules")
        self.search.setClearButtonEnabled(True)
        self.start = self.list = RowsView(None, "House rules", [Column("")], "No rule has those words.")
        self.list.setAlternatingRowColors(False)
        for control in (self.search, self.list):
            control.setFixedWidth(27 * self.fontMetrics().horizontalAdvance("0"))
        self.card: RuleCard | PresetCard = RuleCard(document, next(iter(RULES.values())))
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setAccessibleName("About the rule")
        self._scroll.setWidget(self.card)
        self.count = label(tone="dim", wrap=True)
        self.print_button = button("Print the handout…", self._print, "The rules that are on, for the players")
        body = row(column(self.search, (self.list, 1)), (self._scroll, 1), spacing=14)
        self.setLayout(column((body, 1), row((self.count, 1), self.print_button), spacing=8, margin=10))
        self.list.selectionModel().currentRowChanged.connect(self._show_card)
        self.search.textChanged.connect(self._show_list)
        RulesKey.SEARCH.bind(self, self.search.setFocus)
        self.search.returnPressed.connect(self.list.setFocus)

    def refresh(self) -> None:
        on = len(in_force(self.document.campaign))
        self.count.setText(f"{on or 'None'} of {len(RULES)} on. Turning a rule off deletes nothing.")
        self.print_button.setEnabled(on > 0)
        self._show_list()
        self.card.refresh()

    def _show_list(self) -> None:
        rows, shown = list(self._rows()), self.card.subject
        self.list.set_rows(rows)
        keys = [found.key for found in rows if isinstance(found.key, str)]  # and not a topic's
        if rows and self.list.current is not shown:
            self.list.select_key(_key(shown) if _key(shown) in keys else keys[0])

    def _rows(self) -> Iterator[Row]:
        wanted = words(self.search.text())
        for topic, subjects in ({"Presets": PRESETS} | by_topic()).items():
            if found := [subject for subject in subjects if _has(subject, wanted)]:
                yield Row(("topic", topic), [Cell(topic, tone="accent", bold=True)], found[0])
                yield from map(self._row, found)

    def _row(self, subject: HouseRule | Preset) -> Row:
        campaign = self.document.campaign
        if isinstance(subject, Preset):
            return Row(_key(subject), [Cell(subject.name + " (in use)" * subject.holds(campaign))], subject)
        flip = partial(self._flip, subject)
        return Row(subject.id, [Cell(subject.name, checked=is_on(campaign, subject), on_check=flip)], subject)

    def _flip(self, rule: HouseRule, _: bool) -> None:
        self.document.act(flip_rule, rule)

    def _show_card(self) -> None:
        if (subject := self.list.current) and subject is not self.card.subject:
            is_preset = isinstance(subject, Preset)
            self.card = PresetCard(self.document, subject) if is_preset else RuleCard(self.document, subject)
            self.card.refresh()
            self._scroll.setWidget(self.card)

    def _print(self) -> None:
        load("preview.handout_dialog.print_handout")(
            self.document, self, "House rules", handout(self.document.campaign)
        )


def _key(subject: HouseRule | Preset) -> str:
    return subject.name if isinstance(subject, Preset) else subject.id


def _has(subject: HouseRule | Preset, wanted: list[str]) -> bool:
    """Whether each wanted word begins a word of its name, help, rulings or settings."""
    texts = [_key(subject), subject.name, subject.help]
    if isinstance(subject, HouseRule):
        texts += [subject.topic, subject.credit, *subject.rulings, *(spec.label for spec in subject.settings)]
    own = words(" ".join(texts)) if wanted else []
    return all(any(word.startswith(each) for word in own) for each in wanted)
