"""Ability scores: bought, taken from an array, rolled or typed; and the damage to them."""

from functools import partial

from PySide6.QtCore import QSignalBlocker

from models.actions.building import arrange_scores, roll_abilities, set_scores
from models.actions.campaign_info import set_point_buy
from models.advancement.scores import (
    ELITE_ARRAY,
    LEAST_BOUGHT,
    MOST_BOUGHT,
    point_cost,
    points_spent,
)
from models.creature.labels import stat_text
from models.creature.sheet import Sheet
from models.stats.abilities import ABILITIES, Ability
from views.document import Document
from views.explanation import stat_explainer
from views.sheet.build.stepping import SteppingView
from views.widgets.controls import STRETCH, button, column, heading, label, row, spin_box
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.view import CreatureView

_MOST_SCORE = 999
_USES: dict[Ability, str] = {
    "str": "Melee attacks, damage and carrying",
    "dex": "AC, ranged attacks, initiative and Reflex saves",
    "con": "Hit points and Fortitude saves",
    "int": "Skill points, and a wizard's spells",
    "wis": "Will saves, noticing things, and divine spells",
    "cha": "Swaying others, turning, and a sorcerer's or bard's spells",
}
_COLUMNS = (
    Column(""), Column("", 1, "^"), Column("Base", 3, "^"), Column("", 1, "^"), Column("Cost", 3, ">"),
    Column("Damage", 3, ">"), Column("Score", 7, ">"),
)  # fmt: skip


class ScoresPanel(CreatureView):
    """With `uses`, a further column says what each ability is good for."""

    def __init__(self, document: Document, uses: bool = False) -> None:
        super().__init__(document)
        columns = (Column("", 12), *_COLUMNS[1:], Column("", 1), Column("Counts for")) if uses else _COLUMNS
        self.scores = SteppingView(document, "Ability scores", columns, self._step, typed=2)
        self.scores.fit_rows(len(ABILITIES))
        self.spent, self.budget = label(), spin_box("Point buy budget", 0, 99)
        self.budget.valueChanged.connect(lambda points: document.act(set_point_buy, points))
        self.buy = button("Point buy", partial(self._arrange, [LEAST_BOUGHT] * 6), "Start from all 8s; + and - spend")
        self.array = button("Array", partial(self._arrange, ELITE_ARRAY), "15, 14, 13, 12, 10, 8, to suit the class")
        self.roll = button("Roll", self._roll, "The best three of 4d6, six times, to suit the class")
        self.up = button("↑", partial(self._trade, -1), "Trade the selected score with the one above")
        self.down = button("↓", partial(self._trade, 1), "Trade the selected score with the one below")
        for arrow in (self.up, self.down):
            arrow.setFixedWidth(2 * self.fontMetrics().height())
        title = row(heading("Abilities"), STRETCH, self.spent, self.budget)
        ways = row(self.buy, self.array, self.roll, STRETCH, self.up, self.down, spacing=4)
        self.setLayout(column(title, self.scores, ways, spacing=4))
        self.start = self.scores

    def show_sheet(self, sheet: Sheet) -> None:
        self.scores.set_rows([self._row(sheet, ability) for ability in ABILITIES])
        with QSignalBlocker(self.budget):
            self.budget.setValue(self.document.campaign.info.point_buy)
        spent = points_spent(sheet.creature.abilities)
        over = spent - self.budget.value()
        self.spent.setText(f"{spent} points, {over} over" if over > 0 else f"{spent} points of")

    def _row(self, sheet: Sheet, ability: Ability) -> Row:
        creature, key, name = sheet.creature, f"ability.{ability}", ABILITIES[ability]
        base, damage = creature.abilities.get(ability, 10), creature.ability_damage.get(ability, 0)
        modifier = "" if sheet.score(ability) is None else f" ({sheet.modifier(ability):+})"
        cells: list[Cell | str] = [
            name,
            self.scores.step_cell(ability, -1, f"Lower {name}"),
            Cell(
                str(base), "Before race and increases", edit=Edit(base, partial(self._set, ability), (1, _MOST_SCORE))
            ),
            self.scores.step_cell(ability, 1, f"Raise {name}"),
            Cell(str(point_cost(base)) if LEAST_BOUGHT <= base <= MOST_BOUGHT else "—", tone="dim"),
            Cell(
                str(damage or "—"),
                "Ability damage: select and type",
                "bad" if damage else "dim",
                edit=Edit(damage, partial(self._damage, ability), (0, _MOST_SCORE)),
            ),
            Cell(stat_text(key, sheet.stat(key)) + modifier, bold=True),
            Cell(),
            Cell(_USES[ability], tone="dim"),
        ]
        return Row(ability, cells, ability, stat_explainer(creature.id, key))

    def _base(self, ability: Ability) -> int:
        return self.sheet.creature.abilities.get(ability, 10)

    def _set(self, ability: Ability, score: int) -> None:
        self.document.act(set_scores, self.document.creature_id, {ability: score})

    def _step(self, ability: Ability, by: int) -> None:
        self._set(ability, min(max(1, self._base(ability) + by), _MOST_SCORE))

    def _damage(self, ability: Ability, points: int) -> None:
        damage = self.sheet.creature.ability_damage | {ability: points}
        self.document.edit("ability damage", ability_damage={name: lost for name, lost in damage.items() if lost})

    def _arrange(self, scores: tuple[int, ...] | list[int]) -> None:
        self.document.act(arrange_scores, self.document.creature_id, scores)
        self.scores.setFocus()

    def _roll(self) -> None:
        self.document.act(roll_abilities, self.document.creature_id)

    def _trade(self, by: int) -> None:
        order, ability = list(ABILITIES), self.scores.current
        if ability is None:
            self.document.refused.emit("select the score to move first")
        elif 0 <= (place := order.index(ability) + by) < len(order):
            other = order[place]
            scores = {ability: self._base(other), other: self._base(ability)}
            self.document.act(set_scores, self.document.creature_id, scores)
            self.scores.select_key(other)
