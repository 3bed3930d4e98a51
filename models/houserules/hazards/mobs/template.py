"""The template that makes one creature a dozen."""

from msgspec.structs import replace

from models.content.creatures import SizedWeapon, Template
from models.content.entry import DamageRoll, Feature, Result, SpecialAttack
from models.core.dice import Dice
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.houserules.hazards.crowds.crowd import MOB
from models.stats.modifier import BonusType, Modifier
from models.stats.size import Size, resized

_STRENGTH = 4
_TRAMPLE = "Mob trample"
_TRAMPLING = (
    "A full-round action runs over smaller foes for {damage}. Each takes an attack of opportunity at -4 or tries "
    "{save} for half."
)
_OWN_ROUTINE = 9  # the slam is in no full attack that the creature has already
# Four times the squares is twice the width. Tiny creatures fill one square, and nothing is larger than Colossal.
_SIZES = (Size.DIMINUTIVE, Size.TINY, Size.MEDIUM, Size.LARGE, Size.LARGE, Size.GARGANTUAN, *[Size.COLOSSAL] * 3)


def mob_template(members: int, damage: Dice, least_challenge: int) -> Template:
    """`damage` is the crowd damage of Medium members."""
    slam = SizedWeapon(
        name="Mob slam",
        by_size=tuple(str(resized(damage, size.steps)) for size in Size),
        strength=2,
        plus="improved grab",
        routine=_OWN_ROUTINE,
        by_one=True,
    )
    return Template(
        name="Mob",
        summary=f"About {members} creatures of one kind that fight as one. A larger throng is several mobs.",
        acquired=True,
        throng_sizes=_SIZES,
        members=members,
        adjustments={"str": _STRENGTH},
        weapons=(slam,),
        challenge=1,
        least_challenge=least_challenge,
        tags=(MOB,),
        features=(_trample(damage), *_FEATURES),
    )


def _trample(damage: Dice) -> Feature:
    bonus = "max(str_mod, str_mod * 3 // 2)"  # a penalty is not multiplied
    roll = DamageRoll(dice=str(damage), sized=True, bonus=bonus, type="bludgeoning")
    failed = Result(damage=(roll,), note="One who takes an attack of opportunity has no save.")
    dc = f"10 + level // 2 + str_mod - {_STRENGTH // 2} * (str > 0)"
    return Feature(
        name=_TRAMPLE,
        category="attack",
        summary=_TRAMPLING.format(damage="the slam's dice + 1½ Str", save="Reflex"),
        modifiers=(
            Modifier("special.mob_trample_dc", BonusType.BASE, dc, source="10 + half Hit Dice + a member's Str"),
        ),
        special_attacks=(
            SpecialAttack(area=True, save="ref", dc="special.mob_trample_dc", halves=True, failed=failed),
        ),
    )


def with_figures(damage: Dice, sheet: Sheet, sources: list[Source]) -> list[Source]:
    """The trample's summary gives its numbers, as a monster's does. They are a member's, as the mob has none yet."""

    def told(source: Source) -> Source:
        if source.name != _TRAMPLE or not isinstance(source.gives, Feature) or sheet.member.creature == sheet.creature:
            return source
        one = sheet.member
        strength = one.modifier("str") + _STRENGTH // 2 * bool(one.score("str"))
        dice = resized(damage, one.size.steps).plus(max(strength, strength * 3 // 2))
        summary = _TRAMPLING.format(damage=dice, save=f"Reflex DC {10 + one.level // 2 + one.modifier('str')}")
        return replace(source, gives=replace(source.gives, summary=summary))

    return list(map(told, sources)) if sheet.creature.templates else sources


_FEATURES = (
    Feature(
        name="Many hands",
        category="attack",
        summary="A hit with the mob's slam starts a grapple for free, against a foe smaller than the whole mob.",
        tags=("improved-grab:mob-slam",),
    ),
    Feature(
        name="Half damage",
        category="defense",
        summary="From all but area effects.",
        tags=("half-damage:aimed",),
    ),
    Feature(
        name="Mob immunities",
        category="defense",
        summary="No flanking, criticals, trips or grapples. Ignores what is aimed at a number of creatures, unless it "
        "deals damage or affects the mind; putting one member out deals it 1d6.",
        tags=tuple(f"immune:{to}" for to in ("flanking", "critical hits", "tripping", "grappling", "massive damage")),
    ),
    Feature(
        name="Cohesion",
        category="defense",
        summary="Never staggered or dying. At 0 hp it breaks up, and each member saves or falls unconscious.",
        tags=("breaks-up",),
    ),
    Feature(
        name="Heavy crowd",
        summary="Shares its foes' squares, provoking as it enters. It is a heavy crowd to them, and hard to direct.",
    ),
)
