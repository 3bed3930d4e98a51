"""The name of a design, in a form that reads back as the same design."""

from msgspec.structs import replace

from models.content.casing import first_lowered, lowered
from models.content.entry import Pick
from models.content.items import Design, Part
from models.content.library import Library
from models.core.money import money_text
from models.core.words import capitalized, listed
from models.gear.gear import second_name
from models.stats.size import Size


def design_name(design: Design, library: Library, owner: Size = Size.MEDIUM, magic_is_masterwork: bool = True) -> str:
    """Such as "+1 flaming cold iron longsword". Its size is named only if that is not its owner's."""
    kind = library.items[design.item]
    if design.value:
        return f"{design_name(replace(design, value=0), library, owner)} ({money_text(design.value)})"
    if design.spell:
        levels = [f"spell level {design.spell_level}"] * (design.spell_level is not None)
        levels += [f"caster level {design.caster_level}"] * bool(design.caster_level)
        level = f" ({', '.join(levels)})" if levels else ""
        return f"{kind.name} of {lowered(library.spells[design.spell].name, library)}{level}"
    material = library.materials[design.material] if design.material else None
    ordinary = library.items[kind.built_on.item] if kind.built_on else kind
    apart = design.other or (Part() if ordinary.armor and design.other_enhancement else None)
    other = 0 if apart else design.other_enhancement
    magic = design.enhancement or other
    goes_without_saying = (magic and magic_is_masterwork) or (material and material.masterwork)
    suffixes = [pick for pick in design.properties if library.properties[pick.id].suffix]
    before = [
        f"+{design.enhancement}" * bool(magic) + f"/+{other}" * bool(other),
        design.size.title() if design.size and design.size is not owner else "",
        "masterwork" if design.masterwork and not goes_without_saying else "",
        *(_property_name(pick, library) for pick in design.properties if pick not in suffixes),
        first_lowered(material.name, library) if material else "",
        "spiked" if design.spikes else "",
    ]
    after = [
        "barding" if design.barding else "",
        f"(+{design.strength} Str)" if design.strength else "",
        "of " + listed(_property_name(pick, library) for pick in suffixes) if suffixes else "",
        f"({second_name(ordinary)}: {_part_name(apart, design.other_enhancement, library)})" if apart else "",
    ]
    name = first_lowered(kind.name, library) if any(before) else kind.name
    whole = " ".join(filter(None, (*before, name, *after)))
    return capitalized(whole) if any(before) else whole


def _part_name(part: Part, enhancement: int, library: Library) -> str:
    material = library.materials[part.material] if part.material else None
    words = (
        f"+{enhancement}" if enhancement else "",
        "masterwork" if part.masterwork and not enhancement and not (material and material.masterwork) else "",
        *(_property_name(pick, library) for pick in part.properties),
        first_lowered(material.name, library) if material else "",
    )
    return " ".join(filter(None, words)) or "ordinary"


def _property_name(pick: Pick, library: Library) -> str:
    name = first_lowered(library.properties[pick.id].name, library).removesuffix(" (armor)")
    return f"{pick.choice} {name}".strip()
