"""The fire's desk: the grid, its tools and its legend."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from models.campaign.fight import Fight
from models.core.change import Change
from models.core.clock import DAY, span_text
from models.encounter.records import Encounter
from models.houserules.hazards.fire import DESK
from models.houserules.hazards.fire.editing import Drawing
from models.houserules.hazards.fire.materials import Layer, materials_for
from models.houserules.hazards.fire.scene import Scene
from models.houserules.hazards.fire.site import MOST_SQUARES, Spot, spot_name
from models.houserules.hazards.fire.telling import square_lines
from views.document import Document
from views.encounter.fire.canvas import Canvas
from views.encounter.fire.explaining import explain_square
from views.encounter.fire.grid import drawing_of
from views.encounter.fire.legend import Legend
from views.encounter.panel import EncounterPanel
from views.widgets.controls import (
    STRETCH,
    ElidedLabel,
    boxed,
    button,
    column,
    combo_box,
    label,
    row,
    set_choices,
    spin_box,
)
from views.widgets.forms import FormDialog

_TOOLS = {
    "look": "Look",
    "floor": "Paint floor",
    "wall": "Paint wall",
    "ceiling": "Paint ceiling",
    "object": "Put object",
    "light": "Light",
    "put out": "Put out",
    "place": "Place figure",
    "direct": "Direct attack",
}
_LAYERS: dict[str, Layer] = {"floor": "floor", "wall": "wall", "ceiling": "ceiling", "object": "object"}
_BUILDINGS = (("A wooden building", "wooden"), ("A stone building", "stone"), ("In the open", "none"))
_KEYS = "Drag, or arrows and Space. Shift marks a rectangle; Delete clears. 1–9 pick the tool, [ and ] what with."
_ROOMY = 72  # digits of width


class FirePanel(EncounterPanel):
    def __init__(self, document: Document, enlarged: bool = False) -> None:
        super().__init__(document)
        self.start = self.canvas = Canvas()
        self.tool = combo_box("Tool", ((f"{n}  {text}", tool) for n, (tool, text) in enumerate(_TOOLS.items(), 1)))
        self.choice = combo_box("With what", ())
        self.choice.view().setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setup = button("Grid…", self._set_up, "Its size, the building, and whether the players see it")
        self.enlarge = button("Enlarge", self.open_window, "In a window of its own")
        self.status = ElidedLabel(tone="dim")
        self.status.setAccessibleName("The fires")
        keys, legend = label(_KEYS, "dim", wrap=True), Legend()
        self._aside = boxed(column(legend, keys, STRETCH))
        self._aside.setFixedWidth(legend.width())
        self._aside.setMinimumHeight(1)
        tools = row(self.tool, (self.choice, 1), self.setup, self.enlarge, spacing=4)
        body = row((self.canvas, 1), self._aside, spacing=10)
        self.setLayout(column(tools, (body, 1), self.status, spacing=4))
        self.setContentsMargins(0, 4, 0, 0)
        self.enlarge.setHidden(enlarged)
        self._offered: list[tuple[str, str]] = []
        self._last_choices: dict[str, str] = {}  # by tool
        self.tool.currentIndexChanged.connect(self._offer)
        self.choice.activated.connect(self._remember)
        self.canvas.moved.connect(self._explain)
        self.canvas.stroked.connect(self._stroke)
        self.canvas.erased.connect(self._erase)
        self.canvas.typed.connect(self._pick)

    def show_fight(self, fight: Fight) -> None:
        scene = drawing_of(self.document.table, fight.encounter.id).scene
        self.canvas.show_scene(scene)
        self.status.setText(_status(scene))
        self._offer()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        roomy = self.width() >= _ROOMY * self.fontMetrics().horizontalAdvance("0")
        self._aside.setVisible(roomy)
        self.setup.setVisible(roomy)

    def minimumSizeHint(self) -> QSize:
        """It gives up its legend before it would scroll."""
        return QSize(1, 6 * self.fontMetrics().height())

    def open_window(self) -> "FireWindow":
        """There is one, and it outlasts this panel."""
        window = self.window().findChild(FireWindow) or FireWindow(self.window(), self.document)
        window.panel.turn_to(self.encounter_id)
        window.show()
        window.activateWindow()
        window.panel.canvas.setFocus()
        return window

    def _offer(self) -> None:
        tool, scene = self.tool.currentData(), self.canvas.scene
        offered = [(str(each), each.id) for each in materials_for(_LAYERS[tool])] if tool in _LAYERS else []
        if tool == "place" and scene:
            offered = [(scene.fight.name(f), f.id) for f in scene.fight.figures if f.creature and not f.gone]
        if offered != self._offered:
            self._offered = offered
            set_choices(self.choice, offered)
        self.choice.setCurrentIndex(max(0, self.choice.findData(self._last_choices.get(tool))))
        self.choice.setEnabled(bool(offered))

    def _remember(self) -> None:
        self._last_choices[self.tool.currentData()] = self.choice.currentData()

    def _pick(self, key: str) -> None:
        if key.isdigit():
            self.tool.setCurrentIndex(int(key) - 1)
        elif self.choice.count():
            self.choice.setCurrentIndex((self.choice.currentIndex() + (1 if key == "]" else -1)) % self.choice.count())
            self._remember()

    def _explain(self) -> None:
        spot = self.canvas.spot
        self.document.explain(partial(explain_square, self.encounter_id, spot))
        if scene := self.canvas.scene:
            self.canvas.setAccessibleDescription(f"{spot_name(spot)}. {' '.join(square_lines(scene, spot))}")

    def _draw(self, stroke: Callable[[Drawing], Change]) -> None:
        self.document.act(lambda table: stroke(drawing_of(table, self.encounter_id)))
        self._explain()

    def _figure_at(self, spot: Spot) -> str:
        tokens = self.canvas.scene.tokens if self.canvas.scene else []
        return next((token.figure.id for token in reversed(tokens) if spot in token.spots), "")

    def _stroke(self, spots: list[Spot]) -> None:
        tool, chosen = self.tool.currentData(), self.choice.currentData() or ""
        if tool in _LAYERS:
            self._draw(lambda drawing: drawing.paint(spots, _LAYERS[tool], chosen))
        elif tool in ("look", "place"):
            self._move(spots, chosen)
        else:
            stroke = {"light": Drawing.light, "put out": Drawing.put_out, "direct": Drawing.direct}[tool]
            self._draw(lambda drawing: stroke(drawing, spots))

    def _move(self, spots: list[Spot], chosen: str) -> None:
        """A token can be dragged. Once a figure is put on the grid, the next that is not there yet is offered."""
        scene = self.canvas.scene
        grabbed = self._figure_at(spots[0]) if len(spots) > 1 and self.canvas.dragged else ""
        if scene and grabbed:
            (x, y), (from_x, from_y) = scene.site.tokens[grabbed], spots[0]
            path = [at for spot in spots if (at := (spot[0] + x - from_x, spot[1] + y - from_y)) in scene.site]
            self._draw(lambda drawing: drawing.place(grabbed, path))
        elif scene and chosen:
            waiting = [each for _, each in self._offered if each not in scene.site.tokens]
            if chosen in waiting:
                self._last_choices["place"] = next((each for each in waiting if each != chosen), chosen)
            self._draw(lambda drawing: drawing.place(chosen, [self.canvas.spot]))
        else:
            self._explain()

    def _erase(self, spots: list[Spot]) -> None:
        """What the tool in hand would put there."""
        tool = self.tool.currentData()
        if tool in _LAYERS:
            self._draw(lambda drawing: drawing.paint(spots, _LAYERS[tool], ""))
        elif tool == "light":
            self._draw(lambda drawing: drawing.put_out(spots))
        elif tool == "direct":
            self._draw(lambda drawing: drawing.direct([]))
        elif figure := self._figure_at(self.canvas.spot):
            self._draw(lambda drawing: drawing.place(figure, []))

    def _set_up(self) -> None:
        if not self.canvas.scene:
            return
        site = self.canvas.scene.site
        numbers = {
            "width": spin_box("Squares across", 1, MOST_SQUARES, site.width),
            "height": spin_box("Squares down", 1, MOST_SQUARES, site.height),
            "burned": spin_box("Rounds burned so far", 0, max(DAY, site.burned), site.burned),
        }
        building = combo_box("Place", _BUILDINGS, site.building)
        shown = QCheckBox("Show it in the player window")
        shown.setChecked(site.shown)

        def submit() -> None:
            fields = {name: box.value() for name, box in numbers.items()}
            fields |= {"building": building.currentData(), "shown": shown.isChecked()}
            changed = {name: value for name, value in fields.items() if value != getattr(site, name)}
            self.document.apply(lambda table: drawing_of(table, self.encounter_id).arrange(**changed))

        rows = [(box.accessibleName(), box) for box in (*numbers.values(), building)]
        FormDialog(self, "The fire's grid", [*rows, ("", shown)], submit).run()


def _status(scene: Scene) -> str:
    if not scene.site.squares:
        return "Pick a tool and paint floors and walls. Then light a square, and place the figures."
    told = [f"{scene.name(fire.blaze)}: {fire}." for fire in scene.fires] or ["No square is burning."]
    return " ".join(told + [f"Alight for {span_text(scene.site.burned)}."] * bool(scene.fires and scene.site.burned))


class FireWindow(QDialog):
    """It stays open beside the fight, for as long as the desk that it came from is offered."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle("The fire's grid")
        self.panel = FirePanel(document, enlarged=True)
        self.setLayout(column(self.panel, margin=10))
        self.resize(920, 560)
        QShortcut(QKeySequence.StandardKey.Undo, self, document.undo)
        QShortcut(QKeySequence("Ctrl+Shift+Z"), self, document.redo)
        document.changed.connect(self._close_if_gone)
        document.closed.connect(self.close)

    def _close_if_gone(self) -> None:
        table = self.panel.document.table
        if DESK not in table.ruleset.desks or not table.campaign.find(Encounter, self.panel.encounter_id):
            self.close()
