"""The Skills tab: every skill with its total, and the ranks that are bought or granted."""

from decimal import Decimal
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from models.actions.building import grant_ranks, set_ranks, specialty_of
from models.actions.filling import fill_in
from models.actions.homebrew import with_new_entry
from models.actions.rolls import roll_check
from models.advancement.build import build_of
from models.advancement.skills import SkillPlan, ranks_text
from models.advancement.training import TrainingPlan
from models.campaign.table import Table
from models.content.characters import Skill
from models.core.change import Change
from models.core.names import words
from models.core.words import counted
from models.creature.labels import stat_text
from models.creature.sheet import Sheet
from models.creature.skills import can_try, granted_ranks, key_ability, skill_key
from views.document import Document
from views.explanation import stat_explainer
from views.sheet.build.stepping import SteppingView
from views.widgets.controls import STRETCH, ElidedLabel, button, column, heading, line_edit, relabel, row, spin_box
from views.widgets.forms import FormDialog
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.view import CreatureView

_COLUMNS = (
    Column("Skill", 30), Column("Total", 5, "^"), Column("", 3, "^"), Column("", 1, "^"), Column("Ranks", 5, "^"),
    Column("", 1, "^"), Column("Most", 4, "^"), Column("Class", 4, "^"), Column("Ability", 5, "^"), Column(""),
)  # fmt: skip
_RANKS, _MOST = 4, 6
_STEPS = (3, 5)
_HINT = "+ and - change ranks, or type them. Enter opens the skill's entry."
_TRAINING_HINT = "Space ticks a skill as trained. Enter opens its entry."
_MOST_RANKS = 999


def _count_text(plan: SkillPlan) -> str:
    if isinstance(plan, TrainingPlan):
        return "⚠ " * bool(plan.overspent) + f"{plan.trained} of {plan.allowed} trained"
    over = f"⚠ {counted(plan.overspent, 'point')} short" if plan.unpaid else ""
    left = f"{counted(plan.left, 'skill point')} left of {sum(plan.points)}"
    return over if over and not plan.left else " · ".join(filter(None, (left, over)))


class SkillsTab(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.skills = SteppingView(document, "Skills", _COLUMNS, self._step, typed=_RANKS)
        self.skills.empty = "No skill matches."
        self.points = heading("")
        self.search = line_edit("Filter skills", placeholder="Filter")
        self.search.setMaximumWidth(20 * self.fontMetrics().horizontalAdvance("0"))
        self.own_only = QCheckBox("Class skills and ranks only")
        self.fill = button("Spend the rest", lambda: document.act(fill_in, document.creature_id, ["skills"]))
        self.specialty = button("Specialty…", self._add_specialty, "Take a rank in a Craft, Perform or other specialty")
        self.grant = button("Grant ranks…", self._grant, "The GM gives ranks in the selected skill, for no points")
        self.hint = ElidedLabel(_HINT, "dim")
        top = row(self.points, STRETCH, self.own_only, self.search, spacing=10)
        self.setLayout(
            column(top, (self.skills, 1), row((self.hint, 1), self.specialty, self.grant, self.fill), margin=10)
        )
        self.search.textChanged.connect(self.refresh)
        self.own_only.toggled.connect(self.refresh)
        self.start = self.skills

    def show_sheet(self, sheet: Sheet) -> None:
        plan, wanted = build_of(sheet).skills, words(self.search.text())
        shown = (s for s in self._listed(sheet, plan) if all(word in " ".join(words(s.name)) for word in wanted))
        self.skills.set_rows([self._row(sheet, plan, skill) for skill in shown])
        ticks = isinstance(plan, TrainingPlan)
        for place in _STEPS:
            self.skills.setColumnHidden(place, ticks)
        self.skills.setColumnHidden(_MOST, ticks)
        self.points.setText(_count_text(plan))
        self.hint.setText(_TRAINING_HINT if ticks else _HINT)
        relabel(self.fill, "Train the rest" if ticks else "Spend the rest")
        self.fill.setEnabled(bool(plan.left))

    def _listed(self, sheet: Sheet, plan: SkillPlan) -> list[Skill]:
        """Of the many specialties: those that it has ranks in, and those that some class names."""
        library = sheet.library
        own = {*sheet.half_ranks, *(grant.skill for grant in granted_ranks(sheet))}
        named = {skill_id for entry in library.classes for skill_id in entry.class_skills}
        skills = {skill.id: skill for skill in library.skills if not skill.family or skill.id in named}
        if self.own_only.isChecked():
            skills = {skill_id: skill for skill_id, skill in skills.items() if plan.is_class_skill(skill_id)}
        skills |= {skill_id: library.skills[skill_id] for skill_id in own}
        return sorted(skills.values(), key=lambda skill: skill.name.casefold())

    def _row(self, sheet: Sheet, plan: SkillPlan, skill: Skill) -> Row:
        creature, key = sheet.creature, skill_key(skill)
        halves, most, usable = sheet.half_ranks.get(skill.id, 0), plan.most(skill.id), can_try(sheet, skill)
        grants = [grant for grant in granted_ranks(sheet) if grant.skill == skill.id]
        over = halves > most and skill.ability is not None
        granted = "; ".join(f"{grant.ranks:+} granted: {grant.reason}" for grant in grants)
        cells = [
            Cell(skill.name, skill.summary, "" if usable or halves else "dim", bold=bool(halves or grants)),
            *self._total(sheet, skill),
            self.skills.step_cell(skill, -1, "Take back a rank") if halves else Cell(),
            Cell(
                ranks_text(halves) + " ⚠" * over,
                tone="bad" if over else "" if halves else "dim",
                edit=Edit(f"{halves / 2:g}", partial(self._type, skill)),
            ),
            self.skills.step_cell(skill, 1, "Choose a specialty" if skill.specialties else "Buy a rank"),
            Cell(ranks_text(most) if skill.ability else "", tone="dim"),
            Cell("✓", "A class skill") if plan.is_class_skill(skill.id) else Cell(tip="A cross-class skill"),
            Cell((key_ability(sheet, skill) or "").title(), tone="dim"),
            Cell(granted) if grants else Cell(skill.summary, tone="dim"),
        ]
        if isinstance(plan, TrainingPlan):
            cells[0] = replace(cells[0], checked=bool(halves), on_check=lambda on: self._step(skill, 1 if on else -1))
            cells[_RANKS] = Cell(ranks_text(halves), tone="" if halves else "dim")
        explain = stat_explainer(creature.id, key) if skill.ability else None
        return Row(
            skill.id, cells, skill, explain, partial(self.document.open_entry, skill), partial(self._set, skill, 0)
        )

    def _total(self, sheet: Sheet, skill: Skill) -> tuple[Cell, Cell]:
        if not can_try(sheet, skill):
            return Cell("—", "Cannot be used untrained" if skill.ability else "", "dim"), Cell()
        key = skill_key(skill)
        total, roll = sheet.stat(key), partial(self.document.act, roll_check, sheet.creature.id, key)
        text = stat_text(key, total) + "*" * bool(total.conditional)
        tip = "Has modifiers that count only sometimes" if total.conditional else ""
        return Cell(text, tip, bold=True), Cell("roll", f"Roll {skill.name}", "accent", on_click=roll)

    def _set(self, skill: Skill, halves: int) -> None:
        self.document.act(set_ranks, self.document.creature_id, skill.id, halves)

    def _step(self, skill: Skill, by: int) -> None:
        """A whole rank of a class skill, and half a rank of any other."""
        halves = self.sheet.half_ranks.get(skill.id, 0)
        if skill.specialties and by > 0 and not halves:
            self._add_specialty(skill)
            return
        plan = build_of(self.sheet).skills
        if isinstance(plan, TrainingPlan):
            self._set(skill, plan.most(skill.id) if by > 0 else 0)
            return
        whole = plan.is_class_skill(skill.id) and not halves % 2
        self._set(skill, max(0, halves + by * (2 if whole else 1)))

    def _type(self, skill: Skill, text: str) -> None:
        try:
            halves = 2 * Decimal(text.strip().replace("½", ".5").replace(",", ".") or 0)
            valid = 0 <= halves <= 2 * _MOST_RANKS and not halves % 1
        except ArithmeticError:
            valid = False
        if valid:
            self._set(skill, int(halves))
        else:
            self.document.refused.emit(f'"{text}" is not a number of ranks; write it like 4 or 2.5')

    def _add_specialty(self, family: Skill | None = None) -> None:
        skills = self.document.library.skills
        family = family or pick(self, "A specialty of", [Choice(s.name, s, s.summary) for s in skills if s.specialties])
        if not family:
            return
        specialties = self.sheet.rulebook.rules.skill_list.specialties(family, self.document.library)
        kin = [Choice(skill.name, skill) for skill in specialties]
        if not (skill := pick(self, family.name, kin, custom=partial(specialty_of, family))):
            return
        if known := skills.match(skill.name):
            self._step(known, 1)
        else:
            halves = 2 if build_of(self.sheet).skills.is_class_skill(family.id) else 1

            def use(table: Table, skill_id: str) -> Change:
                return set_ranks(table, self.document.creature_id, skill_id, halves)

            self.document.act(with_new_entry, skill, use)
        self.skills.select_key((self.document.library.skills.match(skill.name) or skill).id, _RANKS)

    def _grant(self) -> None:
        creature, skills = self.sheet.creature, self.document.library.skills
        skill = self.skills.current or pick(self, "Grant ranks in", [Choice(s.name, s) for s in skills])
        if not skill:
            return
        before = next((grant for grant in granted_ranks(self.sheet) if grant.skill == skill.id), None)
        ranks = spin_box("Ranks", 0, _MOST_RANKS, before.ranks if before else 1)
        reason = line_edit("Reason", before.reason if before else "", "Raised by sailors")

        def submit() -> None:
            self.document.apply(grant_ranks, creature.id, skill.id, ranks.value(), reason.text())

        hint = "Granted ranks cost no points and may pass the most. 0 takes them back."
        FormDialog(self, f"Grant {skill.name}", [("Ranks", ranks), ("Reason", reason)], submit, "Grant", hint).run()
