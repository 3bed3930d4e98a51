"""Choosing a feat, then its weapon or skill, and a reason if the GM grants it."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from models.actions.building import take_feat
from models.actions.homebrew import with_new_entry
from models.advancement.arming import main_weapon
from models.advancement.build import build_of
from models.advancement.feats import FLAW
from models.advancement.style import style_of
from models.campaign.table import Table
from models.content.characters import Feat
from models.core.change import Change
from models.core.errors import MusterError
from models.core.names import slug
from models.core.words import capitalized
from models.creature.creature import TakenFeat
from models.creature.sources import choice_text, feat_name
from views.document import Document
from views.sheet.build.pickers import described, preview
from views.sheet.feat_choices import feat_choices
from views.widgets.controls import line_edit
from views.widgets.forms import FormDialog, sentence
from views.widgets.picker import Choice, pick

_AS_TYPED: dict[str, Callable[[str], str]] = {"weapon": slug, "text": str}


class FeatPicker:
    """For one more feat, or for the place of the one at `replacing`."""

    def __init__(self, document: Document, parent: QWidget, replacing: int | None = None) -> None:
        self.document, self.parent, self.replacing = document, parent, replacing
        sheet = document.table.sheet(document.creature_id)
        kept = tuple(feat for index, feat in enumerate(sheet.creature.feats) if index != replacing)
        self.sheet = sheet if replacing is None else sheet.but(replace(sheet.creature, feats=kept))
        self.plan = build_of(self.sheet).feats
        self.weapon = main_weapon(self.sheet, style_of(self.sheet))

    def run(self, grant: bool = False, flaw: bool = False) -> None:
        feats = [feat for feat in self.document.library.feats if (FLAW in feat.lists) == flaw]
        feats.sort(key=lambda feat: bool(feat.requires.other))  # those that only the GM can judge come later
        choices = [Choice(feat.name, feat, feat.summary, self.plan.objection(feat)) for feat in feats]
        title = "Type the name of a flaw" if flaw else "Grant a feat" if grant else "Choose a feat"
        feat = pick(self.parent, title, choices, self._details, lambda name: Feat(name=name, lists=(FLAW,) * flaw))
        if feat is None:
            return
        choice = self._choose_for(feat) if feat.chooses else ""
        if choice is None:
            return
        is_new = all(feat is not known for known in feats)

        def action(table: Table, reason: str) -> Change:
            def take(table: Table, feat_id: str) -> Change:
                return take_feat(table, self.sheet.creature.id, TakenFeat(feat_id, choice, reason), self.replacing)

            return with_new_entry(table, feat, take) if is_new else take(table, feat.id)

        objection = "" if is_new else self.plan.objection(feat, choice)
        if grant or objection:
            self._ask_reason(feat_name(feat, choice, self.document.library), objection, action, grant)
        else:
            self.document.act(action, "")

    def _details(self, feat: Feat, choice: str | None = None) -> str:
        tried = choice or (self.weapon if feat.chooses == "weapon" else "")
        granted = TakenFeat(feat.id, tried, "preview")  # so that a closed feat shows what it would do

        def take(table: Table) -> Change:
            return take_feat(table, self.sheet.creature.id, granted, self.replacing)

        changes = preview(self.document, take) if tried or not feat.chooses else ""
        return described(feat, self.plan.objection(feat, choice or ""), changes)

    def _choose_for(self, feat: Feat) -> str | None:
        library = self.document.library
        choices = [
            Choice(capitalized(choice_text(value, library)), value, note, self.plan.objection(feat, value))
            for value, note in feat_choices(self.sheet, feat)
        ]
        custom = _AS_TYPED.get(feat.chooses)
        title = f"{feat.name}: {'type what it is for' if not choices else 'for which?'}"
        return pick(self.parent, title, choices, lambda value: self._details(feat, value), custom) or None

    def _ask_reason(self, name: str, objection: str, action: Callable[[Table, str], Change], grant: bool) -> None:
        reason = line_edit("Reason", placeholder="A boon from the oracle")

        def submit() -> None:
            if grant and not reason.text().strip():
                raise MusterError("a granted feat needs a reason")
            self.document.apply(action, reason.text().strip())

        hint = "A granted feat fills no slot and needs no prerequisites."
        if not grant:
            hint = sentence(f"{name} {objection}")
            hint += " With a reason, the GM grants it. Without one, it is taken and listed as a problem."
        FormDialog(self.parent, name, [("Reason", reason)], submit, "Grant" if grant else "Take", hint).run()
