"""What a recipe asks of its creator, and who can supply each thing."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from models.content.magic import Spell
from models.content.spell_levels import base_caster_level, table_row
from models.core.cached import cached_property
from models.core.words import capitalized, counted, listed
from models.crafting.job import Draw
from models.crafting.rules import Recipe
from models.creature import spellcasting
from models.creature.repertoire import Slot, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import Access, accesses
from models.creature.spell_items import Power, powers

# "helped": another supplies it. "open": only the GM can say.
Standing = Literal["met", "helped", "missing", "open"]


class Requirement(Struct, frozen=True):
    text: str
    standing: Standing
    note: str = ""
    draw: Draw | None = None


class Casting(NamedTuple):
    """How one creature casts one spell."""

    level: int
    least: int  # the caster level at which its class first has spells of that level
    most: int


class Maker:
    """What one creature can bring to the making of magic items."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.name = sheet.creature.name
        self._castings: dict[str, Casting | None] = {}

    @cached_property
    def feats(self) -> set[str]:
        return {feat_id for feat_id, _ in self.sheet.feats_in_force}

    @cached_property
    def caster_level(self) -> int:
        return max((self.sheet.stat(f"caster_level.{caster.key}").total for caster in self.sheet.casters), default=0)

    @cached_property
    def highest_spell_level(self) -> int:
        return max((n for a in self._accesses for n in a.slots if _is_open(a, n)), default=-1)

    @cached_property
    def _accesses(self) -> list[Access]:
        return accesses(self.sheet)

    @cached_property
    def stored_spells(self) -> list[Power]:
        """Those of its scrolls, wands and staffs that it can use."""
        found = (power for power in powers(self.sheet) if not (power.caveat or power.pool or power.is_dose))
        return [
            p
            for p in found
            if p.cost and (p.holding.gear.kind.stores_spell or "wielder-casts" in p.holding.gear.kind.tags)
        ]

    def casting(self, spell_id: str) -> Casting | None:
        """The cheapest way in which it can prepare or cast the spell, if it has one."""
        if spell_id not in self._castings:
            ways = (way for access in self._accesses for way in self._ways(access, self.sheet.library.spells[spell_id]))
            self._castings[spell_id] = min(ways, key=lambda way: (way.level * way.least, -way.most), default=None)
        return self._castings[spell_id]

    def _ways(self, access: Access, spell: Spell) -> Iterator[Casting]:
        in_domains = (domain.spells.index(spell.id) + 1 for domain in access.domains if spell.id in domain.spells)
        own = access.level_of(spell)
        for slot in (*([] if own is None else [Slot(own)]), *(Slot(level, "domain") for level in in_domains)):
            if _is_open(access, slot.level) and not access.objection(Version(spell.id), slot):
                casting = access.caster.casting
                first = next(n for n in range(1, access.caster.level + 1) if slot.level in table_row(casting.slots, n))
                most = spellcasting.caster_level(self.sheet, access.caster.key, spell).total
                yield Casting(slot.level, max(1, base_caster_level(casting, first)), most)


def _is_open(access: Access, level: int) -> bool:
    return access.slots.get(level, 0) > 0 and level <= access.highest_level


Test = Callable[[Maker], bool]


def prerequisites(recipe: Recipe, maker: Maker, party: Sequence[Maker]) -> Iterator[Requirement]:
    """SRD, "Prerequisites": those who cooperate can each provide some. The caster level must be the creator's own."""
    library = maker.sheet.library
    for feat_id in (*recipe.feats, *recipe.other_feats):
        yield _asked(library.feats[feat_id].name, _having(feat_id), maker, party)
    own = maker.casting(recipe.design.spell) if recipe.design.spell else None
    level = own.most if own else maker.caster_level
    able = [other.name for other in party if other.caster_level >= recipe.caster_level]
    met = level >= recipe.caster_level
    note = f"has {level}" + (f"; {listed(able, 'or')} could be the creator" if able and not met else "")
    yield Requirement(f"Caster level {recipe.caster_level}", "met" if met else "missing", note)
    drawn = Counter[str]()
    for either in recipe.spells:
        names = listed((library.spells[spell_id].name.lower() for spell_id in either.split("|")), "or")
        need = _asked(capitalized(names), _casting(either.split("|")), maker, party)
        if need.standing == "missing":
            need = _from_item(need, either.split("|"), maker, recipe.days, drawn) or need
        yield need
    for words in (words for text in recipe.other for words in re.split(r", (?![^(]*\))", text)):
        test, shared = _read(words, maker.sheet)
        yield _asked(capitalized(words), test, maker, party if shared else ())


def _asked(text: str, test: Test | None, maker: Maker, party: Sequence[Maker]) -> Requirement:
    if not test:
        return Requirement(text, "open", "for the GM to judge")
    if test(maker):
        return Requirement(text, "met")
    if helpers := [other.name for other in party if test(other)]:
        return Requirement(text, "helped", f"{listed(helpers, 'or')} can supply it")
    return Requirement(text, "missing", "nobody in the party has it" if party else "")


def _from_item(
    need: Requirement, spell_ids: list[str], maker: Maker, days: int, drawn: Counter[str]
) -> Requirement | None:
    """A scroll or a charge for each day of work. `drawn` counts what the recipe's other spells take from each item."""
    for power in maker.stored_spells:
        item, number = power.holding.item, power.cost * days
        if power.spell.id in spell_ids and drawn[item.id] + number <= (power.left or 0):
            drawn[item.id] += number
            spent = counted(number, "charge" if power.holding.gear.kind.charges else "scroll")
            return Requirement(
                need.text, "helped", f"{power.holding.name}: uses {spent}", Draw(item.id, item.design, number)
            )
    return None


def _having(feat_id: str) -> Test:
    return lambda maker: feat_id in maker.feats


def _casting(spell_ids: list[str]) -> Test:
    return lambda maker: any(map(maker.casting, spell_ids))


def _read(words: str, sheet: Sheet) -> tuple[Test | None, bool]:
    """The test for a prerequisite in words, if they are of a usual form; and whether another may supply it."""
    library, text = sheet.library, words.lower().strip()
    number = int(found[0]) if (found := re.search(r"\d{1,3}", text)) else 0
    if re.fullmatch(r"caster level \d+|a caster of at least \w+ level", text):
        return lambda maker: maker.caster_level >= number, False
    if re.fullmatch(r"(at least )?\d+\w\w level", text):
        return lambda maker: maker.sheet.level >= number, False
    if re.fullmatch(r"able to cast \d\w\w-level spells", text):
        return lambda maker: maker.highest_spell_level >= number, True
    if (ranks := re.fullmatch(r"\d+ ranks? in (.+)", text)) and (skill := library.skills.match(ranks[1])):
        return lambda maker: not maker.sheet.rulebook.rules.skill_list.lacks(maker.sheet, skill, number), True
    if nature := re.fullmatch(r"(good|evil|lawful|chaotic) alignment", text):
        return lambda maker: maker.sheet.has(f"is:{nature[1]}"), True
    if kin := re.fullmatch(r"an? (\w+)(?: of at least \w+ level)?", text):
        return lambda maker: _is_a(kin[1], maker.sheet) and maker.sheet.level >= number, True
    if feat := library.feats.match(text):
        return _having(feat.id), True
    return None, True


def _is_a(race_or_class: str, sheet: Sheet) -> bool:
    return sheet.has(f"is:{race_or_class}") or race_or_class in sheet.class_levels
