"""The weapons, skills or options for which a feat can be taken."""

from collections.abc import Iterator

from models.content.characters import Feat
from models.creature.sheet import Sheet

_NOT_ITEMS = ("grapple", "ray")  # SRD, "Weapon Focus"


def feat_choices(sheet: Sheet, feat: Feat) -> Iterator[tuple[str, str]]:
    """Each with a note, the likeliest first. There are none if any words will do."""
    library = sheet.library
    if feat.options:
        yield from ((option, "") for option in feat.options)
    elif feat.chooses == "skill":
        for skill in sorted(library.skills, key=lambda skill: -sheet.ranks(skill.id)):
            if skill.ability and not skill.specialties:
                yield skill.id, f"ranks: {sheet.ranks(skill.id)}" if sheet.ranks(skill.id) else ""
    elif feat.chooses == "weapon":
        own = {arm.weapon.family or arm.id: "has it" for arm in sheet.arms.values()}
        kinds = ((kind, kind.weapon) for kind in library.items if not kind.built_on and not kind.magic)
        others = {weapon.family or kind.id: weapon.proficiency for kind, weapon in kinds if weapon}
        notes = dict.fromkeys(_NOT_ITEMS, "") | others | own
        yield from ((value, notes[value]) for value in dict.fromkeys((*own, *others, *_NOT_ITEMS)))
