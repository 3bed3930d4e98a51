"""A master's animal companions, familiars and mounts; or, for one of those, its master."""

from functools import partial

from models.actions.companions import add_companion, companions, link, open_bonds, unlink
from models.content.creatures import Monster, Template
from models.creature.bonds import bond_of, listing, master_level
from models.creature.creature import Creature
from models.creature.qualifying import why_not_companion
from models.creature.sheet import Sheet
from views.document import Document
from views.sheet.forms.comparison import Comparison
from views.widgets.controls import STRETCH, button, column, label, row
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView


class CompanionPanel(CreatureView):
    """Without `opens`, as in the guide, it never selects another creature."""

    def __init__(self, document: Document, opens: bool = True) -> None:
        super().__init__(document)
        self._opens = opens
        self.about = label(wrap=True)
        columns = [Column("Name"), Column("Bond"), Column("hp", 7, ">")]
        self.linked = RowsView(document, "Linked creatures", columns, "None yet. Choose “Add…” to call one.")
        self.preview = Comparison(document, "A companion grows with its master. What it has gained shows here.")
        self.add = button("Add…", self._add, "Call a new companion, or link one of the campaign's creatures", True)
        self.open = button("Open", self._open, "Show its sheet")
        self.unlink = button("Unlink", self._unlink, "The companion stays, as an ordinary creature")
        self.linked.selectionModel().currentRowChanged.connect(self._show_preview)
        left = column(self.about, (self.linked, 1), row(self.add, STRETCH, *[self.open] * opens, self.unlink))
        self.setLayout(row((left, 5), (self.preview, 6), spacing=10, margin=10))

    def show_sheet(self, sheet: Sheet) -> None:
        table, creature, bonds = self.document.table, sheet.creature, open_bonds(sheet)
        if sheet.master:
            self.about.setText(f"{creature.name} grows with its master's level.")
            rows = [self._row(table.sheet(sheet.master.creature.id), "Master")]
        else:
            levels = [f"{t.name}: effective level {master_level(sheet, t.bond)}" for t in bonds if t.bond]
            self.about.setText("\n".join(levels) or f"None of {creature.name}'s classes gives a companion.")
            linked = [(each, bond_of(each, sheet.library)) for each in companions(table, creature.id)]
            rows = [self._row(table.sheet(each.id), bond.name if bond else "") for each, bond in linked]
        self.linked.set_rows(rows)
        if rows and self.linked.current is None:
            self.linked.select_key(rows[0].key)
        self.add.setVisible(bool(bonds) and not sheet.master)
        self._show_preview()

    def _row(self, sheet: Sheet, bond: str) -> Row:
        creature = sheet.creature
        cells = [Cell(creature.name, bold=True), Cell(bond), Cell(f"{sheet.hit_points_left}/{sheet.stat('hp').total}")]
        return Row(creature.id, cells, creature.id, on_activate=self._open, on_delete=self._unlink)

    @property
    def _companion(self) -> Creature | None:
        return self.document.campaign.find(
            Creature, self.document.creature_id if self.sheet.master else self.linked.current
        )

    def _show_preview(self) -> None:
        creature, table = self._companion, self.document.table
        for control in (self.open, self.unlink):
            control.setEnabled(creature is not None)
        if creature is None:
            self.preview.set_rows([])
        else:
            alone = table.after(unlink(table, creature.id)).sheet(creature.id)
            self.preview.compare(alone, table.sheet(creature.id), ("Alone", "Bonded"))

    def _open(self) -> None:
        if self._opens:
            self.document.select(self.linked.current or "")

    def _unlink(self) -> None:
        if creature := self._companion:
            self.document.act(unlink, creature.id)

    def _add(self) -> None:
        master, bonds = self.sheet, open_bonds(self.sheet)
        kinds = [Choice(each.name, each, each.summary) for each in bonds]
        template = bonds[0] if len(bonds) == 1 else pick(self, "Kind of companion", kinds)
        if template is None:
            return
        picked = pick(self, template.name, self._choices(template), partial(self._details, template))
        if isinstance(picked, Monster):
            self.document.act(add_companion, master.creature.id, template.id, picked)
        elif picked:
            self.document.act(link, picked.id, master.creature.id, template.id)

    def _choices(self, template: Template) -> list[Choice[Monster | Creature]]:
        """The listed kinds come first, the strongest at the head; the GM may allow any other."""
        master, bond = self.sheet, template.bond
        if bond is None:
            return []
        levels = {kind.creature: kind.level for kind in bond.kinds}
        why = partial(why_not_companion, master, bond)
        free = [each for each in self.document.creatures() if each.id != master.creature.id and not each.master]
        monsters = sorted(master.library.creatures, key=lambda kind: -levels.get(kind.id, 0))
        return [
            *(Choice(each.name, each, "already in the campaign") for each in free if not why(each.race)),
            *(Choice(kind.name, kind, f"{kind.size.title()}, {kind.hit_dice} HD", why(kind.id)) for kind in monsters),
            *(Choice(f"{each.name} (in the campaign)", each, "", why(each.race)) for each in free if why(each.race)),
        ]

    def _details(self, template: Template, picked: Monster | Creature) -> str:
        library = self.document.library
        race = picked if isinstance(picked, Monster) else library.race(picked.race)
        kind = listing(template.bond, race.id) if template.bond else None
        penalty = f"Its master counts as {kind.penalty} levels lower." if kind and kind.penalty else ""
        gift = library.lasting(kind.gift).summary if kind and kind.gift else ""
        return " ".join(filter(None, (race.summary, penalty, gift)))
