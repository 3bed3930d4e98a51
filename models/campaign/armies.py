"""Armies and their units as they stand between battles."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from models.campaign.table import Table
from models.creature.challenge import challenge
from models.creature.sheet import Sheet
from models.encounter.bands import Band, bands, shown_hit_points
from models.encounter.casualties import members_standing
from models.encounter.level import encounter_level
from models.encounter.objects import is_object
from models.encounter.unit import Unit


class Standing(Struct, frozen=True):
    """A unit with its wounds."""

    unit: Unit
    sheet: Sheet  # of one member

    @property
    def in_person(self) -> bool:
        """A character of the campaign who stands alone keeps their wounds on their own record."""
        return self.unit.alone and self.sheet.creature.role != "troop"

    @property
    def name(self) -> str:
        return self.sheet.creature.name + ("" if self.in_person else f" {self.unit.number}")

    @property
    def each(self) -> int:
        return max(1, self.sheet.stat("hp").total)

    @property
    def whole(self) -> int:
        return self.unit.members * self.each

    @property
    def pool(self) -> int:
        """A unit whose creature has grown frailer since its wounds keeps a last hit point."""
        if self.in_person:
            return 0 if self.sheet.has("has:dead") else max(0, self.sheet.hit_points_left)
        return max(1, self.whole - self.unit.lost)

    @property
    def hit_points(self) -> int:
        """As its figure and its card show them."""
        return self.pool if self.unit.alone else shown_hit_points(self.pool)

    @property
    def troops(self) -> int:
        return 0 if is_object(self.sheet) else members_standing(self.pool, self.each)

    @property
    def band(self) -> Band | None:
        """None for one who stands alone."""
        found = () if self.unit.alone else bands(self.sheet)
        return next((band for band in found if band.least <= self.hit_points), None)


def standing(table: Table, unit_id: str) -> Standing:
    unit = table.campaign.get(Unit, unit_id)
    return Standing(unit, table.sheet(unit.creature))


def roster(table: Table, army_id: str) -> list[Standing]:
    units = sorted(table.campaign.where(Unit, "army", army_id), key=lambda unit: unit.number)
    return [Standing(unit, table.sheet(unit.creature)) for unit in units]


def ratings_by_kind(units: Iterable[Standing]) -> list[tuple[str, Fraction, int]]:
    """Each kind's name and challenge rating, and how many of it are on their feet."""
    kinds: dict[str, tuple[Sheet, int]] = {}
    for each in (each for each in units if each.troops):
        kinds[each.unit.creature] = each.sheet, kinds.get(each.unit.creature, (each.sheet, 0))[1] + each.troops
    return [(sheet.creature.name, challenge(sheet).rating, troops) for sheet, troops in kinds.values()]


def army_level(units: Iterable[Standing]) -> Fraction:
    return encounter_level(rating for _, rating, troops in ratings_by_kind(units) for _ in range(troops))
