"""The grid in the player window, if the GM shows it."""

from models.houserules.hazards.fire.scene import scene_now
from views.document import Document
from views.encounter.fire.grid import Grid, terms_of
from views.widgets.controls import column
from views.widgets.view import View


class PlayersGrid(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.grid = Grid()
        self.setLayout(column(self.grid))

    def refresh(self) -> None:
        scene = scene_now(self.document.table, terms_of(self.document.table))
        if scene:
            self.grid.show_scene(scene.for_players())
        self.setHidden(not (scene and scene.site.shown))
