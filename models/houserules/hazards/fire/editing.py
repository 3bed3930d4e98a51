"""The GM's strokes on the grid. Each is one step, while the encounter is prepared or as it is fought."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from models.actions.fight.play import Deed, Play, perform
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.encounter.records import Encounter, Figure
from models.encounter.vitality import is_dead
from models.houserules.hazards.fire.blazes import as_prepared, take_stock
from models.houserules.hazards.fire.materials import Layer, materials_for
from models.houserules.hazards.fire.moves import PassThrough
from models.houserules.hazards.fire.scene import Scene, Token
from models.houserules.hazards.fire.site import MOST_SQUARES, Site, Spot, Square, around, spot_name
from models.houserules.hazards.fire.terms import Terms


class _Redraw(Deed, frozen=True):
    kind = "fire/redraw"
    terms: Terms
    site: Site
    label: str
    told: str = ""
    passages: tuple[PassThrough, ...] = ()

    def play(self, play: Play) -> str:
        if self.told:
            play.say(self.told)
        take_stock(play, self.terms, self.site, fought=True)
        for passage in self.passages:
            passage.play(play)
        return self.label


class Drawing:
    """One encounter's grid, as a table has it. The methods are actions."""

    def __init__(self, table: Table, terms: Terms, encounter_id: str) -> None:
        self._table, self._terms = table, terms
        self._stage = table.campaign.get(Encounter, encounter_id).stage
        self.site = Site.of_encounter(table.campaign, encounter_id) or Site(id="", encounter=encounter_id)
        self.scene = Scene(table, terms, self.site)

    def arrange(self, **fields: Any) -> Change:
        """Its size, its building, how long it has burned, and whether the players see it."""

        def arranged(site: Site) -> Site:
            site = replace(site, **fields)
            if not (1 <= site.width <= MOST_SQUARES and 1 <= site.height <= MOST_SQUARES):
                raise MusterError(f"a grid is from 1 to {MOST_SQUARES} squares on a side")
            squares = {spot_name(spot): square for spot, square in site.painted() if spot in site}
            return replace(site, squares=squares, tokens={f: at for f, at in site.tokens.items() if at in site})

        return self._change("Change the fire's grid", arranged, lasting=True)

    def paint(self, spots: Sequence[Spot], layer: Layer, material: str) -> Change:
        """No material clears the layer. A square that burns goes on burning if it still can."""
        if material and all(each.id != material for each in materials_for(layer)):
            raise MusterError(f'"{material}" is no material for the {layer}')

        def painted(old: Square) -> Square:
            if getattr(old, layer) == material:
                return old
            if layer == "object":
                return replace(old, object=material, object_damage=0, object_alight=bool(material) and old.burning)
            new = replace(old, **{layer: material})
            if new.fuel == old.fuel:
                return new
            new = replace(new, damage=0, burning=False)
            return new.caught() if old.burning and new.fuel else new

        label = f"{'Paint' if material else 'Clear'} the {layer}"
        return self._change(label, lambda site: site.with_squares({s: painted(site.at(s)) for s in spots}), True)

    def light(self, spots: Sequence[Spot]) -> Change:
        squares = {spot: self.site.at(spot) for spot in spots}
        if not any(square.left or square.contents for square in squares.values()):
            raise MusterError("nothing there can burn; paint a floor, wall or ceiling that does")
        lit = {
            spot: square.caught() if square.left else replace(square, object_alight=bool(square.contents))
            for spot, square in squares.items()
            if not square.burning
        }
        return self._change("Light a fire", lambda site: site.with_squares(lit), told="Flames spring up.")

    def put_out(self, spots: Sequence[Spot]) -> Change:
        """While preparing, the squares are also made whole."""
        out = {spot: self.site.at(spot).put_out() for spot in spots}
        if self._stage == "prepared":
            out = {spot: replace(square, damage=0) for spot, square in out.items()}
        return self._change("Put out squares", lambda site: site.with_squares(out), told="Some flames are put out.")

    def direct(self, spots: Sequence[Spot]) -> Change:
        """Each stroke adds an attack on its squares. One that no fire can reach leaves the choice to Muster."""
        reach = around(spot for blaze in self.site.blazes for spot in blaze.spots)
        aims = tuple(spot for spot in spots if spot in reach)
        if not aims and not self.site.aims:
            raise MusterError("a fire attacks only what is next to it")
        return self._change("Direct the fire", lambda site: replace(site, aims=(*aims, *site.aims) if aims else ()))

    def place(self, figure_id: str, path: Sequence[Spot]) -> Change:
        """At the end of the path; with none, off the grid. On its own turn, leaving a burning square provokes."""
        figure = self._table.campaign.get(Figure, figure_id)
        if not figure.creature or figure.encounter != self.site.encounter or any(s not in self.site for s in path):
            raise MusterError("choose a creature of this encounter, and a square of the grid")
        tokens = {each: spot for each, spot in self.site.tokens.items() if each != figure_id}
        tokens |= {figure_id: path[-1]} if path else {}
        name, token = self.scene.fight.name(figure), self.scene.token_of(figure.creature)
        walks = (
            token and self.scene.fight.encounter.turn == figure_id and not is_dead(self._table.sheet(token.creature))
        )
        left = _trail(token, path) if token and walks else set()
        passages = tuple(
            PassThrough(terms=self._terms, actor=figure.creature, fire=blaze.figure)
            for blaze in self.site.blazes
            if not left.isdisjoint(blaze.spots)
        )
        label = f"Move {name} to {spot_name(path[-1])}" if path else f"Take {name} off the grid"
        return self._change(label, lambda site: replace(site, tokens=tokens), passages=passages)

    def _change(
        self,
        label: str,
        edit: Callable[[Site], Site],
        lasting: bool = False,
        told: str = "",
        passages: tuple[PassThrough, ...] = (),
    ) -> Change:
        """What is `lasting` is part of the place, and is still there when the encounter is reset."""
        table, site = self._table, edit(self.site)
        if self._stage == "over":
            raise MusterError("this fight is over; reset or reopen it to change its grid")
        if site == self.site and not passages:
            return Change(label)
        if self._stage == "prepared":
            return Change(label, (as_prepared(replace(site, id=site.id or table.new_id())).record(table.campaign),))
        site = site if site.live else replace(site, id=table.new_id(), live=True)
        change = perform(table, _Redraw(terms=self._terms, site=site, label=label, told=told, passages=passages))
        if not lasting:
            return change
        plan = Site.of_encounter(table.campaign, site.encounter, prepared=True)
        plan = plan or Site(id=table.new_id(), encounter=site.encounter)
        plan = as_prepared(replace(edit(plan), burned=plan.burned))
        return change.then(Change("", (plan.record(table.campaign),)))


def _trail(token: Token, path: Sequence[Spot]) -> set[Spot]:
    """The squares that it leaves, going straight from each point of the path to the next."""
    corners = [token.corner]
    for x, y in path:
        from_x, from_y = corners[-1]
        steps = max(abs(x - from_x), abs(y - from_y))
        corners += [
            (from_x + round((x - from_x) * n / steps), from_y + round((y - from_y) * n / steps))
            for n in range(1, steps + 1)
        ]
    return {spot for corner in corners[:-1] for spot in token._replace(corner=corner).spots}
