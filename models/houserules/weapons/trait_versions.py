"""The trait version of any weapon: the published examples, and for the rest the legal build that is most like it."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.content.items import ItemKind, Weapon
from models.core.dice import Dice, parse_dice
from models.houserules.weapons.traits import (
    AMMO,
    BASKET_HILT,
    CRITICAL,
    DISARMING,
    FINESSE,
    HYBRID,
    INCREASED,
    PAIRED,
    RANGED,
    REDUCED,
    RELOAD,
    TRIPPING,
    Build,
    Trait,
    build_of,
    stepped,
)

PRESETS = {
    "knife": Build("light", "simple"),
    "rock": Build("light", "simple", {RANGED: 1, REDUCED: 1}),
    "rapier": Build("one-handed", "martial", {BASKET_HILT: 1, PAIRED: 1, FINESSE: 1}),
    "dagger": Build("light", "martial", {RANGED: 1, HYBRID: 1}),
    "sling": Build("light", "simple", {RANGED: 2, RELOAD: 1, REDUCED: 1}),
    "spiked-chain": Build(
        "two-handed", "exotic", {INCREASED: 1, TRIPPING: 1, DISARMING: 1, BASKET_HILT: 1, FINESSE: 1}
    ),
    "longsword": Build("one-handed", "martial", {INCREASED: 1}),
    "greatsword": Build("two-handed", "martial", {INCREASED: 1}),
}
# Where the nearest build would be a poor likeness. None leaves the weapon as it is.
_EXCEPTIONS = {
    "heavy-crossbow": Build("two-handed", "martial", {INCREASED: 1, RANGED: 2, CRITICAL: 1, AMMO: 1, RELOAD: 2}),
    "whip": Build("one-handed", "exotic", {TRIPPING: 1, DISARMING: 1, FINESSE: 1, REDUCED: 2}),
    "armor-spikes": None,
}
# What classes, feats and magic ask about a weapon, and the rule has no trait for.
_KEPT = ("monk", "bow", "sling", "crossbow", "nonlethal", "improvised-melee", "one-handed-mounted")


def trait_version(kind: ItemKind) -> Weapon | None:
    """None for what the rule leaves alone: a fist, a flask, a shield, or magic with statistics of its own."""
    weapon = kind.weapon
    if not weapon or not weapon.damage or kind.armor or kind.built_on or {"unarmed", "touch"} & set(weapon.traits):
        return None
    build = build_of(weapon) or (PRESETS | _EXCEPTIONS).get(kind.id, _nearest(weapon))
    return build.weapon(replace(weapon, traits=tuple(t for t in weapon.traits if t in _KEPT))) if build else None


def _heft(dice: Dice) -> int:
    """Twice its average."""
    return dice.count * (dice.sides + 1)


def _nearest(weapon: Weapon) -> Build:
    build, heft = Build(weapon.effort, weapon.proficiency), _heft(parse_dice(weapon.damage))
    while build.rank(REDUCED) == build.pays(REDUCED) and _heft(stepped(build.dice, -1)) >= heft:
        build = build.with_rank(REDUCED, build.rank(REDUCED) + 1)
    build = build.with_rank(REDUCED, build.pays(REDUCED))
    if weapon.delivery != "melee":
        reload = 2 if "reload-full" in weapon.traits else int("reload-move" in weapon.traits)
        spends = weapon.delivery == "projectile" or not build.budget
        build = build.with_rank(RANGED, 1).with_rank(RELOAD, reload).with_rank(AMMO, int(spends))
    for wish in _wishes(weapon, build, heft):
        wished = replace(build, ranks=build.ranks | wish)
        build = build if wished.objections() else wished
    return build


def _wishes(weapon: Weapon, build: Build, heft: int) -> Iterator[dict[Trait, int]]:
    """What it would have, the most telling first."""
    melee, light = weapon.delivery == "melee", weapon.effort == "light"
    wishes = (
        (not melee and weapon.range >= 30, {RANGED: 2}),
        (melee and weapon.range > 0, {RANGED: 1, HYBRID: 1}),
        (melee and ("finesse" in weapon.traits or (light and weapon.proficiency != "simple")), {FINESSE: 1}),
        *((_heft(stepped(build.dice, rank - 1)) + 1 < heft, {INCREASED: rank}) for rank in (1, 2)),
        ("trip" in weapon.traits, {TRIPPING: 1}),
        ("disarm" in weapon.traits, {DISARMING: 1}),
        (weapon.threat < 20 or weapon.multiplier > 2, {CRITICAL: 1}),
        (melee and light, {PAIRED: 1}),
    )
    return (wish for wanted, wish in wishes if wanted)
