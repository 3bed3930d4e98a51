"""Load is counted in slots, of which a creature has as many as its Strength."""

from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.core.weight import COIN, POUND, weight_text
from models.core.words import counted
from models.gear.inventory import Holding, Inventory, stack_label
from models.gear.load import Burden, Measure, srd_bands
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType
from models.stats.size import Size


class Slots(Measure, frozen=True, kw_only=True):
    """`grain` is the weight that fills a slot."""

    small: int  # the most that a thing can weigh and share a slot with other kinds

    def text(self, amount: int) -> str:
        return counted(amount, "slot")

    def number(self, amount: int) -> int:
        return amount

    def carried(self, inventory: Inventory) -> Breakdown:
        stacks: dict[tuple[str, int], int] = {}
        odds = inventory.coins * COIN if inventory.weight.total else 0  # a melded purse weighs nothing
        for holding in (holding for holding in inventory if holding.weighs_on_holder):
            if self._is_small(holding):
                odds += holding.gear.weight * holding.item.count
            else:
                key = holding.gear.name, holding.gear.weight
                stacks[key] = stacks.get(key, 0) + holding.item.count
        lines = [(stack_label(name, count), self._filled(each, count)) for (name, each), count in stacks.items()]
        lines.append((f"Small things, {weight_text(odds)}", self._begun(odds)))
        return itemized(Line(source, BonusType.BASE, slots) for source, slots in lines)

    def bulk(self, holding: Holding) -> int:
        own = holding.gear.weight * holding.item.count
        if not self._is_small(holding):
            own = self._filled(holding.gear.weight, holding.item.count) * self.grain
        return own + sum(self.bulk(inner) for inner in holding.contents if inner.weighs_on_holder)

    def share(self, holding: Holding) -> str:
        if not (holding.weighs_on_holder and holding.gear.weight):
            return ""
        return "small" if self._is_small(holding) else self.text(self._filled(holding.gear.weight, holding.item.count))

    def _is_small(self, holding: Holding) -> bool:
        return holding.gear.weight <= self.small

    def _begun(self, weight: int) -> int:
        return -(-weight // self.grain)

    def _filled(self, each: int, count: int) -> int:
        return self._begun(each * count) if each < self.grain else self._begun(each) * count


def _measure(settings: Settings, size: Size) -> Measure:
    scale = POUND * 2 ** max(0, size.steps)
    return Slots(unit="slots", grain=int(settings["slot-weight"]) * scale, small=int(settings["small-weight"]) * scale)


def _bands(extra: int, strength: int, size: Size, quadruped: bool) -> tuple[Burden, ...]:
    light, _, heavy, *_ = srd_bands(strength, size, quadruped)
    return replace(light, most=strength + extra), replace(heavy, most=None)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    bands = partial(_bands, int(settings["extra-slots"]))
    return replace(ruleset, creature=replace(ruleset.creature, load=bands, measure=partial(_measure, settings)))


RULE = HouseRule(
    id="slot-load",
    name="Load in slots",
    topic="Load",
    help="A character has a number of slots, and an item fills one or more.",
    rulings=(
        "A creature has as many slots as its Str. Over the limit, it has a heavy load.",
        "An item fills one slot for each 5 lb begun. Lighter things of one kind stack to 5 lb a slot; coins and "
        "things of 1 lb or less share slots whatever they are.",
        "What is worn, held or in a pack counts, and what is in a bag of holding does not.",
        "Those weights double for each size above Medium, as a larger creature's gear does.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("slot-weight", "Pounds to a slot", 5, least=1),
        SettingSpec("small-weight", "Pounds up to which different things share a slot", 1),
        SettingSpec("extra-slots", "Slots beyond Str", 0),
    ),
    replaces=("how much a creature can carry",),
    apply=_apply,
)
