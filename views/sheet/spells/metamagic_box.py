"""Ticking the metamagic feats for one spell."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from models.creature.repertoire import Version
from models.creature.spell_access import Access
from views.widgets.controls import STRETCH, literal, row, spin_box


class MetamagicBox(QWidget):
    """`raised_by` is where a heightening feat's number of levels starts."""

    changed = Signal()

    def __init__(self, access: Access, version: Version, raised_by: int = 1) -> None:
        super().__init__()
        self._spell = version.spell
        self._heightening: set[str] = set()
        self.ticks: dict[str, QCheckBox] = {}
        self.levels = spin_box("Levels to heighten by", 1, 9, version.heightened or raised_by)
        self.levels.setPrefix("+")
        self.levels.valueChanged.connect(self.changed)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, feat in enumerate(access.library.feats[feat_id] for feat_id in access.metamagic):
            heightens = feat.metamagic is not None and feat.metamagic.heightens
            cost = f" (+{feat.metamagic.levels})" if feat.metamagic and not heightens else ""
            tick = self.ticks[feat.id] = QCheckBox(literal(feat.name + cost), self)
            tick.setChecked(feat.id in version.metamagic)
            tick.toggled.connect(self.changed)
            spin = [self.levels] if heightens and not self._heightening else []
            grid.addLayout(row(tick, *spin, STRETCH), place // 2, place % 2)
            self._heightening |= {feat.id} if heightens else set()

    @property
    def version(self) -> Version:
        feats = tuple(sorted(feat_id for feat_id, tick in self.ticks.items() if tick.isChecked()))
        return Version(self._spell, feats, self.levels.value() if self._heightening.intersection(feats) else 0)
