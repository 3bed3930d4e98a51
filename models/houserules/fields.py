"""The fields that many rules' actions share, and the check that they roll."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec import Struct

from models.campaign.desk import Number, OneOf, Option, Values
from models.campaign.table import Table
from models.creature.attack_odds import D20
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.creature.skills import skill_key
from models.gear.inventory import Holding

DIE = Number("die", "d20", most=20, zero="Muster rolls")


def sheets(table: Table) -> Iterator[Sheet]:
    """Everyone but the troops, player characters first."""
    creatures = (creature for creature in table.campaign.all(Creature) if creature.role != "troop")
    return (table.sheet(creature.id) for creature in sorted(creatures, key=lambda creature: creature.role != "pc"))


def holdings(table: Table) -> Iterator[tuple[Creature, Holding]]:
    return ((sheet.creature, holding) for sheet in sheets(table) for holding in sheet.fitted)


def creature_field(
    field_id: str,
    label: str,
    fits: Callable[[Sheet], object] = lambda sheet: True,
    lacking: str = "the campaign has no characters yet",
) -> OneOf:
    def options(table: Table, _: Values) -> Iterator[Option]:
        return (Option(sheet.creature.id, sheet.creature.name) for sheet in sheets(table) if fits(sheet))

    return OneOf(field_id, label, options, lacking)


def item_field(field_id: str, label: str, fits: Callable[[Holding], object], lacking: str) -> OneOf:
    def options(table: Table, _: Values) -> Iterator[Option]:
        return (Option(h.item.id, f"{h.label} ({holder.name})") for holder, h in holdings(table) if fits(h))

    return OneOf(field_id, label, options, lacking)


class Check(Struct, frozen=True):
    """A skill check that is yet to be rolled. A natural 1 or 20 means nothing on one."""

    skill: str
    bonus: int

    @classmethod
    def of(cls, sheet: Sheet, skill_id: str) -> "Check":
        skill = sheet.library.skills[skill_id]
        return cls(skill.name, sheet.stat(skill_key(skill)).total)

    def roll(self, table: Table, die: int = 0) -> tuple[int, str]:
        """The result, and its words for the log. `die` is what a player rolled, if one did."""
        die = die or D20.roll(table.dice).total
        return die + self.bonus, f"{self.skill} {die + self.bonus} ({die}{self.bonus:+})"

    def chance(self, dc: int) -> Fraction:
        return Fraction(min(20, max(0, 21 + self.bonus - dc)), 20)

    def odds(self, dc: int) -> str:
        return f"{self.skill} {self.bonus:+} against DC {dc}: {self.chance(dc) * 100}%"
