"""What a house rule can change about items."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from models.content.items import ItemKind, Weapon
from models.core.dice import Dice, parse_dice
from models.gear.gear import Gear
from models.stats.size import resized


def srd_dice(weapon: Weapon, steps: int) -> Dice:
    return resized(parse_dice(weapon.damage), steps)


class GearRules(Struct, frozen=True):
    translations: tuple[Callable[[ItemKind], ItemKind], ...] = ()  # applied in turn to an entry as it is read
    objections: tuple[Callable[[Gear], str | None], ...] = ()  # further reasons to refuse a design
    finishes: tuple[Callable[[Gear], Gear], ...] = ()  # applied in turn to a design once it is worked out
    magic_is_masterwork: Callable[[ItemKind], bool] = lambda kind: True
    # Why an item of the first design cannot be improved into the second.
    upgrade_objection: Callable[[Gear, Gear], str | None] = lambda before, after: None
    damage_dice: Callable[[Weapon, int], Dice] = srd_dice  # a weapon's, so many steps larger
    designed_weapon: Callable[[str, Weapon], ItemKind] | None = None  # by its name; None if weapons are not designed
    masterwork_gives_trait: bool = False

    def stepped_up(self, gear: Gear, steps: int) -> Gear:
        """With its damage dice so many steps larger."""
        if not (gear.weapon and gear.damage and gear.damage.count):
            return gear
        dice = self.damage_dice(replace(gear.weapon, damage=f"{gear.damage.count}d{gear.damage.sides}"), steps)
        return replace(gear, damage=dice.plus(gear.damage.bonus))
