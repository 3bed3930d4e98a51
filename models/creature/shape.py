"""A creature's body as advancement, templates and another form leave it, with a record of what each changed."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from models.content.creatures import CreatureType, Race, Template
from models.content.entry import Feature
from models.content.library import Library
from models.creature.abilities import racial_adjustment
from models.creature.creature import Creature
from models.stats.abilities import Ability
from models.stats.modifier import BonusType, Modifier


class Layer(Struct, frozen=True):
    """What one template, size or form adds, kept apart so that a breakdown can name it."""

    name: str
    abilities: dict[Ability, int]
    natural_armor: int = 0

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        changes = (Modifier(f"ability.{name}", BonusType.RACIAL, by) for name, by in self.abilities.items() if by)
        return *changes, Modifier("ac", BonusType.NATURAL_INCREASE, self.natural_armor)


class Offer(Struct, frozen=True):
    """A choice that a house rule leaves to a creature. The rule itself reads what is picked."""

    key: str  # in the creature's `choices`
    name: str
    group: str
    number: int = 1
    optional: bool = False
    usual: str = ""  # the option that stands until one is picked


class Shape(Struct, frozen=True):
    creature: Creature  # its record, less what a template took away
    body: Race
    dice: CreatureType  # what its racial Hit Dice give, which a change of type mostly leaves alone
    traits: tuple[str, ...]  # the types whose traits it has
    alignment: str
    class_die: int = 0  # the Hit Die of every class, if not each one's own
    layers: tuple[Layer, ...] = ()
    templates: tuple[tuple[Template, int], ...] = ()  # each with its master's level, for a bond
    remade: bool = False  # a template took its levels, feats or skills, so nothing printed for it stands
    offers: tuple[Offer, ...] = ()
    lost: tuple[tuple[Feature, str], ...] = ()  # the racial traits that a house rule takes, each with the reason
    aligned_by: str = ""  # why it has its alignment, if a house rule settles that

    @property
    def hit_dice(self) -> int:
        return self.body.hit_dice + len(self.creature.levels)

    @property
    def natural_armor(self) -> int:
        return self.body.natural_armor + sum(layer.natural_armor for layer in self.layers)

    def score(self, ability: Ability) -> int:
        """Before magic, class features and damage."""
        creature = self.creature
        base, racial = creature.abilities.get(ability, 10), racial_adjustment(creature, self.body, ability)
        layered = sum(layer.abilities.get(ability, 0) for layer in self.layers)
        return base + racial + creature.increases.count(ability) + layered

    def layered(self, name: str, scores: Mapping[Ability, int], natural_armor: int) -> "Shape":
        """With these scores, none below 1, and this much natural armor in all."""
        shape, gain = self, natural_armor - self.natural_armor
        if gain < 0:
            shape, gain = self.with_hide(natural_armor), 0
        changes = {ability: max(1, score) - self.score(ability) for ability, score in scores.items()}
        return replace(shape, layers=(*shape.layers, Layer(name, changes, gain)))

    def with_hide(self, natural_armor: int) -> "Shape":
        """With this natural armor in place of all that it had."""
        layers = tuple(replace(layer, natural_armor=0) for layer in self.layers)
        return replace(self, body=replace(self.body, natural_armor=natural_armor), layers=layers)


def has_hands(body: Race, library: Library) -> bool:
    """Unless its entry says: it has gear, or it stands upright and is of a type that uses weapons."""
    if body.hands is not None:
        return body.hands
    uses_weapons = "proficient:simple" in library.types[body.type].tags
    return bool(getattr(body, "gear", ())) or (uses_weapons and body.tall and not body.quadruped)
