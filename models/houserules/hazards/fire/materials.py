"""What floors, walls, ceilings and objects are made of. SRD, "Table: Walls" and "Substance Hardness and Hit Points"."""

from typing import Literal

from msgspec import Struct

Layer = Literal["floor", "wall", "ceiling", "object"]


class Material(Struct, frozen=True):
    id: str
    name: str
    substance: Literal["wood", "straw", "cloth", "hide", "stone", "iron"]
    hardness: int
    hit_points: int
    burns_well: bool = False

    @property
    def burns(self) -> bool:
        return self.substance not in ("stone", "iron")

    def __str__(self) -> str:
        if not self.burns:
            return f"{self.name}: does not burn"
        return f"{self.name}: hardness {self.hardness}, {self.hit_points} hp" + ", burns well" * self.burns_well


_FABRIC = (
    Material("planks", "1-in. planks", "wood", 5, 10, burns_well=True),
    Material("boards", "2-in. boards", "wood", 5, 20, burns_well=True),
    Material("timber", "6-in. timber", "wood", 5, 60, burns_well=True),
    Material("damp", "Damp timber", "wood", 5, 60),
    Material("thatch", "Thatch or straw", "straw", 0, 24, burns_well=True),  # as a foot of rope
    Material("cloth", "Cloth or carpet", "cloth", 0, 2, burns_well=True),
    Material("paper", "Paper screen", "cloth", 0, 1, burns_well=True),
    Material("hide", "Hides", "hide", 2, 5),
    Material("masonry", "Stone", "stone", 8, 90),
    Material("iron", "Iron", "iron", 10, 90),
)
_OBJECTS = (
    Material("furniture", "Furniture", "wood", 5, 15, burns_well=True),
    Material("crates", "Crates", "wood", 5, 10, burns_well=True),
    Material("bales", "Bales", "straw", 0, 24, burns_well=True),
    Material("drapes", "Drapes", "cloth", 0, 2, burns_well=True),
)
MATERIALS = {material.id: material for material in _FABRIC + _OBJECTS}


def materials_for(layer: Layer) -> tuple[Material, ...]:
    return _OBJECTS if layer == "object" else _FABRIC
