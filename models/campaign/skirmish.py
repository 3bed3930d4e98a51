"""The pools of the units in an encounter, and the strength of its sides."""

from msgspec import Struct

from models.campaign.fight import Fight, figure_in_fight
from models.campaign.table import Table
from models.creature.creature import Effect
from models.encounter.bands import UNIT, is_unit
from models.encounter.casualties import members_standing
from models.encounter.records import Figure
from models.encounter.unit import MEMBERS, USUAL_TROOPS
from models.encounter.vitality import current_hit_points, is_dead, is_out


class Ranks(Struct, frozen=True):
    """A unit as it stands."""

    figure: Figure
    each: int  # the hit points of one member, unhurt
    shown: int  # on its figure, with any temporary ones

    @property
    def pool(self) -> int:
        return max(1, MEMBERS * self.shown + self.figure.odd) if self.shown > 0 else 0

    @property
    def standing(self) -> int:
        return min(MEMBERS, members_standing(self.pool, self.each))


def ranks_of(table: Table, figure: Figure | None) -> Ranks | None:
    """None for any figure but a unit's."""
    if not figure or not figure.creature or not is_unit(sheet := table.sheet(figure.creature)):
        return None
    return Ranks(figure, max(1, sheet.stat("hp").total), 0 if is_dead(sheet) else max(0, current_hit_points(sheet)))


def unit_of(table: Table, creature_id: str) -> Ranks | None:
    """In the fight that is running, or else in the encounter that it was made for."""
    if not is_unit(table.sheet(creature_id)):
        return None
    figures = table.campaign.where(Figure, "creature", creature_id)
    return ranks_of(table, figure_in_fight(table.campaign, creature_id) or next(iter(figures), None))


def heads(table: Table, creature_id: str) -> int:
    """How many creatures it stands for."""
    return ranks.standing if (ranks := unit_of(table, creature_id)) else 1


def is_battle(table: Table, fight: Fight) -> bool:
    """Read from the records alone, as it is asked on every turn of every fight."""
    units = {effect.creature for effect in table.campaign.where(Effect, "entry", UNIT) if effect.active}
    return bool(fight.encounter.strengths) or any(f.unit or f.squad or f.creature in units for f in fight.figures)


def hit_points_of(table: Table, figure: Figure) -> int:
    """A unit's whole pool, without temporary hit points, and never less than none."""
    if not figure.creature or is_dead(sheet := table.sheet(figure.creature)) or sheet.hit_points_left <= 0:
        return 0
    if ranks := ranks_of(table, figure):
        return max(1, min(MEMBERS * ranks.each, MEMBERS * sheet.hit_points_left + figure.odd))
    return sheet.hit_points_left


def strength(table: Table, fight: Fight) -> dict[str, int]:
    """By side, the hit points of all who are still in the fight."""
    found: dict[str, int] = {}
    for figure in fight.figures:
        if figure.creature:
            fighting = not figure.gone and not is_out(table.sheet(figure.creature))
            found[figure.side] = found.get(figure.side, 0) + fighting * hit_points_of(table, figure)
    return found


def strengths(table: Table, fight: Fight) -> tuple[dict[str, int], ...]:
    """At the start and after each round. The last of a running fight is as things stand."""
    encounter = fight.encounter
    if encounter.stage == "over":
        return encounter.strengths
    rounds = max(1, encounter.round) if encounter.stage == "running" else 0
    return (*(*encounter.strengths, *[{}] * rounds)[:rounds], strength(table, fight))


def too_many_troops(table: Table, fight: Fight) -> str:
    """A warning, for a battle that is greater than the rules were made for."""
    count = sum(ranks.standing if (ranks := ranks_of(table, f)) else bool(f.squad) for f in fight.figures)
    return f"{count:,} troops: skirmishes suit up to {USUAL_TROOPS}, but it can go on" * (count > USUAL_TROOPS)
