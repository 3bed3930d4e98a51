"""All that a crafter should know before starting: prerequisites, costs, time and odds."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from models.advancement.experience import spare_xp
from models.content.items import Design
from models.content.spell_levels import least_casting
from models.core.clock import DAY
from models.core.money import money_text
from models.core.words import capitalized
from models.crafting.checks import RAISE, Odds, odds
from models.crafting.costs import making_cost
from models.crafting.job import Method, Part
from models.crafting.mundane import ALCHEMY, CRAFT, Trade, craft_modifier, is_metal, parts_of, trade_of
from models.crafting.prerequisites import Maker, Requirement, prerequisites
from models.crafting.rules import CraftingRules, Recipe
from models.crafting.upgrades import upgrade_objection
from models.creature.sheet import Sheet
from models.gear.gear import Gear
from models.gear.inventory import stack_label
from models.gear.legality import objections
from models.gear.outfitter import is_fitted
from models.stats.breakdown import ABSENT, Breakdown

_TYPICAL_DC = 10


class Order(Struct, frozen=True):
    """What is to be made, and how."""

    design: Design
    count: int = 1
    upgrading: str = ""  # an item: the masterwork one that takes the magic, or a magic one to improve
    method: Method = Method()  # its skill counts only where the item names none
    dc: int = 0  # likewise
    waived: str = ""  # the GM's reason for doing without the prerequisites that are missing
    choices: dict[str, Any] = {}  # see Resource


class Plan(Struct, frozen=True, kw_only=True):
    design: Design  # at its size, and at the crafter's spell level
    gear: Gear
    count: int
    faults: tuple[str, ...] = ()  # why nobody could make it
    prerequisites: tuple[Requirement, ...] = ()
    means: tuple[Requirement, ...] = ()  # gold, XP and resources
    recipe: Recipe | None = None  # of a magic item
    parts: tuple[Part, ...] = ()  # of any other
    method: Method = Method()
    modifier: Breakdown = ABSENT

    @property
    def name(self) -> str:
        return stack_label(self.gear.name, self.count)

    @property
    def gold(self) -> int:
        return self.recipe.gold if self.recipe else sum(part.materials for part in self.parts)

    @property
    def xp(self) -> int:
        return self.recipe.xp if self.recipe else 0

    @property
    def ready(self) -> bool:
        return not self.faults and all(each.standing != "missing" for each in self.prerequisites + self.means)

    def odds(self) -> list[Odds]:
        return [odds(part, self.method, self.modifier.total) for part in self.parts]

    def rounds(self) -> Fraction | None:
        """How long it is expected to take. None if it would never be done."""
        if self.recipe:
            return Fraction(self.recipe.days * DAY)
        spans = [each.rounds for each in self.odds()]
        return sum(filter(None, spans), Fraction(0)) if spans and all(spans) else None


class Bench:
    """One crafter among the party. `held` gives the worth that the crafter has of a resource."""

    def __init__(
        self, sheet: Sheet, party: Sequence[Sheet], rules: CraftingRules, held: Callable[[str, Design], int]
    ) -> None:
        self.sheet, self.rules, self._held = sheet, rules, held
        self.maker, self.party = Maker(sheet), [Maker(other) for other in party]
        self._modifiers: dict[tuple[Method, bool], Breakdown] = {}
        self.outfitter = sheet.rulebook.outfitter
        self.library = self.outfitter.library

    @property
    def spare_xp(self) -> int:
        return max(0, spare_xp(self.sheet))

    def plan(self, order: Order, before: Gear | None = None) -> Plan:
        design = self._as_made(order.design, before)
        gear = self.outfitter.gear(design, self.sheet.body.size)
        faults = objections(design, self.outfitter)
        if before and not faults and (reason := upgrade_objection(before, gear, self.outfitter)):
            faults.append(reason)
        plan = Plan(design=design, gear=gear, count=order.count, faults=tuple(faults))
        recipe = None if faults else making_cost(gear, self.library, self.rules, order.count, before)
        if recipe and recipe.feats:
            plan = replace(plan, recipe=recipe, prerequisites=tuple(self._magical(recipe)))
        elif gear.kind.magic or gear.is_finished:
            return replace(plan, faults=plan.faults or ("no way of making it is known",))
        elif not faults:
            plan = self._mundane(plan, order)
        return self.costed(plan)

    def costed(self, plan: Plan) -> Plan:
        """The plan held against what the crafter has to spend now."""
        return replace(plan, means=tuple(self._means(plan)))

    def is_like(self, other: "Bench") -> bool:
        """Whether the same things can be made at both, given the gold and XP."""
        pairs = zip((self.maker, *self.party), (other.maker, *other.party), strict=False)
        same = self.outfitter is other.outfitter and len(self.party) == len(other.party)
        return same and all(
            one.sheet.has_numbers_of(two.sheet) and one.sheet.creature.spells == two.sheet.creature.spells
            for one, two in pairs
        )

    def _as_made(self, design: Design, before: Gear | None) -> Design:
        if not design.size and is_fitted(self.library.items[design.item]):
            design = replace(design, size=before.size if before else self.sheet.body.size)
        makers = (self.maker, *self.party) if design.spell else ()
        casting = next(filter(None, (maker.casting(design.spell) for maker in makers)), None)
        if not casting:
            return design
        level, least = least_casting(self.library.spells[design.spell], self.library)
        caster_level = design.caster_level or casting.least
        if casting.level != level:
            return replace(design, spell_level=casting.level, caster_level=caster_level)
        return replace(design, spell_level=None, caster_level=0 if caster_level == least else caster_level)

    def _magical(self, recipe: Recipe) -> Iterator[Requirement]:
        yield from prerequisites(recipe, self.maker, self.party)
        own = self.maker.casting(recipe.design.spell) if recipe.design.spell else None
        if own and recipe.caster_level < own.least:
            yield Requirement(f"Caster level {own.least} or more", "missing", "the least for this crafter's class")

    def _mundane(self, plan: Plan, order: Order) -> Plan:
        trade = trade_of(plan.gear) or Trade(order.method.skill or CRAFT, order.dc or _TYPICAL_DC)
        parts = parts_of(plan.gear, self.library, trade.dc, plan.count)
        method = replace(order.method, skill=trade.skill)
        if not parts:
            return replace(plan, faults=("it has no price, and so takes no Craft check",))
        if (key := (method, is_metal(plan.gear))) not in self._modifiers:
            self._modifiers[key] = craft_modifier(self.sheet, plan.gear, method)
        modifier, skill = self._modifiers[key], self.library.skills[trade.skill].name
        best, needs = modifier.total + (10 if method.take_ten else 20), []
        for part in parts:
            dc = part.dc + RAISE * method.raised
            note = f"{skill} {modifier.total:+}" + f": {best} at best" * (best < dc)
            needs.append(Requirement(f"DC {dc} for {part.name}", "met" if best >= dc else "missing", note))
        if trade.skill == ALCHEMY:
            needs.append(Requirement("A spellcaster", "met" if self.maker.caster_level else "missing"))
        faults = ("no Craft check can succeed",) * (best < max(part.dc for part in parts) + RAISE * method.raised)
        return replace(plan, parts=parts, method=method, modifier=modifier, prerequisites=tuple(needs), faults=faults)

    def _means(self, plan: Plan) -> Iterator[Requirement]:
        purse, spare = self.sheet.creature.coins.value, self.spare_xp
        if plan.gold:
            yield _enough(money_text(plan.gold), plan.gold <= purse, f"has {money_text(purse)}")
        if plan.xp:
            yield _enough(f"{plan.xp:,} XP", plan.xp <= spare, f"has {spare:,} above the present level")
        for name, due in plan.recipe.resources.items() if plan.recipe else ():
            held = self._held(name, plan.design)
            yield _enough(f"{money_text(due)} of {capitalized(name)}", due <= held, f"has {money_text(held)}")


def _enough(text: str, enough: bool, note: str) -> Requirement:
    return Requirement(text, "met" if enough else "missing", note)
