"""Reading and changing the make of one part of a design: the item itself, or its second weapon."""

from msgspec import Struct
from msgspec.structs import replace

from models.content.entry import Pick
from models.content.items import Design, Part
from models.gear.gear import Gear


class Make(Struct, frozen=True):
    material: str = ""
    masterwork: bool = False
    enhancement: int = 0
    properties: tuple[Pick, ...] = ()


def has_second(gear: Gear) -> bool:
    return gear.other is not None or (gear.is_shield and gear.weapon is not None)


def make_of(design: Design, gear: Gear, second: bool) -> Make:
    if not second:
        return Make(design.material, design.masterwork, design.enhancement, design.properties)
    part = design.other or _unless_said(design, gear)
    return Make(part.material, part.masterwork, design.other_enhancement, part.properties)


def with_make(design: Design, gear: Gear, second: bool, make: Make) -> Design:
    if not second:
        return replace(
            design,
            material=make.material,
            masterwork=make.masterwork,
            enhancement=make.enhancement,
            properties=make.properties,
        )
    part = Part(material=make.material, masterwork=make.masterwork, properties=make.properties)
    return replace(
        design, other=None if part == _unless_said(design, gear) else part, other_enhancement=make.enhancement
    )


def _unless_said(design: Design, gear: Gear) -> Part:
    """Spikes are ordinary, and a double weapon's other end is made as its first is."""
    return (
        Part() if gear.armor else Part(material=design.material, masterwork=design.masterwork or design.enhancement > 0)
    )
