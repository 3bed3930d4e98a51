"""The grid of an encounter: its squares, its fires and where its figures stand."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.campaign.campaign import Campaign
from models.campaign.fight import Fight
from models.campaign.records import RuleState
from models.houserules.hazards.fire.materials import MATERIALS, Material
from models.houserules.state import State

Spot = tuple[int, int]  # a column and a row, from 0
Building = Literal["none", "stone", "wooden"]
MOST_SQUARES = 26  # on a side, as there is a letter for each column
FEET = 5


@cache
def spot_name(spot: Spot) -> str:
    return f"{chr(ord('A') + spot[0])}{spot[1] + 1}"


@cache
def _spot_of(name: str) -> Spot:
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


@cache
def _weakest(*materials: str) -> Material | None:
    burnable = (MATERIALS[each] for each in materials if each in MATERIALS and MATERIALS[each].burns)
    return min(burnable, key=lambda each: (each.hit_points, each.hardness, not each.burns_well), default=None)


def feet_between(first: Spot, second: Spot) -> int:
    """SRD, "Measuring Distance": every second diagonal counts double."""
    across, down = abs(first[0] - second[0]), abs(first[1] - second[1])
    return FEET * (max(across, down) + min(across, down) // 2)


def around(spots: Iterable[Spot]) -> set[Spot]:
    """These, and all that touch them by a side or a corner."""
    return set().union(*map(_touching, spots))


@cache
def _touching(spot: Spot) -> frozenset[Spot]:
    return frozenset((spot[0] + across, spot[1] + down) for across in (-1, 0, 1) for down in (-1, 0, 1))


def patches(spots: Iterable[Spot]) -> list[set[Spot]]:
    """The groups that touch, the largest first."""
    left, found = set(spots), []
    while left:
        patch = edge = {min(left)}
        while edge:
            left -= edge
            edge = around(edge) & left
            patch = patch | edge
        found.append(patch)
    return sorted(found, key=len, reverse=True)


class Square(Struct, frozen=True, omit_defaults=True):
    """With no floor, wall or ceiling it is open ground."""

    floor: str = ""
    wall: str = ""
    ceiling: str = ""
    object: str = ""
    damage: int = 0
    burning: bool = False
    object_damage: int = 0
    object_alight: bool = False

    @property
    def layers(self) -> dict[str, Material]:
        named = (("floor", self.floor), ("wall", self.wall), ("ceiling", self.ceiling))
        return {layer: MATERIALS[material] for layer, material in named if material in MATERIALS}

    @property
    def fuel(self) -> Material | None:
        """The weakest of its floor, wall and ceiling that can burn."""
        return _weakest(self.floor, self.wall, self.ceiling)

    @property
    def contents(self) -> Material | None:
        return MATERIALS.get(self.object)

    @property
    def left(self) -> int:
        return max(0, fuel.hit_points - self.damage) if (fuel := self.fuel) else 0

    @property
    def to_catch(self) -> int:
        """The damage that would bring it to half its hit points. One that was put out needs only a point."""
        return max(1, self.left - fuel.hit_points // 2) if (fuel := self.fuel) else 0

    @property
    def burnt_out(self) -> bool:
        return self.fuel is not None and not self.left

    def caught(self, damage: int = 0) -> "Square":
        """Alight, with its contents. It keeps a hit point, so that the flimsiest stuff burns for a round."""
        left = max(1, self.left - max(damage, self.to_catch))
        return replace(self, damage=self.damage + self.left - left, burning=True, object_alight=bool(self.contents))

    def put_out(self) -> "Square":
        return replace(self, burning=False, object_alight=False)


class Blaze(Struct, frozen=True, omit_defaults=True):
    """Burning squares that touch."""

    spots: tuple[Spot, ...]
    figure: str = ""  # none until the fight begins
    damage: int = 0  # that has not yet put out a square
    bonus: int = 0  # the bonus hit points of the size from which it was beaten back
    rating: int = 0  # its highest challenge rating; one that broke off from another has none of its own


class Ordeal(State, frozen=True, kw_only=True):
    """What one creature has been through in one fight."""

    kind = "fire/ordeal"
    encounter: str
    heat: int = 0  # toward its next save: 1 for each round of severe heat, and 2 for extreme
    heat_saves: int = 0
    breathed: int = 0  # rounds of extreme heat
    metal: int = 0  # its armor is 1 warm, 2 hot or 3 searing
    smoke_saves: int = 0
    choked: bool = False  # in the round before, and not hurt for it
    items: tuple[str, ...] = ()  # that are alight

    @classmethod
    def undergone(cls, campaign: Campaign, encounter_id: str, creature_id: str) -> "Ordeal":
        key = f"{cls.kind}:{encounter_id}:{creature_id}"
        return cls.find(campaign, key) or cls(id=key, encounter=encounter_id)

    def record(self, campaign: Campaign) -> RuleState:
        return replace(super().record(campaign), encounter=self.encounter, passing=True)


class Site(State, frozen=True, kw_only=True):
    """An encounter has one as it was prepared, and from the start of its fight another that is `live`."""

    kind = "fire/grid"
    encounter: str
    live: bool = False
    width: int = 12
    height: int = 8
    building: Building = "wooden"
    burned: int = 0  # rounds
    shown: bool = False  # to the players
    squares: dict[str, Square] = {}  # by name
    tokens: dict[str, Spot] = {}  # by figure, its upper left square
    aims: tuple[Spot, ...] = ()  # where the GM directs the next attacks
    blazes: tuple[Blaze, ...] = ()
    beaten: tuple[int, ...] = ()  # the ratings of fires that were put out
    spent: tuple[int, ...] = ()  # and of those that burned out

    @classmethod
    def of_encounter(cls, campaign: Campaign, encounter_id: str, prepared: bool = False) -> "Site | None":
        records = (each for each in campaign.where(RuleState, "encounter", encounter_id) if each.rule == cls.kind)
        record = max((r for r in records if not (prepared and r.passing)), key=lambda r: r.passing, default=None)
        if not record:
            return None
        site = next((site for read, site in _last_read if read is record), None) or cls._read(record)
        _last_read[:] = [(record, site)]
        return site

    @classmethod
    def running(cls, campaign: Campaign) -> "Site | None":
        fight = Fight.running(campaign)
        site = cls.of_encounter(campaign, fight.encounter.id) if fight else None
        return site if site and site.live else None

    def record(self, campaign: Campaign) -> RuleState:
        return replace(super().record(campaign), encounter=self.encounter, passing=self.live)

    def __contains__(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self.width and 0 <= spot[1] < self.height

    def at(self, spot: Spot) -> Square:
        return self.squares.get(spot_name(spot), _OPEN) if spot in self else _OPEN

    def painted(self) -> Iterator[tuple[Spot, Square]]:
        return zip(map(_spot_of, self.squares), self.squares.values(), strict=True)

    def with_squares(self, changed: dict[Spot, Square]) -> "Site":
        squares = self.squares | {spot_name(spot): square for spot, square in changed.items() if spot in self}
        return replace(self, squares={name: square for name, square in squares.items() if square != _OPEN})

    def blaze_at(self, spots: Iterable[Spot]) -> Blaze | None:
        wanted = set(spots)
        return next((blaze for blaze in self.blazes if not wanted.isdisjoint(blaze.spots)), None)

    def with_blaze(self, blaze: Blaze) -> "Site":
        return replace(self, blazes=tuple(blaze if each.figure == blaze.figure else each for each in self.blazes))

    @property
    def is_alight(self) -> bool:
        return any(square.burning or square.object_alight for square in self.squares.values())


_OPEN = Square()
_last_read: list[tuple[RuleState, Site]] = []  # a round asks for the same grid for every creature
