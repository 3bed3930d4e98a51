"""A magic weapon has one special property, gained at one moment of its making."""

import re
from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.content.items import Property
from models.content.library import Library
from models.core.errors import MusterError
from models.core.names import slug, unknown_name, words
from models.core.words import listed
from models.gear.gear import Gear
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec

_Limits = dict[str, tuple[str, ...]]  # by a property's id, the groups of weapons that take it
_BETTER_THAN = "better-than:"  # a property's tag, which names its lesser relative
_GROUP = "group:"  # a weapon's tag


def read_limits(text: str) -> _Limits:
    """From "vorpal: swords and axes; disruption: maces". A comma joins groups too."""
    limits: _Limits = {}
    for clause in filter(str.strip, text.split(";")):
        name, _, rest = clause.partition(":")
        groups = tuple(" ".join(words(group)) for group in re.split(r",|\b(?:and|or)\b", rest) if words(group))
        if not slug(name) or not groups:
            raise MusterError(f'"{clause.strip()}" needs a property, a colon and groups, as in "vorpal: swords, axes"')
        limits[slug(name)] = limits.get(slug(name), ()) + groups
    return limits


def _check_limits(text: str, library: Library) -> None:
    known = [slug(found.name) for found in library.properties]
    for name in read_limits(text):
        if name not in (*known, *library.properties.by_id):
            raise unknown_name("property", name, known)


def _is_in(gear: Gear, group: str) -> bool:
    """A group is a word that ends the weapon's name, a `group:` tag, or a damage type or trait."""
    kind, weapon = gear.ordinary, gear.weapon
    tagged = (tag.removeprefix(_GROUP) for tag in kind.tags if tag.startswith(_GROUP))
    qualities = (*weapon.types, *weapon.traits, weapon.effort, weapon.delivery) if weapon else ()
    wanted = {slug(group), slug(group).removesuffix("s"), slug(group).removesuffix("es")} - {""}
    if wanted & {*tagged, *qualities}:
        return True
    name = slug(kind.name)
    return name.endswith(tuple(wanted)) and not (name.endswith("crossbow") and "bow" in wanted)


def _is_weapon(gear: Gear) -> bool:
    return gear.armor is None and gear.form != "other"


def _objection(limits: _Limits, gear: Gear) -> str | None:
    if not _is_weapon(gear):
        return None
    if len(gear.properties) > 1:
        return "a magic weapon has one special property at most"
    for found, _ in gear.properties:
        name, groups = found.name.lower(), limits.get(found.id) or limits.get(slug(found.name), ())
        if 0 < gear.enhancement < found.bonus:
            return f"the special property {name} needs an enhancement of +{found.bonus} or more"
        if groups and not any(_is_in(gear, group) for group in groups):
            return f"the special property {name} goes only on {listed(groups)}"
    return None


def _is_better(new: Property, old: Property) -> bool:
    return _BETTER_THAN + old.id in new.tags


def _upgrade_objection(before: Gear, after: Gear) -> str | None:
    """One job may take several steps, so the enhancement need only pass through the property's cost."""
    if not _is_weapon(after):
        return None
    had, has = before.properties[:1], after.properties[:1]
    if had == has or not (had or has) or (had and had[0] in after.properties):
        return None
    if had and not (has and _is_better(has[0][0], had[0][0])):
        return f"the special property {had[0][0].name.lower()} can be traded up to its better relative, never swapped"
    new = has[0][0]
    if not had and before.enhancement > max(1, new.bonus):
        return (
            f"the special property {new.name.lower()} can be added only at an enhancement of +{max(1, new.bonus)}, "
            f"and this weapon is +{before.enhancement} already"
        )
    return None


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    objections = (*ruleset.gear.objections, partial(_objection, read_limits(str(settings["groups"]))))
    return replace(ruleset, gear=replace(ruleset.gear, objections=objections, upgrade_objection=_upgrade_objection))


RULE = HouseRule(
    id="one-property",
    name="One special property",
    topic="Weapons and armor",
    help=(
        "A magic weapon has one special property at most. It can be added only when the enhancement equals the "
        "property's own bonus cost, and the enhancement can rise afterwards: +1, +2, holy +2, holy +3. A property can "
        "be traded up to its better relative, as flaming to flaming burst, and never swapped. The GM may limit a "
        "property to groups of weapons."
    ),
    rulings=(
        "One job may take several steps: a +1 sword can become a +3 holy sword, as it passes through +2.",
        "A property can be traded up at any enhancement that is at least the better one's cost.",
        "Specific magic weapons stay as they are. Each end of a double weapon is a weapon.",
        "A group is the end of a weapon's name (swords, axes, bows), polearms, a damage type, or light, one-handed, "
        "two-handed, melee, thrown or projectile.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec(
            "groups",
            "Properties that only some weapons take",
            "",
            check=_check_limits,
            example="vorpal: swords and axes; disruption: maces",
        ),
    ),
    apply=_apply,
)
