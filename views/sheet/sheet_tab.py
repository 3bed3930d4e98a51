"""The sheet as it is used in a fight."""

from PySide6.QtWidgets import QWidget

from models.core.words import capitalized
from models.creature.labels import defenses, load_costs, stat_label, stat_text
from models.creature.sheet import Sheet
from models.stats.abilities import ABILITIES, SAVES
from views.document import Document
from views.sheet.armor_table import ArmorTable
from views.sheet.attack_panel import AttackPanel
from views.sheet.effects_panel import EffectsPanel
from views.sheet.pools_panel import PoolsPanel
from views.sheet.tiles import Tile
from views.widgets.controls import column, row
from views.widgets.live_line import LiveLine
from views.widgets.view import CreatureView

_SAVES = {f"save.{save}": name for save, name in SAVES.items()} | {f"save.{a}": f"{a.title()} save" for a in ABILITIES}
_OTHERS = {"initiative": "Initiative", "speed": "Speed", "bab": "Base atk", "grapple": "Grapple"}


class SheetTab(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        groups = ({f"ability.{ability}": ability.title() for ability in ABILITIES}, _SAVES, _OTHERS)
        self.tiles = {key: Tile(document, key, caption) for group in groups for key, caption in group.items()}
        self._tiles_row = tiles = row(
            *((row(*(self.tiles[key] for key in group), spacing=3), len(group)) for group in groups), spacing=10
        )
        self.armor = ArmorTable(document)
        self.defenses = LiveLine("dim")
        self.attacks, self.effects, self.pools = AttackPanel(document), EffectsPanel(document), PoolsPanel(document)
        for panel in (self.effects, self.pools):
            panel.table.setMinimumHeight(3 * panel.table.verticalHeader().defaultSectionSize())
        foot = row((self.effects, 4), (self.pools, 3), spacing=10)
        self.setLayout(column(tiles, self.armor, self.defenses, (self.attacks, 7), (foot, 4), spacing=7, margin=10))
        self._shown: Sheet | None = None

    def show_sheet(self, sheet: Sheet) -> None:
        if sheet.has_numbers_of(self._shown):
            return
        self._shown = sheet
        saves = sheet.saves
        self._tiles_row.setStretch(1, len(saves))
        for key, tile in self.tiles.items():
            tile.setVisible(key not in _SAVES or key in saves)
            if not tile.isHidden():
                tile.show_sheet(sheet)
        self.armor.show_sheet(sheet)
        speeds = (f"{stat_label(sheet, key).lower()} {stat_text(key, sheet.stat(key))}" for key in sheet.other_speeds)
        burden = sheet.load.burden
        load = ": ".join(filter(None, (burden.label, load_costs(sheet))))
        self.defenses.setText(capitalized("  ·  ".join([*defenses(sheet), *speeds, load])))
