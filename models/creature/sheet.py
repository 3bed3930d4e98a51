"""A creature's computed sheet. Each number is worked out when it is first asked for, with its breakdown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from copy import copy

from msgspec.structs import asdict, replace

from models.content.creatures import Race
from models.content.library import Library
from models.core.cached import cached_property
from models.creature import bonds, numbers, skills, spellcasting
from models.creature.arms import Arm, arms
from models.creature.attacks import Attack
from models.creature.body import library_for, shape_of
from models.creature.creature import Creature, Effect
from models.creature.forms import Form, form_of, in_form
from models.creature.gathering import gather, standing_sources
from models.creature.melding import Melded
from models.creature.modifiers import NO_SUBJECT, ModifierIndex, Modifiers, Subject
from models.creature.pools import PoolState, Shares, pool_shares, pools
from models.creature.prerequisites import held_feats, lapsed_feats
from models.creature.reshaped import reshaped_stat
from models.creature.routine import standard_attacks
from models.creature.rules import Rulebook
from models.creature.shape import Shape
from models.creature.situation import Situation
from models.creature.skill_list import half_ranks
from models.creature.sources import Source
from models.creature.suppression import Suppression, suppression_of
from models.creature.tags import Tags, decides_what_is_had, situation_tags
from models.gear.inventory import Inventory
from models.gear.item import Item
from models.gear.load import Load, load_of
from models.stats.abilities import Ability, ability_modifier
from models.stats.breakdown import ABSENT, Breakdown, Line
from models.stats.size import Size

_NOT_COMPUTED_FROM = (
    *("name", "player", "standing", "portrait", "leader", "serves_as", "notes"),
    *("damage", "nonlethal", "nonlethal_since", "spent", "spells", "xp"),
)
# What the later numbers rest on. A foe or a circumstance seldom changes it; see `_lend_groundwork`.
_GROUNDWORK = (
    *("body", "library", "class_levels", "level", "half_ranks", "_ranks", "casters", "suppression"),
    *("effects_in_force", "effects_at_work", "size", "whole_size", "inventory", "load", "arms"),
    *("lapsed_feats", "sources_in_force", "feats_in_force"),
)
_NO_SITUATION = Situation()


class Sheet:
    def __init__(
        self,
        creature: Creature,
        items: Iterable[Item],
        effects: Iterable[Effect],
        rulebook: Rulebook,
        situation: Situation = _NO_SITUATION,
        master: Sheet | None = None,
    ) -> None:
        self.creature = creature
        self.items = tuple(items)
        self.effects = tuple(effects)
        self.rulebook = rulebook
        self.situation = situation
        self.master = master
        self._stats: dict[str, Breakdown] = {}
        self._tags = Tags()
        self._variants: dict[Situation, Sheet] = {}

    def under(self, situation: Situation) -> Sheet:
        """The same creature in a further situation."""
        if not situation:
            return self
        if (variant := self._variants.get(situation)) is None:
            variant = self._variants[situation] = self._varied(self.effects, self.situation + situation)
            if not situation.assumed and not self.rulebook.rules.readings:
                self._lend_groundwork(variant)
        elif variant.creature is not self.creature:  # it was kept across a wound; see `updated`
            variant = self._variants[situation] = variant._with_same_numbers(self.creature)
        return variant

    def _lend_groundwork(self, variant: Sheet) -> None:
        """A foe or a circumstance is no source, and changes only what has a condition that asks about it."""
        variant.sources = self.sources
        changed = situation_tags(variant) ^ situation_tags(self)
        swayed = self._modifier_index.swayed_by(changed)
        if any(map(numbers.is_groundwork, swayed)) or decides_what_is_had(self.sources, changed):
            return
        vars(variant).update((name, vars(self)[name]) for name in _GROUNDWORK if name in vars(self))
        variant._modifier_index = self._modifier_index.rejudging(swayed)
        variant._stats = {key: found for key, found in self._stats.items() if numbers.is_groundwork(key)}
        variant._tags = self._tags.for_another_situation()

    def with_effects(self, effects: tuple[Effect, ...]) -> Sheet:
        return self._varied(effects, self.situation)

    def _varied(self, effects: tuple[Effect, ...], situation: Situation) -> Sheet:
        """It keeps what no effect changes, short of another form."""
        variant = Sheet(self.creature, self.items, effects, self.rulebook, situation, self.master)
        if variant.form == self.form:
            variant.own_shape, variant.shape, variant.fitted = self.own_shape, self.shape, self.fitted
            variant.standing_sources = self.standing_sources
        return variant

    def but(
        self,
        creature: Creature | None = None,
        items: Iterable[Item] | None = None,
        effects: Iterable[Effect] | None = None,
    ) -> Sheet:
        """The sheet as it would be with another record, other gear or other effects."""
        items, effects = self.items if items is None else items, self.effects if effects is None else effects
        return Sheet(creature or self.creature, items, effects, self.rulebook, self.situation, self.master)

    def updated(self, creature: Creature) -> Sheet:
        """The sheet of an edited record. A wound, a spent use or a note changes no number, so those are kept."""
        if replace(creature, **{name: getattr(self.creature, name) for name in _NOT_COMPUTED_FROM}) != self.creature:
            return self.but(creature)
        return self._with_same_numbers(creature)

    def _with_same_numbers(self, creature: Creature) -> Sheet:
        sheet = copy(self)
        sheet.creature = creature
        for name in ("pools", "pool_shares"):
            vars(sheet).pop(name, None)
        return sheet

    def has_numbers_of(self, other: Sheet | None) -> bool:
        return other is not None and self._stats is other._stats

    # Numbers

    def stat(self, key: str) -> Breakdown:
        if (found := self._stats.get(key)) is None:
            self._stats[key] = ABSENT  # so that content which reads the number that it changes reads nothing
            try:
                found = numbers.work_out(self._remains if self.shape.remade else self, key)
            finally:
                del self._stats[key]
            found = self._stats[key] = reshaped_stat(self, key, found)
        return found

    @cached_property
    def _remains(self) -> Sheet:
        """This sheet over the record without what a template took. `creature` stays whole, as actions store it."""
        twin = copy(self)
        twin.creature, twin._remains = self.shape.creature, twin
        return twin

    def lines(self, *targets: str, subject: Subject = NO_SUBJECT) -> list[Line]:
        index = self._modifier_index
        if index.by_target.keys().isdisjoint(targets):
            return []
        return [line for line, _ in Modifiers(self, index).judged(targets, subject)]

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """Every number that the creature has."""
        return numbers.keys(self)

    @cached_property
    def other_speeds(self) -> tuple[str, ...]:
        return numbers.other_speeds(self)

    @cached_property
    def defenses(self) -> tuple[str, ...]:
        return numbers.defenses(self)

    @cached_property
    def specials(self) -> tuple[str, ...]:
        return numbers.specials(self)

    @property
    def saves(self) -> dict[str, str]:
        """The keys of the saving throws to show, with their short names."""
        return {key: key.partition(".")[2].title() for key in self.rulebook.rules.saves}

    def score(self, ability: Ability) -> int | None:
        found = self.stat(f"ability.{ability}")
        return None if found.absent else found.total

    def modifier(self, ability: Ability) -> int:
        return ability_modifier(self.score(ability))

    def ranks(self, skill_id: str) -> int:
        """Whole ranks, the GM's grants included. A family, such as Perform, has those of its best specialty."""
        return self._ranks.get(skill_id, 0)

    @property
    def hit_points_left(self) -> int:
        return self.stat("hp").total - self.creature.damage

    @cached_property
    def arms(self) -> dict[str, Arm]:
        return arms(self)

    @cached_property
    def attacks(self) -> tuple[Attack, ...]:
        return standard_attacks(self)

    @cached_property
    def pool_shares(self) -> Shares:
        return pool_shares(self)

    @cached_property
    def pools(self) -> tuple[PoolState, ...]:
        return pools(self)

    @cached_property
    def casters(self) -> tuple[spellcasting.Caster, ...]:
        return spellcasting.casters(self)

    # What it is and has, in the order of the phases

    @cached_property
    def own_shape(self) -> Shape:
        """What it is in its own form."""
        shape = shape_of(self.creature, self.rulebook.library, self.master)
        for read in self.rulebook.rules.shapes:
            shape = read(shape, self.rulebook.library)
        return shape

    @cached_property
    def form(self) -> Form | None:
        return form_of(self.effects_at_work, self.rulebook.library)

    @cached_property
    def shape(self) -> Shape:
        return in_form(self.own_shape, self.form, self.rulebook.library) if self.form else self.own_shape

    @cached_property
    def body(self) -> Race:
        return self.shape.body

    @cached_property
    def library(self) -> Library:
        return library_for(self.shape, self.rulebook.library)

    @cached_property
    def class_levels(self) -> dict[str, int]:
        return dict(Counter(self.shape.creature.levels))

    @cached_property
    def level(self) -> int:
        """Hit Dice, racial and class together."""
        return self.shape.hit_dice

    @cached_property
    def half_ranks(self) -> dict[str, int]:
        """Those that it has bought, as the rules in force read its record."""
        return half_ranks(self)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        ranks = skills.whole_ranks(self._remains if self.shape.remade else self)
        if master := bonds.shares(self, "skills"):
            ranks |= {name: number for name, number in master._ranks.items() if number > ranks.get(name, 0)}
        return ranks

    @cached_property
    def effects_in_force(self) -> tuple[Effect, ...]:
        """Its active effects, and those that the situation assumes."""
        creature = self.creature.id
        assumed = [Effect(id="", creature=creature, **asdict(assumed)) for assumed in self.situation.assumed]
        replaced = {effect.entry for effect in assumed}
        own = (effect for effect in self.effects if effect.active and effect.entry not in replaced)
        return (*(effect for effect in own if not self._is_dormant(effect)), *assumed)

    def _is_dormant(self, effect: Effect) -> bool:
        """What a house rule put on it for a fight waits while that rule is off, as nothing would take it off."""
        if not effect.passing:
            return False
        entry = (library := self.rulebook.library).lasting(effect.entry)
        return entry.retired and "ends-with-the-fight" in entry.tags and not library.is_shipped(entry)

    @cached_property
    def suppression(self) -> Suppression:
        return suppression_of(self.effects_in_force, self.rulebook.library)

    @cached_property
    def effects_at_work(self) -> tuple[Effect, ...]:
        """Those in force that antimagic does not suppress."""
        return tuple(e for e in self.effects_in_force if not self.suppression.of_effect(e, self.rulebook.library))

    @cached_property
    def fitted(self) -> Inventory:
        """Its gear at its own size, which is all that can be known before magic changes its size."""
        return self._inventory(self.body.size)

    @cached_property
    def standing_sources(self) -> list[Source]:
        return standing_sources(self)

    @cached_property
    def sources(self) -> list[Source]:
        return gather(self)

    @cached_property
    def _modifier_index(self) -> ModifierIndex:
        return ModifierIndex(self.sources)

    @property
    def modifiers(self) -> Modifiers:
        return Modifiers(self, self._modifier_index)

    @cached_property
    def size(self) -> Size:
        return Size.at(self.stat("size").total)

    @cached_property
    def whole_size(self) -> Size:
        """That of the space that it covers, which in a throng is more than one member's `size`."""
        throngs = (template.throng_sizes for template, _ in self.own_shape.templates if template.throng_sizes)
        return next((sizes[self.size.rank] for sizes in throngs), self.size)

    @cached_property
    def member(self) -> Sheet:
        """One creature of a throng, by itself."""
        templates = self.rulebook.library.templates
        own = tuple(name for name in self.creature.templates if not templates[name].throng_sizes)
        return self.but(replace(self.creature, templates=own))

    @cached_property
    def inventory(self) -> Inventory:
        return self.fitted if self.size is self.body.size else self._inventory(self.size)

    def _inventory(self, size: Size) -> Inventory:
        outfitter, own = self.rulebook.outfitter, self.own_shape.body.size
        melds = self.form is not None and self.form.melds
        size = own if melds else size
        inventory = Inventory(self.items, lambda design: outfitter.gear(design, own, size), self.creature.coins.count)
        return Melded(inventory) if melds else inventory

    @cached_property
    def lapsed_feats(self) -> dict[str, list[str]]:
        return lapsed_feats(self)

    @cached_property
    def sources_in_force(self) -> list[Source]:
        lapsed = self.lapsed_feats
        return [s for s in self.sources if not s.reason and not (s.needs_prerequisites and s.name in lapsed)]

    @cached_property
    def feats_in_force(self) -> set[tuple[str, str]]:
        return held_feats(self.sources_in_force)

    @cached_property
    def load(self) -> Load:
        strength, rules = self.stat("carry_strength"), self.rulebook.rules
        bands = rules.load(strength.total, self.size, self.body.quadruped)
        return load_of(self.inventory, bands, rules.measure(self.size), tireless=strength.absent)

    def has(self, tag: str, given: set[str] | None = None) -> bool:
        """Whether a tag of any kind holds: "has:uncanny-dodge", "armor:none", "vs:dragon"."""
        return self._tags.hold(self, tag, given)

    @property
    def tags(self) -> set[str]:
        return self._tags.given(self)
