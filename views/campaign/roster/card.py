"""The selected creature's place in the roster: its portrait, its player, its standing and its leader."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QFormLayout, QWidget

from models.actions.nights.roster import follow, set_player, set_portrait, set_standing
from models.campaign.chronicle import Player
from models.campaign.roster import leader_of, regulars
from models.core.change import Change
from models.creature.creature import Creature
from views.campaign.roster.portraits import FILE_FILTER, portrait_from, portrait_from_file
from views.document import Document
from views.widgets.controls import STRETCH, ElidedLabel, button, column, combo_box, label, row, set_choices
from views.widgets.portrait import Portrait
from views.widgets.theme import font
from views.widgets.view import View


def choose_portrait(document: Document, parent: QWidget) -> None:
    name, _ = QFileDialog.getOpenFileName(parent, "Choose a portrait", str(document.path.parent), FILE_FILTER)
    if name:
        _store(document, lambda: portrait_from_file(Path(name)))


def paste_portrait(document: Document, parent: QWidget) -> None:
    _store(document, lambda: portrait_from(QApplication.clipboard().mimeData()))


def _store(document: Document, read: Callable[[], bytes]) -> None:
    document.act(lambda table: set_portrait(table, document.creature_id, read()))


class Card(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.name = ElidedLabel(tone="accent")
        self.name.setFont(font(1.1, bold=True))
        self.portrait = Portrait(7 * self.fontMetrics().height(), "Drop a picture here")
        self.choose = button("Portrait…", lambda: choose_portrait(document, self), "Choose a picture's file")
        self.paste = button("Paste", lambda: paste_portrait(document, self), "Paste a picture as the portrait")
        self.clear = button("Clear", lambda: _store(document, bytes), "Remove the portrait")
        self.player, self.leader = combo_box("Player", ()), combo_box("Follows", ())
        self.standing = combo_box("Standing", ((each.title(), each) for each in ("active", "retired", "dead")))
        self.service = combo_box("Follows as", ((each.title(), each) for each in ("cohort", "mount", "follower")))
        self.player.activated.connect(lambda: self._act(set_player, self.player))
        self.standing.activated.connect(lambda: self._act(set_standing, self.standing))
        for box in (self.leader, self.service):
            box.activated.connect(lambda: self._act(follow, self.leader, self.service))
        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        boxes = {"Player": self.player, "Standing": self.standing, "Follows": self.leader, "As": self.service}
        for text, box in boxes.items():
            self._form.addRow(label(text, "dim"), box)
        commands = column(self.choose, self.paste, self.clear, STRETCH, spacing=4)
        self.setLayout(column(self.name, row(self.portrait, (commands, 1)), self._form, STRETCH))
        self.setAcceptDrops(True)

    def take_paste_from(self, holder: QWidget) -> None:
        shortcut = QShortcut(QKeySequence.StandardKey.Paste, holder)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(self.paste.click)

    def refresh(self) -> None:
        campaign = self.document.campaign
        creature = campaign.find(Creature, self.document.creature_id)
        self.setEnabled(creature is not None)
        self.name.setText(creature.name if creature else "")
        self.portrait.show_creature(self.document.table, creature)
        leader = leader_of(campaign, creature) if creature else None
        can_follow = creature is not None and creature.role == "npc" and not creature.master
        self._form.setRowVisible(self.leader, can_follow)
        self._form.setRowVisible(self.service, leader is not None)
        if creature is None:
            return
        self.clear.setEnabled(bool(creature.portrait))
        _offer(self.player, campaign.all(Player), creature.player)
        free = (c for c in regulars(campaign) if c.role != "troop" and not c.master and not leader_of(campaign, c))
        leaders = (each for each in free if can_follow and each is not creature)
        _offer(self.leader, leaders, leader.id if leader else "")
        self.standing.setCurrentIndex(self.standing.findData(creature.standing))
        self.service.setCurrentIndex(self.service.findData(creature.serves_as))

    def _act(self, action: Callable[..., Change], *boxes: QComboBox) -> None:
        self.document.act(action, self.document.creature_id, *(box.currentData() for box in boxes))
        self.refresh()  # what was refused must not stay chosen

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasImage() or event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        _store(self.document, lambda: portrait_from(event.mimeData()))
        event.setDropAction(Qt.DropAction.CopyAction)  # or the file might be taken for moved
        event.accept()


def _offer(box: QComboBox, named: Iterable[Player | Creature], chosen: str) -> None:
    set_choices(box, (("Nobody", ""), *((each.name, each.id) for each in named)), chosen)
