"""Who is in an encounter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QTableView

from models.actions.creatures import edit_creature
from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.setup import staging
from models.campaign.experience import all_ratings, heroes, xp_awards
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.challenge import challenge
from models.encounter.records import PARTY, Figure
from models.encounter.vitality import is_dead, is_out
from views.document import Document
from views.encounter.panel import EncounterPanel
from views.encounter.prepare.adding import add_creatures
from views.encounter.prepare.explaining import explain_challenge, explain_xp
from views.explanation import stat_explainer
from views.widgets.controls import STRETCH, button, column, row
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView

_COLUMNS = (
    Column("Creature"),
    Column("Side", 16),
    Column("CR", 3, "^"),
    Column("HP", 7, ">"),
    Column("AC", 3, ">"),
    Column("Init", 4, ">"),
    Column("XP", 7, "^"),
    Column("Surprised", 4),
    Column("Hidden", 4),
)


class FiguresPanel(EncounterPanel):
    """An edit to a selected row is made to all that are selected."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        empty = "Choose “Add creatures” and type, say, “4 orcs”. Then “Add the party”."
        self.start = self.table = RowsView(document, "Creatures in the encounter", _COLUMNS, empty)
        self.table.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.add = button("Add creatures…", lambda: add_creatures(self, document, self.encounter_id), "Insert")
        self.add.setShortcut("Ins")
        self.party = button("Add the party", self._add_party, "Every player character, with companions")
        self.sheet = button("Open sheet", lambda: self._open(self.table.current), "On the Party page")
        self.remove = button("Remove", lambda: self._remove(self.table.current), "Delete")
        self.more = button("More", lambda: None)
        menu = QMenu(self.more)
        commands: dict[str, Callable[[], object]] = {
            "Add another like it": self._add_another,
            "Roll hit points": partial(self._set_hit_dice, True),
            "Average hit points": partial(self._set_hit_dice, False),
            "Keep as an NPC": lambda: document.act(staging.keep_extra, self.table.current.creature),
        }
        for text, run in commands.items():
            menu.addAction(text).triggered.connect(lambda _=False, run=run: run())
        self.more.setMenu(menu)
        self.table.enables(self.sheet, self.remove, self.more)
        self.setLayout(column(row(self.add, self.party, STRETCH, self.sheet, self.more, self.remove), self.table))

    def show_fight(self, fight: Fight) -> None:
        table, party = self.document.table, heroes(fight)
        awards = xp_awards(table, party, all_ratings(table, fight))
        places = {side.id: place for place, side in enumerate(fight.encounter.sides)}
        figures = sorted(fight.figures, key=lambda figure: places.get(figure.side, len(places)))
        xp = {each: award.total for each, award in awards.items()}
        self.table.set_rows([self._row(fight, f, f.creature, xp.get(f.creature)) for f in figures if f.creature])

    def _row(self, fight: Fight, figure: Figure, who: str, xp: int | None) -> Row:
        sheet, encounter = self.document.table.sheet(who), fight.encounter
        name, most, out = sheet.creature.name, sheet.stat("hp").total, is_out(sheet)
        state = "dead" if is_dead(sheet) else "down" if out else "left" * figure.gone
        rename = Edit(name, lambda text: self.document.act(edit_creature, who, "name", name=text.strip()))
        sides = [(side.name, side.id) for side in encounter.sides]
        move = Edit(figure.side, partial(self._edit, figure, "Change side", "side"), choices=sides)
        typed = "" if figure.initiative is None else str(figure.initiative)
        cells: list[Cell | str] = [
            Cell(
                name + f" ({state})" * bool(state),
                tone="dim" if state else "",
                bold=sheet.creature.role != "extra",
                edit=rename if sheet.creature.role == "extra" else None,
            ),
            Cell(f"{encounter.side(figure.side).name} ▾", edit=move),
            "" if xp is not None else Cell(str(challenge(sheet)), explain=partial(explain_challenge, who)),
            Cell(f"{sheet.hit_points_left}/" * bool(sheet.creature.damage) + str(most)),
            Cell(str(sheet.stat("ac").total), explain=stat_explainer(who, "ac")),
            Cell(
                typed or f"{sheet.stat('initiative').total:+}",
                "Type a total that was rolled at the table. Left empty, it is rolled when the fight starts.",
                "" if typed else "dim",
                bool(typed),
                edit=Edit(typed, lambda text: self.document.act(_type_initiative, self._chosen(figure), text)),
                explain=stat_explainer(who, "initiative"),
            ),
            "" if xp is None else Cell(f"{xp:,}", explain=partial(explain_xp, encounter.id, who)),
            Cell(checked=figure.surprised, on_check=partial(self._edit, figure, "Surprise", "surprised")),
            Cell(checked=figure.hidden, on_check=partial(self._edit, figure, "Hide or show", "hidden")),
        ]
        opening, removing = partial(self._open, figure), partial(self._remove, figure)
        return Row(figure.id, cells, figure, stat_explainer(who, "hp"), opening, removing)

    def _chosen(self, figure: Figure) -> list[str]:
        selected = [self.table.rows.rows[index.row()].value.id for index in self.table.selectionModel().selectedRows()]
        return selected if figure.id in selected else [figure.id]

    def _edit(self, figure: Figure, what: str, field: str, value: object) -> None:
        self.document.act(staging.edit_figures, self._chosen(figure), what, **{field: value})

    def _add_party(self) -> None:
        sides = Fight.of(self.document.campaign, self.encounter_id).encounter.sides
        side = next((side.id for side in sides if side.friendly or side.id == PARTY), sides[0].id)
        self.document.act(staging.add_party, self.encounter_id, side)

    def _add_another(self) -> None:
        figure = self.table.current
        rolled = any(self.document.table.creature(figure.creature).rolls)
        self.document.act(staging.add_copies, self.encounter_id, figure.creature, 1, figure.side, rolled)

    def _set_hit_dice(self, rolled: bool) -> None:
        self.document.act(staging.set_hit_dice, self._chosen(self.table.current), rolled)

    def _open(self, figure: Figure) -> None:
        self.document.select(figure.creature or "")
        self.document.page_wanted.emit("Party")

    def _remove(self, figure: Figure) -> None:
        self.document.act(staging.remove_figures, self._chosen(figure))


def _type_initiative(table: Table, figure_ids: list[str], typed: str) -> Change:
    if not (typed := typed.strip()):
        return staging.edit_figures(table, figure_ids, "Clear initiative", initiative=None, rank=0)
    if not typed.removeprefix("-").isdecimal() or len(typed) > 9:
        raise MusterError(f'"{typed}" is not an initiative; type the total, or nothing to have it rolled')
    return set_initiative(table, figure_ids, int(typed))
