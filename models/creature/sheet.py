"""A creature's computed sheet. Each number is worked out when it is first asked for, with its breakdown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property

from msgspec.structs import asdict, replace

from models.content.creatures import Race
from models.content.library import Library
from models.creature import abilities, armor_class, bonds, movement, progression, skills, spellcasting
from models.creature.arms import Arm, arms
from models.creature.attacks import Attack
from models.creature.body import library_for, shape_of
from models.creature.creature import Creature, Effect
from models.creature.forms import Form, form_of, in_form
from models.creature.melding import Melded
from models.creature.modifiers import NO_SUBJECT, ModifierIndex, Modifiers, Subject
from models.creature.pools import PoolState, pool_size, pools
from models.creature.prerequisites import held_feats, lapsed_feats
from models.creature.reshaped import reshaped_stat
from models.creature.routine import standard_attacks
from models.creature.rules import Rulebook
from models.creature.shape import Shape
from models.creature.situation import Situation
from models.creature.skill_list import half_ranks
from models.creature.sources import Source, gather, standing_sources
from models.creature.suppression import Suppression, suppression_of
from models.creature.tags import Tags
from models.gear.inventory import Inventory
from models.gear.item import Item
from models.gear.load import Load, load_of
from models.stats.abilities import ABILITIES, SAVES, Ability, ability_modifier
from models.stats.breakdown import ABSENT, Breakdown, Line, resolve
from models.stats.size import Size
from models.stats.targets import MOVEMENT_MODES, reaching

# How to compute each family of numbers, from the part of its key after the first dot. Any other is its modifiers alone.
_STATS: dict[str, Callable[[Sheet, str], Breakdown]] = {
    "size": abilities.size,
    "reach": abilities.reach,
    "ability": abilities.score,
    "check": abilities.check,
    "initiative": abilities.initiative,
    "hp": progression.hit_points,
    "bab": progression.base_attack,
    "grapple": progression.grapple,
    "save": progression.save,
    "ac": armor_class.armor_class,
    "carry_strength": movement.carry_strength,
    "speed": movement.speed,
    "check_penalty": movement.check_penalty,
    "skill": skills.skill,
    "spell_failure": spellcasting.spell_failure,
    "caster_level": spellcasting.caster_level,
    "slots": spellcasting.slots,
    "spell_dc": spellcasting.spell_dc,
    "pool": pool_size,
}
_CORE_KEYS = (
    *(f"ability.{ability}" for ability in ABILITIES),
    *("hp", "ac", "ac.touch", "ac.flat_footed"),
    *(f"save.{save}" for save in SAVES),
    *("initiative", "bab", "grapple", "speed", "reach", "check_penalty", "spell_failure"),
)
_DEFENSES = ("dr", "resist", "spell_resistance", "miss_chance", "fast_healing", "regeneration")
_NOT_COMPUTED_FROM = (
    "player",
    "standing",
    "portrait",
    "leader",
    "serves_as",
    "name",
    "damage",
    "nonlethal",
    "nonlethal_since",
    "spent",
    "spells",
    "xp",
    "notes",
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
        if situation and situation not in self._variants:
            both = self.situation + situation
            variant = self._varied(self.effects, both)
            if not situation.assumed and not self.rulebook.rules.readings:  # a foe or a circumstance is no source
                variant.sources = self.sources
            self._variants[situation] = variant
        return self._variants.get(situation, self)

    def with_effects(self, effects: tuple[Effect, ...]) -> Sheet:
        return self._varied(effects, self.situation)

    def _varied(self, effects: tuple[Effect, ...], situation: Situation) -> Sheet:
        """It keeps what no effect changes, short of another form."""
        variant = Sheet(self.creature, self.items, effects, self.rulebook, situation, self.master)
        if variant.form == self.form:
            variant.own_shape, variant.fitted = self.own_shape, self.fitted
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
        sheet = copy(self)
        sheet.creature = creature
        sheet.__dict__.pop("pools", None)
        return sheet

    def has_numbers_of(self, other: Sheet | None) -> bool:
        return other is not None and self._stats is other._stats

    # Numbers

    def stat(self, key: str) -> Breakdown:
        if key not in self._stats:
            self._stats[key] = ABSENT  # so that content which reads the number that it changes reads nothing
            family, _, rest = key.partition(".")
            try:
                subject = self._remains if self.shape.remade else self
                if further := self.rulebook.rules.stats.get(key):
                    found = further(subject)
                else:
                    found = _STATS[family](subject, rest) if family in _STATS else resolve(self.lines(*reaching(key)))
            finally:
                del self._stats[key]
            self._stats[key] = reshaped_stat(self, key, found)
        return self._stats[key]

    @cached_property
    def _remains(self) -> Sheet:
        """This sheet over the record without what a template took. `creature` stays whole, as actions store it."""
        twin = copy(self)
        twin.creature, twin._remains = self.shape.creature, twin
        return twin

    def lines(self, *targets: str, subject: Subject = NO_SUBJECT) -> list[Line]:
        return self.modifiers.lines(targets, subject)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """Every number that the creature has."""
        return (
            *_CORE_KEYS,
            *(key for key in self.rulebook.rules.saves if key not in _CORE_KEYS),
            *self.other_speeds,
            *self.defenses,
            *(skills.skill_key(skill) for skill in self.library.skills if skills.can_try(self, skill)),
            *(key for caster in self.casters for key in caster.keys),
            *self.specials,
            *(pool.key for pool in self.pools),
        )

    @cached_property
    def other_speeds(self) -> tuple[str, ...]:
        return tuple(key for mode in MOVEMENT_MODES if not self.stat(key := f"speed.{mode}").absent)

    @cached_property
    def defenses(self) -> tuple[str, ...]:
        """The keys of damage reduction, resistances and their like, for those that it has."""
        return self._given(_DEFENSES)

    @cached_property
    def specials(self) -> tuple[str, ...]:
        """The keys of the numbers that its features name, such as bardic knowledge."""
        further = (key for key in self.rulebook.rules.stats if key.startswith("special.") and not self.stat(key).absent)
        return tuple(dict.fromkeys((*self._given(("special",)), *further)))

    @property
    def saves(self) -> dict[str, str]:
        """The keys of the saving throws to show, with their short names."""
        return {key: key.partition(".")[2].title() for key in self.rulebook.rules.saves}

    def _given(self, families: tuple[str, ...]) -> tuple[str, ...]:
        keys = sorted(t for t in self.modifiers.by_target if t.partition(".")[0] in families and "*" not in t)
        return tuple(key for key in keys if self.stat(key).parts or self.stat(key).conditional)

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
        entry = self.rulebook.library.lasting(effect.entry)
        return effect.passing and entry.retired and "ends-with-the-fight" in entry.tags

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
