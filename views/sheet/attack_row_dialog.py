"""Making or changing a row of the attack table."""

from PySide6.QtWidgets import QCheckBox, QWidget

from models.actions.creatures import put_attack_row
from models.creature.attack_table import attack_of
from models.creature.creature import AttackRow, Grip
from views.document import Document
from views.sheet.situation_editor import SituationEditor
from views.widgets.controls import combo_box, label, line_edit, set_choices
from views.widgets.forms import FormDialog
from views.widgets.theme import font


class AttackRowDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget, start: AttackRow, new: bool) -> None:
        self._sheet = sheet = document.table.sheet(document.creature_id)
        self._uses = [(arm, kind) for arm in sheet.arms.values() for kind in arm.kinds]
        self.weapon = combo_box(
            "Weapon",
            ((f"{arm.name}, {kind}", f"{arm.key} {kind}") for arm, kind in self._uses),
            f"{start.arm} {start.kind}",
        )
        self.grip = combo_box("Grip", ())
        shots = [(h.name, h.item.id) for h in sheet.inventory if h.gear.ordinary.ammunition and not h.gear.weapon]
        self.ammunition = combo_box("Ammunition", [("Ordinary", ""), *shots], start.ammunition)
        self.editor = SituationEditor(sheet, start.situation, self._preview)
        self.name = line_edit("Name", "" if new else start.name, "Named after its situation")
        self.pinned = QCheckBox("Print this row on the sheet")
        self.pinned.setChecked(new or start.pinned)
        self.outcome = label(tone="accent", wrap=True)
        self.outcome.setFont(font(bold=True))
        fields = (
            ("Weapon", self.weapon),
            ("Grip", self.grip),
            ("Ammunition", self.ammunition),
            ("Situation", self.editor),
            ("Name", self.name),
            ("", self.pinned),
            ("Result", self.outcome),
        )

        def submit() -> None:
            document.apply(put_attack_row, sheet.creature.id, self._row(), None if new else start)

        super().__init__(parent, "Attack row", fields, submit, "Add" if new else "Change")
        self._offer_grips(start.grip)
        self.weapon.currentIndexChanged.connect(lambda: self._offer_grips(None))
        self.grip.activated.connect(self._preview)
        self.ammunition.activated.connect(self._preview)

    def _offer_grips(self, wanted: Grip | None) -> None:
        arm, kind = self._uses[self.weapon.currentIndex()]
        self.form.setRowVisible(self.ammunition, arm.weapon.delivery == "projectile" and self.ammunition.count() > 1)
        grips = dict.fromkeys([*arm.grips(kind), *filter(None, [wanted])])
        set_choices(
            self.grip, ((_grip_text(grip), grip.value) for grip in grips), (wanted or arm.usual_grip(kind)).value
        )
        self._preview()

    def _row(self) -> AttackRow:
        arm, kind = self._uses[self.weapon.currentIndex()]
        grip = Grip(self.grip.currentData())
        shot = self.ammunition.currentData() if arm.weapon.delivery == "projectile" else ""
        name = self.name.text().strip()
        return AttackRow(arm.key, kind, grip, self.editor.situation, name, self.pinned.isChecked(), ammunition=shot)

    def _preview(self) -> None:
        attack = attack_of(self._sheet, self._row())
        self.outcome.setText(f"{attack.bonuses_text}   {attack.damage_text}   {attack.critical_text}" if attack else "")


def _grip_text(grip: Grip) -> str:
    return grip.capitalize() + (", of two weapons" if grip in (Grip.MAIN_HAND, Grip.OFF_HAND) else "")


def edit_attack_row(document: Document, parent: QWidget, start: AttackRow, new: bool) -> None:
    AttackRowDialog(document, parent, start, new).run()
