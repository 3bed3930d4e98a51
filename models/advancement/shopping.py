"""Choosing gear for a sum of money: first what a character cannot do without, then the best magic for the price."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from models.advancement.arming import first_known, main_weapon
from models.advancement.style import Ladder, preferences, style_of
from models.content.entry import Pick
from models.content.items import Design, Use
from models.creature.proficiency import knows_armor
from models.creature.shape import has_hands
from models.creature.sheet import Sheet
from models.creature.sources import UNARMED
from models.gear.legality import MOST_ENHANCEMENT, objections
from models.gear.price import cost

_RINGS = 2


class Purchase(Struct, frozen=True):
    design: Design
    use: Use
    price: int


class _Climb:
    """One thing to buy, in makes of rising price, and how far up them the money has gone."""

    def __init__(self, steps: list[Purchase], worth: Fraction | int) -> None:
        self.steps = steps
        self.worth = worth
        self.reached = 0

    @property
    def bought(self) -> Purchase | None:
        return self.steps[self.reached - 1] if self.reached else None

    @property
    def next_price(self) -> int:
        return self.steps[self.reached].price - (self.bought.price if self.bought else 0)


class Shopper:
    def __init__(self, sheet: Sheet, budget: int) -> None:
        self.sheet = sheet
        self.style = style_of(sheet)
        self.left = budget
        self.weapon = main_weapon(sheet, self.style)
        self.to_take_up: list[tuple[str, Use]] = []  # items that it carries, and should have in use
        self._climbs: list[_Climb] = []
        self._armored = bool(sheet.fitted.suits)
        self._owned = {holding.gear.ordinary.id for holding in sheet.fitted}

    def purchases(self) -> list[Purchase]:
        """What it lacks. It gets no second weapon, armor or item for a place that one already fills."""
        if not has_hands(self.sheet.body, self.sheet.library):
            return []
        self._arm()
        self._climbs += self._magic()
        while affordable := [climb for climb in self._climbs if self._can_climb(climb)]:
            self._climb(min(affordable, key=lambda climb: Fraction(climb.next_price) / climb.worth))
        return [climb.bought for climb in self._climbs if climb.bought]

    def _arm(self) -> None:
        sheet, style, items = self.sheet, self.style, self.sheet.library.items
        weapon = items[self.weapon].weapon if self.weapon != UNARMED else None
        two_handed = weapon is not None and weapon.effort == "two-handed"
        hands = [holding.item.use for holding in sheet.fitted.top if holding.in_hand]
        if weapon and not hands:
            self._need(self.weapon, Use.BOTH_HANDS if two_handed else Use.MAIN_HAND, style.spending.weapon)
        for item_id in dict.fromkeys(style.kit):
            if items[item_id].category == "tool":
                self._need(item_id)
        if not self._armored:
            owned = [h.gear.ordinary.id for h in sheet.fitted if h.gear.armor and not h.gear.is_shield]
            cheap = [s for s in style.armor if 4 * self._purchase(Design(item=s)).price <= 3 * self.left]
            for suit in [suit for suit in owned or cheap if self._can_wear(suit)][:1]:
                self._armored = self._need(suit, Use.WORN, style.spending.armor)
        shielded = any(holding.gear.is_shield for holding in sheet.fitted)
        if weapon and not (two_handed or shielded or Use.BOTH_HANDS in hands or Use.OFF_HAND in hands):
            if first_known(sheet, [style.off_hand]):
                self._need(style.off_hand, Use.OFF_HAND, Fraction(style.spending.weapon, 2), again=True)
            elif self._can_wear(style.shield):
                self._need(style.shield, Use.OFF_HAND, style.spending.armor)
        spare = style.missiles if not weapon or weapon.delivery == "melee" else (style.sidearm, *style.weapons)
        if weapon or self.weapon == UNARMED:
            self._need(first_known(sheet, (weapon_id for weapon_id in spare if weapon_id != self.weapon)))
        for item_id in style.kit:
            self._need(item_id)

    def _can_wear(self, item_id: str) -> bool:
        return knows_armor(self.sheet, self.sheet.rulebook.outfitter.gear(Design(item=item_id)))

    def _need(self, item_id: str, use: Use = Use.CARRIED, worth: Fraction | int = 0, again: bool = False) -> bool:
        """Buy the plain one now, if the money allows. With a `worth`, better makes are left to compete for the rest."""
        if item_id in self._owned and not again:
            idle = [h for h in self.sheet.fitted.top if h.gear.ordinary.id == item_id and h.use is Use.CARRIED]
            self.to_take_up += [(holding.item.id, use) for holding in idle[:1] if use is not Use.CARRIED]
            return bool(idle)
        if self.sheet.library.items[item_id].retired:
            return False
        makes = self._makes(item_id) if worth else [Design(item=item_id)]
        climb = _Climb([self._purchase(design, use) for design in makes], worth or 1)
        if climb.next_price > self.left:
            return False
        self._owned.add(item_id)
        self._climbs.append(climb)
        self._climb(climb)
        return True

    def _makes(self, item_id: str) -> list[Design]:
        def is_legal(design: Design) -> bool:
            return not list(objections(design, self.sheet.rulebook.outfitter))

        magic = (Design(item=item_id, enhancement=plus) for plus in range(1, MOST_ENHANCEMENT + 1))
        makes = [Design(item=item_id), *filter(is_legal, (Design(item=item_id, masterwork=True), *magic))]
        for name in self.style.properties:
            if is_legal(better := replace(makes[-1], properties=(*makes[-1].properties, Pick(id=name)))):
                makes.append(better)
        return makes

    def _magic(self) -> Iterator[_Climb]:
        style, items = self.style, self.sheet.library.items
        own = (Ladder(items=ids, worth=style.spending.weapon) for ids in style.magic)
        for ladder in (*own, *preferences().ladder):
            if (ladder.unarmored and self._armored) or self._owned.intersection(ladder.items):
                continue
            if ladder.casters and not any(c.casting.ability == style.abilities[0] for c in self.sheet.casters):
                continue
            worth = Fraction(ladder.worth)
            if ladder.ability:
                place = style.abilities.index(ladder.ability)
                if place > 2 or ladder.ability in self.sheet.body.lacks:
                    continue
                worth = Fraction(style.spending.ability * 2, 1 + 2 * place)
            kinds = (items[item_id] for item_id in ladder.items if not items[item_id].retired)
            steps = [self._purchase(Design(item=k.id), Use.WORN if k.slot else Use.CARRIED) for k in kinds]
            climb = _Climb(steps, worth)
            # Its best ability comes first, or a cheaper item would take the place where that one is worn.
            if ladder.ability == style.abilities[0] and self._can_climb(climb) and 2 * climb.next_price <= self.left:
                self._climb(climb)
            yield climb

    def _purchase(self, design: Design, use: Use = Use.CARRIED) -> Purchase:
        gear = self.sheet.rulebook.outfitter.gear(design, self.sheet.body.size)
        return Purchase(design, use, cost(gear, self.sheet.library).price.total)

    def _can_climb(self, climb: _Climb) -> bool:
        if climb.reached == len(climb.steps) or climb.next_price > self.left:
            return False
        slot = self._slot(climb.steps[climb.reached].design)
        if slot in ("", "free"):
            return True
        worn = [holding.item.design for holding in self.sheet.fitted.top if holding.in_use]
        worn += [other.bought.design for other in self._climbs if other.bought and other is not climb]
        return sum(self._slot(design) == slot for design in worn) < (_RINGS if slot == "ring" else 1)

    def _slot(self, design: Design) -> str:
        kind = self.sheet.library.items[design.item]
        return kind.slot if kind.magic else ""

    def _climb(self, climb: _Climb) -> None:
        self.left -= climb.next_price
        climb.reached += 1
