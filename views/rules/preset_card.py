"""One preset: the switches that it would move, and what that would do to the party."""

from PySide6.QtWidgets import QWidget

from models.core.words import listed, uncapitalized
from models.houserules.presets import Preset, apply_preset
from models.houserules.switches import in_force
from views.document import Document
from views.rules.party_effects import party_effects
from views.widgets.controls import STRETCH, button, column, heading, label, row
from views.widgets.theme import font


class PresetCard(QWidget):
    def __init__(self, document: Document, preset: Preset) -> None:
        super().__init__()
        self._document, self.subject = document, preset
        title = label(preset.name)
        title.setFont(font(1.3, bold=True))
        self.switch = button("Use this preset", lambda: document.act(apply_preset, preset), primary=True)
        self.moves, self.outlook, self.effects = label(wrap=True), heading("If it is used"), label(wrap=True)
        parts = (row(title, STRETCH, self.switch), label(preset.help, wrap=True), self.moves)
        self.setLayout(column(*parts, column(self.outlook, self.effects, spacing=3), STRETCH, spacing=12, margin=2))

    def refresh(self) -> None:
        table = self._document.table
        change = apply_preset(table, self.subject)
        before, after = (
            [uncapitalized(rule.name) for rule in in_force(t.campaign)] for t in (table, table.after(change))
        )
        moves = {"on": [name for name in after if name not in before], "off": [n for n in before if n not in after]}
        self.moves.setText(
            "\n\n".join(f"It turns {way} {listed(names)}." for way, names in moves.items() if names) or "It is in use."
        )
        self.effects.setText(party_effects(table, change) if change else "")
        self.outlook.setVisible(bool(change))
        self.switch.setEnabled(bool(change))
