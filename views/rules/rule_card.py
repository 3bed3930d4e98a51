"""One house rule: its switch, help, settings, and what it would do to the party."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLayout, QLineEdit, QSpinBox, QWidget

from models.campaign.records import Setting
from models.core.words import uncapitalized
from models.houserules.flipping import flip_rule
from models.houserules.registry import RULES
from models.houserules.rule import HouseRule, SettingSpec
from models.houserules.switches import dependents, is_on, missing, rivals, set_rule, settings_of
from views.document import Document
from views.rules.party_effects import party_effects
from views.rules.wording import credit, exclusions, needs
from views.widgets.controls import STRETCH, button, column, combo_box, heading, label, line_edit, literal, row, spin_box
from views.widgets.theme import font


class RuleCard(QWidget):
    def __init__(self, document: Document, rule: HouseRule) -> None:
        super().__init__()
        self._document, self.subject = document, rule
        title = label(rule.name)
        title.setFont(font(1.3, bold=True))
        self.state, self.outlook, self.effects = label(tone="dim"), heading(""), label(wrap=True)
        self.switch = button("Turn on", lambda: document.act(flip_rule, rule), primary=True)
        self.excludes = label(tone="warning", wrap=True)
        self.editors: dict[str, QCheckBox | QSpinBox | QComboBox | QLineEdit] = {}
        rulings = [label(ruling, wrap=True) for ruling in rule.rulings]
        parts: list[QWidget | QLayout | None] = [
            row(title, self.state, STRETCH, self.switch, spacing=10),
            label(rule.help, wrap=True),
            self.excludes,
            *([self._settings()] if rule.settings else []),
            column(self.outlook, self.effects, spacing=3),
            *([column(heading("Rulings"), *rulings, spacing=6)] if rulings else []),
            label(credit(rule), "dim", wrap=True),
        ]
        self.setLayout(column(*parts, STRETCH, spacing=12, margin=2))

    def refresh(self) -> None:
        campaign, rule = self._document.campaign, self.subject
        on = is_on(campaign, rule)
        self.state.setText("is on" if on else "is off")
        self.switch.setText("Turn off" if on else "Turn on")
        self.switch.setAccessibleName(f"{self.switch.text()} {rule.name}")
        self.excludes.setText(" ".join((*needs(rule), *exclusions(rule), *self._side_effects(on))))
        self.excludes.setVisible(bool(self.excludes.text()))
        self.outlook.setText(f"If it is turned {'off' if on else 'on'}")
        self.effects.setText(party_effects(self._document.table, flip_rule(self._document.table, rule)))
        settings = settings_of(campaign, rule)
        for name, editor in self.editors.items():
            with QSignalBlocker(editor):
                if isinstance(editor, QCheckBox):
                    editor.setChecked(bool(settings[name]))
                elif isinstance(editor, QSpinBox):
                    editor.setValue(int(settings[name]))
                elif isinstance(editor, QComboBox):
                    editor.setCurrentIndex(editor.findData(settings[name]))
                else:
                    editor.setText(str(settings[name]))

    def _side_effects(self, on: bool) -> list[str]:
        campaign, rule = self._document.campaign, self.subject
        if on:
            return [f"Turning this off turns {uncapitalized(other.name)} off." for other in dependents(campaign, rule)]
        displaced = (RULES[rival] for rival in rivals(rule) if is_on(campaign, RULES[rival]))
        return [
            *(f"Turning this on turns {uncapitalized(other.name)} off." for other in displaced),
            *(f"Turning this on turns {uncapitalized(other.name)} on." for other in missing(campaign, rule)),
        ]

    def _settings(self) -> QLayout:
        """Numbers and choices stand in one column; ticks and free text take the whole width."""
        grid = QGridLayout()
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(0, 1)
        for place, spec in enumerate(self.subject.settings):
            editor = self.editors[spec.id] = self._editor(spec)
            if isinstance(editor, QCheckBox):
                grid.addWidget(editor, place, 0, 1, 2)
            elif isinstance(editor, QLineEdit):
                grid.addLayout(column(label(spec.label, wrap=True), editor, spacing=3), place, 0, 1, 2)
            else:
                grid.addWidget(label(spec.label, wrap=True), place, 0)
                grid.addWidget(editor, place, 1)
        return column(heading("Settings"), grid, spacing=4)

    def _editor(self, spec: SettingSpec) -> QCheckBox | QSpinBox | QComboBox | QLineEdit:
        commit = partial(self._set, spec)
        if isinstance(spec.default, bool):
            tick = QCheckBox(literal(spec.label))
            tick.toggled.connect(commit)
            return tick
        if isinstance(spec.default, int):
            number = spin_box(spec.label, spec.least, spec.most)
            number.valueChanged.connect(commit)
            return number
        if spec.is_text:
            text = line_edit(spec.label, placeholder=spec.example and f"Such as: {spec.example}")
            text.editingFinished.connect(lambda: commit(text.text()))
            return text
        box = combo_box(spec.label, ((choice, choice) for choice in spec.choices))
        box.currentIndexChanged.connect(lambda: commit(box.currentData()))
        return box

    def _set(self, spec: SettingSpec, value: Setting) -> None:
        if not self._document.act(set_rule, self.subject, spec.id, value) and not spec.is_text:
            self.refresh()  # a refused choice springs back; refused text stays, to be put right
