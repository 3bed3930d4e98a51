"""Using a special attack, and an area effect, poison or disease that is nobody's."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from models.actions.fight.magic.specials import Unleash
from models.actions.fight.play import perform
from models.campaign.routine import Target
from models.core.errors import MusterError
from models.encounter.magic.arsenal import Special, hazards, specials
from models.encounter.magic.typed import EXAMPLE, read_effect
from views.compendium.text.strikes import TRIGGERS, strike_text
from views.document import Document
from views.encounter.magic.dialog import AimDialog, likely_targets
from views.widgets.forms import sentence
from views.widgets.picker import Choice


class SpecialDialog(AimDialog[Special]):
    def __init__(
        self, parent: QWidget, document: Document, title: str, offered: Sequence[Special], ticked: Sequence[str]
    ) -> None:
        super().__init__(parent, document, title, "Resolve", [_choice(special) for special in offered], ticked)
        self.begin()

    def show_choice(self, value: Special | None) -> None:
        attack = replace(value.onslaught.attack, name="") if value else None
        self.about.setText(strike_text(attack, self.document.library) if attack else "")
        self.targets.aim(value.onslaught if value else None)

    def resolve(self, value: Special, targets: tuple[Target, ...]) -> None:
        self.document.apply(perform, Unleash.of(value, targets))


class AreaDialog(SpecialDialog):
    """What is typed is an effect of the GM's own, or the name of a poison or a disease."""

    def __init__(self, parent: QWidget, document: Document, ticked: Sequence[str]) -> None:
        super().__init__(parent, document, "Area effect", [Special(each) for each in hazards(document.library)], ticked)
        self.search.setPlaceholderText(f"{EXAMPLE}; or the name of a poison or a disease")

    def matching(self, typed: str) -> list[Choice[Special]]:
        try:
            own = [Choice(typed.strip(), Special(read_effect(typed, self.document.library)), "as typed")]
        except MusterError as error:
            self.list.empty, own = sentence(str(error)), []
        named = super().matching(typed) if typed.strip() else []
        return own + named if any(letter.isdigit() for letter in typed) else named + own


def _choice(special: Special) -> Choice[Special]:
    attack, pool = special.onslaught.attack, special.pool
    notes = (
        "" if attack.trigger == "action" else f"comes by itself {TRIGGERS[attack.trigger]}",
        f"{pool.left} of {pool.size} left" if pool else "",
        "" if special.onslaught.user else ", ".join(attack.descriptors[:1]),
    )
    return Choice(special.onslaught.name, special, ", ".join(filter(None, notes)), "spent" if special.spent else "")


def use_special(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    sheet = document.table.sheet(actor)
    if offered := specials(sheet):
        title = f"{sheet.creature.name} uses a special attack"
        SpecialDialog(parent, document, title, offered, likely_targets(document, actor, selected)).run()
    else:
        document.refused.emit(f"{sheet.creature.name} has no special attack")


def area_effect(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    AreaDialog(parent, document, selected).run()
