"""A grid read together with its encounter: who stands where, in what heat, and what each fire will attack."""

from collections.abc import Iterator
from itertools import cycle, islice
from math import ceil
from typing import Literal, NamedTuple

from msgspec.structs import replace

from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.cached import cached_property
from models.core.words import listed
from models.encounter.records import Figure
from models.encounter.vitality import is_dead, is_out
from models.houserules.hazards.fire.construct import Fire, fires
from models.houserules.hazards.fire.site import Blaze, Site, Spot, around, spot_name
from models.houserules.hazards.fire.terms import Terms

Heat = Literal["", "severe", "extreme"]
_SPANS = {1: 2, 2: 3, 3: 4, 4: 6}  # squares on a side, by sizes above Medium


class Token(NamedTuple):
    figure: Figure
    creature: str
    corner: Spot
    span: int

    @property
    def spots(self) -> list[Spot]:
        x, y = self.corner
        return [(x + across, y + down) for across in range(self.span) for down in range(self.span)]


class Target(NamedTuple):
    kind: Literal["creature", "object", "square"]
    spot: Spot
    creature: str = ""


class Scene:
    def __init__(self, table: Table, terms: Terms, site: Site) -> None:
        self.table, self.terms, self.site = table, terms, site
        self.fight = Fight.of(table.campaign, site.encounter)
        self.fires = fires(terms, site)

    @cached_property
    def tokens(self) -> list[Token]:
        placed = (figure for figure in self.fight.figures if figure.id in self.site.tokens and not figure.gone)
        return [
            Token(f, f.creature, self.site.tokens[f.id], _SPANS.get(self.table.sheet(f.creature).size.steps, 1))
            for f in placed
            if f.creature
        ]

    @cached_property
    def living(self) -> list[Token]:
        return [token for token in self.tokens if not is_dead(self.table.sheet(token.creature))]

    def for_players(self) -> "Scene":
        """Without hidden figures and fires, and without invisible foes."""
        site = self.site
        hidden = {figure.id for figure in self.fight.figures if figure.hidden}
        foes = (token for token in self.tokens if not self.fight.encounter.side(token.figure.side).friendly)
        hidden |= {token.figure.id for token in foes if self.table.sheet(token.creature).has("has:invisible")}
        unseen = (spot for blaze in site.blazes if blaze.figure in hidden for spot in blaze.spots)
        site = site.with_squares({spot: replace(site.at(spot).put_out(), damage=0) for spot in unseen})
        tokens = {figure: spot for figure, spot in site.tokens.items() if figure not in hidden}
        blazes = tuple(blaze for blaze in site.blazes if blaze.figure not in hidden)
        return Scene(self.table, self.terms, replace(site, tokens=tokens, blazes=blazes))

    def token_of(self, creature_id: str) -> Token | None:
        return next((token for token in self.tokens if token.creature == creature_id), None)

    def fire_of(self, figure_id: str) -> Fire | None:
        return next((fire for fire in self.fires if fire.blaze.figure == figure_id), None)

    def name(self, blaze: Blaze) -> str:
        figure = self.table.campaign.find(Figure, blaze.figure)
        return figure.name if figure else f"Fire at {spot_name(blaze.spots[0])}"

    def heat(self, spots: list[Spot]) -> Heat:
        if any(not fire.danger_zone.isdisjoint(spots) for fire in self.fires):
            return "extreme"
        return "severe" if self.fires and self.is_indoors(spots) else ""

    def is_indoors(self, spots: list[Spot]) -> bool:
        return self.site.building != "none" and any(self.site.at(spot).layers for spot in spots)

    def targets(self, fire: Fire) -> list[Target]:
        """Those that the GM chose; then each creature on its feet, what is soonest alight, and the fallen."""
        reach = {spot for spot in around(fire.blaze.spots) if spot in self.site}
        near = [token for token in self.living if not reach.isdisjoint(token.spots)]
        directed = [target for spot in self.site.aims if spot in reach and (target := self._at(spot, near))]
        sheets = ((Target("creature", t.corner, t.creature), self.table.sheet(t.creature)) for t in near)
        prey = {target: is_out(sheet) for target, sheet in sheets if not sheet.has("has:immune:fire")}
        standing = [target for target, fallen in prey.items() if not fallen and target not in directed]
        fuel = list(islice(self._kindling(fire, sorted(reach)), fire.attacks))
        chosen = [*directed, *standing, *fuel, *(target for target, fallen in prey.items() if fallen)]
        return list(islice(cycle(chosen), fire.attacks))

    def _at(self, spot: Spot, near: list[Token]) -> Target | None:
        square = self.site.at(spot)
        if token := next((token for token in near if spot in token.spots), None):
            return Target("creature", token.corner, token.creature)
        if square.contents and not square.object_alight:
            return Target("object", spot)
        return Target("square", spot) if square.left and not square.burning else None

    def _kindling(self, fire: Fire, reach: list[Spot]) -> Iterator[Target]:
        """Attacks go together on one square, as many as should light it, since hardness comes off their sum."""
        needs: list[tuple[float, Spot]] = []
        for spot in reach:
            square = self.site.at(spot)
            if square.contents and not square.object_alight:
                yield Target("object", spot)
            if (fuel := square.fuel) and square.left and not square.burning:
                most, mean = (6, 3.5) if fuel.burns_well else (3, 1.5)
                if most * fire.attacks + 6 * square.object_alight > fuel.hardness:
                    needs.append(((square.to_catch + fuel.hardness) / mean - square.object_alight, spot))
        for attacks, spot in sorted(needs):
            yield from [Target("square", spot)] * max(1, ceil(attacks))

    def intent(self, fire: Fire) -> str:
        """Such as "Ilsa and C4 ×2"."""
        names = [self._target_name(target) for target in self.targets(fire)]
        return listed(name + f" ×{names.count(name)}" * (names.count(name) > 1) for name in dict.fromkeys(names))

    def _target_name(self, target: Target) -> str:
        if target.creature:
            return self.table.creature(target.creature).name
        contents = self.site.at(target.spot).contents if target.kind == "object" else None
        return (f"the {contents.name.lower()} in " if contents else "") + spot_name(target.spot)


def scene_now(table: Table, terms: Terms) -> Scene | None:
    """Of the fight that is running."""
    site = Site.running(table.campaign)
    return Scene(table, terms, site) if site else None
