"""The load calculator: a table of belongings, the commands on its current row, and its holder's load."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton

from models.actions.breakage import mend_item
from models.actions.items import remove_item, sell_item
from models.actions.lights import light_or_put_out
from models.actions.packing import move_item, set_use
from models.campaign.roster import STASH
from models.content.items import Use
from models.core.change import Change
from models.creature.sheet import Sheet
from models.creature.spell_items import powers_of
from models.gear.inventory import Holding
from models.gear.item import Item
from models.gear.secret import Secret
from models.gear.worth import coin_of
from views.document import Document
from views.load import item_forms
from views.load.add_dialog import AddGearDialog
from views.load.inventory_rows import Spot
from views.load.inventory_table import InventoryTable
from views.load.load_summary import LoadSummary
from views.widgets.controls import STRETCH, button, column, row, run_dialog
from views.widgets.keys import GearKey
from views.widgets.lazy import load
from views.widgets.view import View


class LoadPanel(View):
    """With `party`, each creature has a row of its own above its belongings."""

    def __init__(self, document: Document, party: bool, margin: int) -> None:
        super().__init__(document)
        self.table, self.summary, self.menu = InventoryTable(document, party), LoadSummary(document), QMenu(self)
        self.commands: dict[str, QAction] = {}
        self._buttons: dict[str, QPushButton] = {}
        self._add_commands()
        more = QPushButton("More", autoDefault=False)
        more.setMenu(self.menu)
        self.add_button = button("Add gear…", self.add_gear, f"Add or buy an item ({GearKey.ADD.text})", primary=True)
        for name in ("Use", "Move…", "Sell…", "Remove"):
            self._buttons[name] = button(name, self.commands[name].trigger, self.commands[name].shortcut().toString())
        commands = row(self.add_button, STRETCH, *self._buttons.values(), more)
        self.setLayout(column(commands, (self.table, 1), self.summary, spacing=8, margin=margin))
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.table.selectionModel().currentRowChanged.connect(self._follow_row)
        self.table.dropped.connect(self.drop)

    def sheets(self) -> Sequence[Sheet]:
        """The creatures whose belongings are shown."""
        return [sheet] if (sheet := self.document.sheet) else []

    def refresh(self) -> None:
        self.table.show_sheets(self.sheets())
        self._follow_row()

    @property
    def spot(self) -> Spot:
        """The current row's, or else the selected creature."""
        spot = self.table.current
        shown = spot and any(sheet.creature.id == spot.holder for sheet in self.sheets())
        return spot if shown else Spot(self.document.creature_id)

    def add_gear(self) -> None:
        holding = self._holding(self.spot)
        container = holding.item.id if holding and holding.takes_contents else None
        dialog = AddGearDialog(self, self.document, self.spot.holder, container)
        run_dialog(dialog)
        if item := dialog.latest:  # so that the next key wears it or packs it
            self.table.select_spot(Spot(item.holder, item.id))
            self.table.setFocus()

    def drop(self, dragged: Spot, target: Spot) -> None:
        """On a container, it goes inside; on anything else, beside that."""
        onto, moved = self._holding(target), self._holding(dragged)
        container = (onto.item.id if onto.takes_contents else onto.item.container) if onto else None
        if dragged.purse:
            item_forms.ask_coins(self.document, self, dragged.holder, Spot(target.holder, container or ""))
        elif moved and coin_of(moved.gear.kind) and target == Spot(dragged.holder, purse=True):
            self.document.act(sell_item, dragged.item)
        else:
            self._select_result(self.document.act(move_item, dragged.item, target.holder, container))

    def _add_commands(self) -> None:
        self._command(GearKey.ADD, self.add_gear)
        self.menu.addSeparator()
        for use in Use:
            self._command(GearKey[use.name], partial(self._set_use, use))
        self.menu.addSeparator()
        self._command(GearKey.USE, self._use)
        self._command(GearKey.LIGHT, self._light)
        self._command(GearKey.MEND, lambda: self.document.act(mend_item, self.spot.item))
        self._command(GearKey.MOVE, lambda: item_forms.ask_move(self.document, self, self.spot))
        self._command(GearKey.SPLIT, lambda: item_forms.ask_split(self.document, self, self.spot.item))
        self._command(GearKey.NAME, lambda: item_forms.ask_edit(self.document, self, self.spot.item))
        self._command(GearKey.IDENTIFY, self._identify)
        self._command(GearKey.LOOK_UP, self._look_up)
        self.menu.addSeparator()
        self._command(GearKey.TO_PURSE, lambda: self.document.act(sell_item, self.spot.item))
        self._command(GearKey.SELL, lambda: item_forms.ask_sell(self.document, self, self.spot.item))
        self._command(GearKey.REMOVE, lambda: self.document.act(remove_item, self.spot.item))

    def _command(self, key: GearKey, run: Callable[[], object]) -> None:
        action = self.commands[key.does] = self.menu.addAction(key.does)
        action.setShortcuts(key.sequences)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setShortcutVisibleInContextMenu(True)
        action.triggered.connect(lambda: run())
        self.table.addAction(action)

    def _holding(self, spot: Spot) -> Holding | None:
        item = self.document.campaign.find(Item, spot.item)
        return self.document.table.sheet(item.holder).fitted.by_id[item.id] if item else None

    def _follow_row(self) -> None:
        spot, holding = self.spot, self._holding(self.spot)
        able = {"Add gear…": bool(spot.holder), "Move…": bool(holding or spot.purse)}
        if holding:
            kind, sheet = holding.gear.kind, self.document.table.sheet(holding.item.holder)
            able["Use"] = bool(kind.consumable or kind.charges or kind.light or powers_of(sheet, holding))
            able["Light or put out"] = bool(kind.light)
            able["Identify…"] = Secret.of(holding.item).hides_anything
            able["Mend"] = bool(holding.item.damage)
            able |= {"Split…": holding.item.count > 1, "Back to the purse": bool(coin_of(kind))}
        for name, action in self.commands.items():
            action.setEnabled(able.get(name, holding is not None))
        for name, pushed in (*self._buttons.items(), ("Add gear…", self.add_button)):
            pushed.setEnabled(self.commands[name].isEnabled())
        carries = spot.holder not in ("", STASH)
        self.summary.setVisible(carries)
        if carries:
            self.summary.show_sheet(self.document.table.sheet(spot.holder))

    def _set_use(self, use: Use) -> None:
        self._select_result(self.document.act(set_use, self.spot.item, use))

    def _use(self) -> None:
        holding = self._holding(self.spot)
        if holding and holding.gear.kind.light and not powers_of(self.document.table.sheet(self.spot.holder), holding):
            self._light()
        else:
            load("sheet.spells.casting.use_item")(self.document, self, self.spot.item)

    def _light(self) -> None:
        self._select_result(self.document.act(light_or_put_out, self.spot.item))

    def _identify(self) -> None:
        load("campaign.treasure.forms.ask_identify")(self.document, self, [self.spot.item])

    def _look_up(self) -> None:
        if holding := self._holding(self.spot):
            self.document.open_entry(self.document.library.items[holding.item.design.item])

    def _select_result(self, change: Change | None) -> None:
        if change and isinstance(item := change.put[0], Item):
            self.table.select_spot(Spot(item.holder, item.id))

    def _show_menu(self, point: QPoint) -> None:
        self.menu.popup(self.table.viewport().mapToGlobal(point))
