"""The six abilities and the three saving throws."""

from typing import Literal

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Save = Literal["fort", "ref", "will"]

ABILITIES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
SAVES: dict[Save, str] = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
SAVE_ABILITIES: dict[Save, Ability] = {"fort": "con", "ref": "dex", "will": "wis"}


def ability_modifier(score: int | None) -> int:
    """A nonability, such as an undead's Constitution, has a modifier of +0."""
    return 0 if score is None else score // 2 - 5
