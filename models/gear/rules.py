"""What a house rule can change about items."""

from collections.abc import Callable

from msgspec import Struct

from models.content.items import ItemKind
from models.gear.gear import Gear


class GearRules(Struct, frozen=True):
    translations: tuple[Callable[[ItemKind], ItemKind], ...] = ()  # applied in turn to an entry as it is read
    objections: tuple[Callable[[Gear], str | None], ...] = ()  # further reasons to refuse a design
    magic_is_masterwork: Callable[[ItemKind], bool] = lambda kind: True
