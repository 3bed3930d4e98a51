"""Gear that has melded into another form: still owned, but out of use and weightless."""

from msgspec.structs import asdict, replace

from models.content.items import Use
from models.core.cached import cached_property
from models.gear.inventory import Holding, Inventory
from models.stats.breakdown import Breakdown

WILD = "wild"  # armor with this tag still protects in a form whose effect has it too


class MeldedHolding(Holding, frozen=True):
    @property
    def in_hand(self) -> bool:
        return False

    @property
    def in_use(self) -> bool:
        return False


class Melded(Inventory):
    def __init__(self, before: Inventory) -> None:
        self.before = before
        self.coins = before.coins
        self.top = tuple(map(_melded, before.top))
        self.by_id = {inner.item.id: inner for outer in self.top for inner in outer.walk()}

    @cached_property
    def weight(self) -> Breakdown:
        return Breakdown(0, notes=("Gear that has melded into another form weighs nothing.",))

    def held(self, use: Use) -> list[Holding]:
        return []

    def _protection(self, shields: bool) -> tuple[Holding, ...]:
        return ()


def _melded(holding: Holding) -> Holding:
    contents = tuple(map(_melded, holding.contents))
    return replace(MeldedHolding(**asdict(holding)), contents=contents, carried=False, weighs_on_holder=False)
