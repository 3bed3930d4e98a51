"""What is amiss in a creature's gear or in what it attempts. Rules only warn: the sheet is computed anyway."""

from collections.abc import Iterator

from models.content.items import Use
from models.content.magic import Status
from models.core.weight import weight_text
from models.core.words import listed
from models.creature.attack_table import meets_needs, most_amount
from models.creature.gear_sources import crowded_out
from models.creature.hands import takes_a_hand
from models.creature.proficiency import knows_armor, not_proficient
from models.creature.sheet import Sheet
from models.gear.legality import objections


def warnings(sheet: Sheet) -> list[str]:
    return [*_of_items(sheet), *_of_hands(sheet), *_of_situations(sheet)]


def _of_items(sheet: Sheet) -> Iterator[str]:
    inventory = sheet.inventory
    for holding in inventory:
        yield from (f"{holding.name}: {reason}" for reason in objections(holding.item.design, sheet.rulebook.outfitter))
        if holding.overfull and holding.capacity is not None:
            held, most = weight_text(holding.contents_weight), weight_text(holding.capacity)
            yield f"{holding.name} holds {held}, over its {most}"
    for pieces in (inventory.suits, inventory.shields):
        if len(pieces) > 1:
            yield f"{listed(holding.name for holding in pieces)} cannot be used together"
    for holding in inventory.protection:
        if not knows_armor(sheet, holding.gear):
            yield not_proficient(sheet, holding)
        if holding.gear.size is not sheet.size:
            yield f"{holding.name} is made for another size"
    for item_id, reason in crowded_out(sheet).items():
        yield f"{inventory.by_id[item_id].name} does nothing: {reason}"


def _of_hands(sheet: Sheet) -> Iterator[str]:
    found, hands = sheet.arms, 0
    held = list(filter(takes_a_hand, sheet.inventory.top))
    for holding in held:
        arm = found.get(holding.item.id)
        if arm and arm.effort is None and not arm.is_shield:
            yield f"{holding.name} is the wrong size to wield"
        one_will_do = not arm or arm.effort != "two-handed" or arm.has_one_handed_use
        hands += 1 if one_will_do and holding.item.use is not Use.BOTH_HANDS else 2
    if hands > 2 and not sheet.creature.stock:
        yield f"{listed(holding.name for holding in held)} take {hands} hands"


def _of_situations(sheet: Sheet) -> Iterator[str]:
    for effect in sheet.effects_in_force:
        status = sheet.library.lasting(effect.entry)
        if not isinstance(status, Status) or status.category != "situation":
            continue
        if not meets_needs(sheet, status):
            yield f"{status.name} needs a feat or feature that {sheet.creature.name} cannot use"
        elif status.most is not None and effect.level > (most := most_amount(sheet, status)):
            yield f"{status.name} can be {most} at most, and counts as that"
