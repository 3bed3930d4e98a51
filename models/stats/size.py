"""Size categories, and what size does to dice."""

from enum import StrEnum

from models.core.dice import Dice


class Size(StrEnum):
    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"

    @property
    def rank(self) -> int:
        """Place in the order from Fine, 0, to Colossal, 8: the index into a table by size."""
        return _RANKS[self]

    @property
    def steps(self) -> int:
        """Categories above Medium; negative below it."""
        return self.rank - 4

    @classmethod
    def at(cls, steps: int) -> "Size":
        return _SIZES[min(max(steps + 4, 0), 8)]

    @property
    def modifier(self) -> int:
        """To armor class and attack rolls."""
        return (8, 4, 2, 1, 0, -1, -2, -4, -8)[self.rank]

    @property
    def grapple_modifier(self) -> int:
        return 4 * self.steps

    @property
    def space(self) -> str:
        return ("1/2", "1", "2-1/2", "5", "5", "10", "15", "20", "30")[self.rank]

    @property
    def space_feet(self) -> float:
        return (0.5, 1, 2.5, 5, 5, 10, 15, 20, 30)[self.rank]

    def reach(self, tall: bool) -> int:
        return ((0, 0, 0, 5, 5, 10, 15, 20, 30) if tall else (0, 0, 0, 5, 5, 5, 10, 15, 20))[self.rank]


_SIZES = list(Size)
_RANKS = {size: rank for rank, size in enumerate(_SIZES)}

# SRD, "Table: Larger and Smaller Weapon Damage" and "Table: Increased Damage By Size".
_LARGER = {
    (1, 1): (1, 2), (1, 2): (1, 3), (1, 3): (1, 4), (1, 4): (1, 6), (1, 6): (1, 8), (1, 8): (2, 6), (1, 10): (2, 8),
    (1, 12): (3, 6), (2, 4): (2, 6), (2, 10): (4, 8),
}  # fmt: skip
_SMALLER = {
    (1, 1): (0, 0), (1, 2): (1, 1), (1, 3): (1, 2), (1, 4): (1, 3), (1, 6): (1, 4), (1, 8): (1, 6), (1, 10): (1, 8),
    (1, 12): (1, 10), (2, 4): (1, 6), (2, 6): (1, 10), (2, 8): (2, 6), (2, 10): (2, 8),
}  # fmt: skip
_MOST_STEPS = 8


def resized(dice: Dice, steps: int) -> Dice:
    """Damage dice so many size categories larger or smaller. Past the tables the count runs 2, 3, 4, 6, 8, 12."""
    count, sides = dice.count, dice.sides
    for _ in range(min(abs(steps), _MOST_STEPS)):
        if not count:
            break
        whole_power = count & (count - 1) == 0
        if steps > 0:
            count, sides = _LARGER.get((count, sides)) or (
                max(count + 1, count * (9 if whole_power else 8) // 6),
                sides,
            )
        else:
            count, sides = _SMALLER.get((count, sides)) or (count * (9 if whole_power else 8) // 12, sides)
    return Dice(count, sides, dice.bonus)
