"""SRD, "Templates": laying one over a creature, line by line of its stat block."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import asdict, replace

from models.content.creatures import Race, SizedWeapon, Template
from models.content.entry import Feature, NaturalWeapon
from models.content.library import Library
from models.core.dice import parse_dice
from models.creature.alignment import ALIGNMENTS
from models.creature.growth import with_size
from models.creature.powers import is_magical
from models.creature.shape import Shape, has_hands
from models.stats.formula import evaluate
from models.stats.size import Size
from models.stats.targets import split_targets

_DICE = (4, 6, 8, 10, 12)
_MOST_HIT_DICE = 200
# SRD, "Skeleton": the subtypes that are neither an alignment nor a kind.
_LASTING_SUBTYPES = ("air", "aquatic", "cold", "earth", "extraplanar", "fire", "swarm", "water")

Value = Callable[[int | str], int]


def in_order(template_ids: tuple[str, ...], library: Library) -> list[Template]:
    """Each once: the inherited ones, then the acquired ones, then a throng, then a bond."""
    templates = [library.templates[name] for name in dict.fromkeys(template_ids)]
    return sorted(templates, key=lambda each: (each.bond is not None, bool(each.throng_sizes), each.acquired))


def formula_value(shape: Shape, class_level: int, formula: int | str) -> int:
    body = shape.body
    variables = {
        "level": shape.hit_dice,
        "hit_dice": body.hit_dice,
        "class_level": class_level,
        "size": body.size.steps,
        "natural_armor": shape.natural_armor,
        "base_speed": body.speed,
        **{mode: body.speeds.get(mode, 0) for mode in ("burrow", "climb", "fly", "swim")},
    }
    return evaluate(formula, variables.__getitem__)


def with_template(shape: Shape, template: Template, class_level: int, library: Library) -> Shape:
    hands = has_hands(shape.body, library)
    shape = _stripped(shape, template, library)
    shape = with_size(shape, Size.at(shape.body.size.steps + template.size_steps))
    value = partial(formula_value, shape, class_level)
    shape = _with_abilities(_with_dice(_retyped(shape, template), template, value, library), template, value)
    body = _with_movement(shape.body, template, value)
    own, added = body.level_adjustment, template.level_adjustment
    body = replace(
        body,
        hands=hands,
        attacks=_armed(body, [weapon for weapon in template.weapons if hands or not weapon.needs_hands]),
        level_adjustment=None if own is None or not template.playable else own + added,
    )
    alignment = _realigned(shape.alignment, template.alignment)
    return replace(shape, body=body, alignment=alignment, templates=(*shape.templates, (template, class_level)))


def _stripped(shape: Shape, template: Template, library: Library) -> Shape:
    creature, body, loses = shape.creature, shape.body, template.loses
    if not loses:
        return shape
    training = tuple(_training(shape, library))
    if "specials" in loses:
        body = replace(
            body,
            modifiers=(),
            tags=(),
            dice=(),
            pools=(),
            special_attacks=(),
            features=tuple(filter(_improves_attacks, body.features)),
            attacks=tuple(replace(weapon, plus="") for weapon in body.attacks if weapon.damage and not weapon.harmless),
        )
        shape = replace(shape, traits=(), templates=())
    if "levels" in loses:
        creature = replace(creature, levels=(), rolls=(), stock=True)  # a stock creature has average hit points
        body = replace(body, hit_dice=max(1, body.hit_dice))
    if "feats" in loses:
        creature, body = replace(creature, feats=()), replace(body, grants=())
    if "skills" in loses:
        creature = replace(creature, half_ranks={}, listed_ranks={}, granted_ranks=())
        body = replace(body, class_skills=())
    if "subtypes" in loses:
        body = replace(body, subtypes=tuple(name for name in body.subtypes if name in _LASTING_SUBTYPES))
    if "wings" in loses and body.maneuverability != "perfect":
        body = replace(body, speeds={mode: feet for mode, feet in body.speeds.items() if mode != "fly"})
    body = replace(body, tags=(*body.tags, *training))
    return replace(shape, creature=creature, body=body, remade=shape.remade or creature is not shape.creature)


def _training(shape: Shape, library: Library) -> Iterator[str]:
    """SRD, "Skeleton": it keeps its proficiencies, wherever they came from."""
    body, creature = shape.body, shape.creature
    types = [library.types[name] for name in shape.traits if body.hit_dice]
    for entry in (body, *types, *(library.classes[name] for name in set(creature.levels))):
        tags = (tag for part in (entry, *entry.features) for tag in part.tags)
        yield from (tag for tag in tags if tag.startswith(("proficient:", "martial:")))
    for feat in creature.feats:
        tags = (tag.replace("{choice}", feat.choice) for tag in library.feats[feat.id].tags)
        yield from (tag for tag in tags if tag.startswith("proficient:"))


def _improves_attacks(feature: Feature) -> bool:
    families = {target.partition(".")[0] for given in feature.modifiers for target in split_targets(given.target)}
    return not is_magical(feature) and "attack" in families and families <= {"attack", "damage", "off_hand_attacks"}


def _retyped(shape: Shape, template: Template) -> Shape:
    body = shape.body
    changes = template.type not in ("", body.type) and (not template.only_types or body.type in template.only_types)
    # A companion only counts as of its new type; anything else has that type's traits.
    truly = changes and not template.bond
    augmented = ("augmented",) if truly and "subtypes" not in template.loses else ()
    subtypes = tuple(dict.fromkeys((*body.subtypes, *augmented, *template.subtypes)))
    body = replace(body, type=template.type if changes else body.type, subtypes=subtypes)
    return replace(shape, body=body, traits=(body.type, *shape.traits) if truly else shape.traits or (body.type,))


def _with_dice(shape: Shape, template: Template, value: Value, library: Library) -> Shape:
    body, dice = shape.body, shape.dice
    if template.recalculates:
        body, dice = replace(body, good_saves=None), library.types[body.type]
    larger = [die for die in _DICE if die > dice.hit_die][: template.die_steps]
    die = template.hit_die or (larger[-1] if larger else dice.hit_die)
    dice = replace(dice, hit_die=die, skill_points=template.skill_points or dice.skill_points)
    number = Fraction(body.hit_dice, max(1, body.die_fraction)) * template.hit_dice_factor
    if bonus := max(0, value(template.bonus_hit_dice)):
        number = Fraction(max(1, int(number)) + bonus if number else bonus)
    whole, fraction = (1, round(1 / number)) if 0 < number < 1 else (min(int(number), _MOST_HIT_DICE), 1)
    body = replace(body, hit_dice=whole, die_fraction=fraction)
    return replace(shape, body=body, dice=dice, class_die=template.hit_die or shape.class_die)


def _with_abilities(shape: Shape, template: Template, value: Value) -> Shape:
    lacks = shape.body.lacks
    scores = {ability: shape.score(ability) + value(by) for ability, by in template.adjustments.items()}
    scores |= {ability: value(score) for ability, score in template.scores.items()}
    for ability, least in template.least_scores.items():
        own = 0 if ability in lacks else scores.get(ability, shape.score(ability))
        scores[ability] = max(own, value(least))
    gained = {*template.scores, *template.least_scores}
    lacks = tuple(dict.fromkeys((*(ability for ability in lacks if ability not in gained), *template.lacks)))
    shape = shape.layered(template.name, scores, max(0, value(template.natural_armor)))
    return replace(shape, body=replace(shape.body, lacks=lacks))


def _with_movement(body: Race, template: Template, value: Value) -> Race:
    speeds = body.speeds | {mode: value(feet) for mode, feet in template.speeds.items()}
    speeds = {mode: feet for mode, feet in speeds.items() if feet > 0}
    own_wings = "fly" in template.speeds and speeds.get("fly") == body.speeds.get("fly")
    maneuverability = body.maneuverability if own_wings else template.maneuverability or body.maneuverability
    return replace(body, speeds=speeds, maneuverability=maneuverability if "fly" in speeds else "")


def _armed(body: Race, weapons: list[SizedWeapon]) -> tuple[NaturalWeapon, ...]:
    """Of its own weapon and the template's of that name, the better damage stands."""
    attacks = list(body.attacks)
    for weapon in weapons:
        damage = weapon.by_size[body.size.rank] if weapon.by_size else weapon.damage
        if weapon.by_size and not damage:
            continue
        places = [place for place, own in enumerate(attacks) if own.name.lower() == weapon.name.lower()]
        if not places:
            fields = {name: held for name, held in asdict(weapon).items() if name in NaturalWeapon.__struct_fields__}
            attacks.append(replace(NaturalWeapon(**fields), damage=damage))
        for place in places:
            own = replace(attacks[place], damage=max(attacks[place].damage, damage, key=_average))
            if weapon.takes_role and own.routine == weapon.routine:
                own = replace(own, secondary=weapon.secondary, count=max(own.count, weapon.count), strength=None)
            attacks[place] = own
    return tuple(attacks)


def _average(damage: str) -> int:
    """In halves."""
    dice = parse_dice(damage or "0")
    return dice.count * (dice.sides + 1) + 2 * dice.bonus


def _realigned(own: str, given: str) -> str:
    """A whole alignment replaces its own; "good" or "evil" leaves it as lawful or chaotic as it was."""
    if given in ALIGNMENTS or not given:
        return given or own
    order = own.partition(" ")[0]
    return f"{order if order in ('lawful', 'chaotic') else 'neutral'} {given}"
