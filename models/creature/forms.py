"""Another form, by alter self, polymorph, wild shape and their like: an effect whose choice is a monster."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.content.creatures import Monster, Race
from models.content.entry import Benefits, Feature
from models.content.library import Library
from models.content.magic import Lasting
from models.creature.creature import Effect
from models.creature.powers import is_magical, is_supernatural
from models.creature.shape import Shape, has_hands
from models.stats.abilities import Ability
from models.stats.modifier import BonusType, Modifier

_PHYSICAL: tuple[Ability, ...] = ("str", "dex", "con")
_DISGUISE = Modifier("skill.disguise", BonusType.UNTYPED, 10, when="for:passing as one of its kind")
_MOST_FLYING, _MOST_SPEED = 120, 60  # SRD, "Alter Self"


class Manner(Struct, frozen=True):
    """What a way of changing form does, beyond giving the form's size, movement, natural armor and weapons."""

    scores: tuple[Ability, ...] = _PHYSICAL
    takes_type: bool = True
    gains: Literal["nothing", "attacks", "all but spells", "all"] = "attacks"  # of the form's specials
    keeps: Literal["spell-like", "magical", "qualities"] = "magical"  # of its own
    gains_feats: bool = False
    heals: bool = True


# By what follows "form:" in an entry's tags.
MANNERS = {
    "alter-self": Manner(scores=(), takes_type=False, gains="nothing", heals=False),
    "polymorph": Manner(),
    "any-object": Manner(scores=(*_PHYSICAL, "int")),
    "shapechange": Manner(gains="all but spells", keeps="spell-like"),
    "elemental": Manner(takes_type=False, gains="all", gains_feats=True),
    "alternate": Manner(takes_type=False, keeps="qualities", heals=False),
}


class Form(Struct, frozen=True):
    effect: Effect
    entry: Lasting
    manner: Manner
    kind: Race
    melds: bool  # it cannot wear or hold gear

    @property
    def name(self) -> str:
        return f"{self.kind.name} form"


def manner_name(entry: Lasting) -> str:
    """Empty for an entry that gives no form. A manner that Muster does not know works as polymorph does."""
    name = next((tag.removeprefix("form:") for tag in entry.tags if tag.startswith("form:")), None)
    return "" if name is None else name if name in MANNERS else "polymorph"


def form_of(effects: Iterable[Effect], library: Library) -> Form | None:
    """The form of the last effect that gives one."""
    for effect in reversed([effect for effect in effects if effect.choice]):
        entry = library.lasting(effect.entry)
        if (name := manner_name(entry)) and (effect.choice in library.creatures or effect.choice in library.races):
            kind = library.race(effect.choice)
            return Form(effect, entry, MANNERS[name], kind, melds=not has_hands(kind, library))
    return None


def typical_score(kind: Race, ability: Ability) -> int:
    """The scores printed for a warrior are that warrior's, and not its people's."""
    own = kind.abilities if isinstance(kind, Monster) and not kind.levels else {}
    return own.get(ability, 10) + kind.adjustments.get(ability, 0)


def in_form(shape: Shape, form: Form, library: Library) -> Shape:
    """Its body then gives what the form gives. What its own gave is for `sources` to list as lost."""
    own, kind, manner = shape.body, form.kind, form.manner
    # One that keeps its type gains no ability that it lacks: a vampire as a wolf still has no Con.
    taken = (ability for ability in manner.scores if manner.takes_type or ability not in own.lacks)
    scores = {ability: typical_score(kind, ability) for ability in taken}
    shape = shape.with_hide(kind.natural_armor).layered(form.name, scores, kind.natural_armor)
    whole = manner.gains.startswith("all")
    # The limits on speed are alter self's; the greater spells give all that the form can do.
    flying, other = (None, None) if manner.scores else (_MOST_FLYING, _MOST_SPEED)
    given = kind if whole else _physical(kind)
    features = (feature if _is_gained(feature, manner) else _physical_feature(feature) for feature in kind.features)
    body = replace(
        shape.body,
        size=kind.size,
        type=kind.type if manner.takes_type else own.type,
        subtypes=kind.subtypes if manner.takes_type else own.subtypes,
        lacks=(*(a for a in own.lacks if a not in scores), *(a for a in kind.lacks if a in scores)),
        speed=min(kind.speed, other or kind.speed),
        speeds={mode: min(feet, (flying if mode == "fly" else other) or feet) for mode, feet in kind.speeds.items()},
        maneuverability=kind.maneuverability,
        tall=kind.tall,
        quadruped=kind.quadruped,
        hands=not form.melds,
        reach=kind.reach,
        attacks=tuple(replace(w, plus="") if manner.gains == "nothing" else w for w in kind.attacks),
        modifiers=(*given.modifiers, _DISGUISE),
        tags=given.tags,
        dice=given.dice,
        pools=given.pools,
        special_attacks=given.special_attacks,
        grants=(*kind.grants, *(kind.feats if manner.gains_feats and isinstance(kind, Monster) else ())),
        features=tuple(filter(None, features)),
    )
    return replace(shape, body=body)


def _is_gained(feature: Feature, manner: Manner) -> bool:
    if manner.gains == "attacks":
        return feature.category == "attack" and not is_magical(feature)
    return manner.gains == "all" or (manner.gains == "all but spells" and "spell-like" not in feature.tags)


def _physical(given: Benefits) -> Benefits:
    """SRD, "Alter Self": racial skill bonuses and racial bonus feats come with the body."""
    return Benefits(
        modifiers=tuple(m for m in given.modifiers if m.target.startswith("skill.") and m.type is BonusType.RACIAL),
        tags=tuple(tag for tag in given.tags if tag.startswith("dex-for:")),
        grants=given.grants,
    )


def _physical_feature(feature: Feature) -> Feature | None:
    part = _physical(feature)
    if part == Benefits() or is_magical(feature):
        return None
    whole = (part.modifiers, part.tags) == (feature.modifiers, feature.tags)
    summary = feature.summary if whole else ""
    return Feature(
        name=feature.name,
        summary=summary,
        when=feature.when,
        modifiers=part.modifiers,
        tags=part.tags,
        grants=part.grants,
    )


def is_kept(own: Benefits, form: Form) -> bool:
    """Whether a trait of its own race or templates lasts in the form."""
    mental = learned(own)
    if (
        isinstance(own, Feature)
        and mental != Benefits()
        and (mental.modifiers, mental.tags) == (own.modifiers, own.tags)
    ):
        return True
    if form.manner.keeps == "qualities":
        return is_magical(own) or getattr(own, "category", "") != "attack"
    return is_magical(own) and not (form.manner.keeps == "spell-like" and is_supernatural(own))


def learned(own: Benefits) -> Benefits:
    """The part of a trait that is of the mind, which no form takes away."""
    return Benefits(
        modifiers=tuple(given for given in own.modifiers if given.target in ("feats", "skill_points")),
        tags=tuple(tag for tag in own.tags if tag.startswith(("proficient:", "martial:", "class-skill:"))),
    )
