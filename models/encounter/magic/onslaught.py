"""A special attack or a spell with its user's numbers filled in, so that it can be stored and resolved without them."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from models.content.entry import DamageRoll, SpecialAttack
from models.content.library import Library
from models.content.strikes import allows_resistance, harm_by_healing, is_key, strikes_of
from models.core import limits
from models.core.dice import Dice, parse_dice
from models.core.errors import MusterError
from models.core.words import capitalized
from models.creature.abilities import ability_line
from models.creature.metamagic import rounds_of, version_name
from models.creature.modifiers import Subject
from models.creature.powers import is_magical
from models.creature.proficiency import unfamiliar_armor
from models.creature.progression import base_attack_line
from models.creature.repertoire import Version
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.stats.breakdown import Breakdown, Line, resolve
from models.stats.modifier import BonusType
from models.stats.size import resized

S = TypeVar("S", bound=Struct)
_FORMULAS = ("volleys", "most_hit_dice", "most_hit_points", "attack_bonus", "repeats")
_MOST_VOLLEYS = 100


class Onslaught(Struct, frozen=True, omit_defaults=True):
    name: str
    attack: SpecialAttack  # every formula of which is a number by now
    user: str = ""  # a creature
    level: int = 1  # the caster level, or what stands for it in "1 round/level"
    spell: str = ""
    spell_level: int = 0
    choice: str = ""
    lasts: int | None = None  # the spell's duration, where metamagic or an item has changed it
    penetration: int | None = None  # on the caster level check; None if spell resistance does not apply
    feats: tuple[str, ...] = ()  # of metamagic
    metamagic: tuple[str, ...] = ()  # their tags
    counts_as: tuple[str, ...] = ()  # against damage reduction
    others: tuple[SpecialAttack, ...] = ()  # that it scatters
    supernatural: bool = False  # or spell-like

    @property
    def dc(self) -> int:
        return int(self.attack.dc)

    @property
    def volleys(self) -> int:
        return min(max(1, int(self.attack.volleys)), _MOST_VOLLEYS)

    @property
    def is_magic(self) -> bool:
        return bool(self.spell) or self.supernatural

    @property
    def is_aimed(self) -> bool:
        return bool(self.attack.touch) or self.attack.attack_bonus is not None


def boosted(dice: Dice, rolled: int, metamagic: tuple[str, ...]) -> int:
    """SRD, "Maximize Spell": with Empower Spell too, the most and half of a roll. Only dice are variable."""
    if not dice.count:
        return max(0, rolled)
    amount = dice.count * dice.sides + dice.bonus if "maximizes" in metamagic else rolled
    return max(0, amount + (rolled // 2 if "empowers" in metamagic else 0))


def metamagic_tags(version: Version, library: Library) -> tuple[str, ...]:
    return tuple(tag for feat_id in version.metamagic for tag in library.feats[feat_id].tags)


def bound(sheet: Sheet, source: Source, attack: SpecialAttack, usual_dc: int = 0) -> SpecialAttack:
    def value(formula: int | str) -> int:
        return sheet.modifiers.value(formula, source)

    dc = sheet.stat(str(attack.dc)).total if is_key(attack.dc) else value(attack.dc)
    return replace(_filled(attack, value), dc=dc or usual_dc)


def _filled(part: S, value: Callable[[int | str], int]) -> S:
    if isinstance(part, DamageRoll):
        dice = resized(parse_dice(part.dice or "0"), value("size") if part.sized else 0)
        times = min(max(0, value(part.times)), limits.DICE_IN_A_ROLL // max(1, dice.count))
        dice = dice.times(times).plus(value(part.bonus))
        return replace(
            part, dice=str(dice if dice.sides > 1 else dice.count + dice.bonus), times=1, bonus=0, sized=False
        )
    fields: dict[str, Any] = {}
    for name, child in asdict(part).items():
        if name in _FORMULAS and isinstance(child, str):
            fields[name] = value(child) or -name.startswith("most")  # a limit that comes to 0 is no lack of one
        elif isinstance(child, Struct):
            fields[name] = _filled(child, value)
        elif isinstance(child, tuple):
            fields[name] = tuple(_filled(each, value) if isinstance(each, Struct) else each for each in child)
    return replace(part, **fields)


def of_special(sheet: Sheet, source: Source, attack: SpecialAttack) -> Onslaught:
    level = source.variables.get("caster_level") or source.variables.get("class_level") or sheet.level
    return Onslaught(
        capitalized(attack.name or source.name),
        bound(sheet, source, attack),
        sheet.creature.id,
        max(1, level),
        supernatural=is_magical(source.gives),
    )


def of_spell(sheet: Sheet, version: Version, attack: SpecialAttack, level: int, dc: int) -> Onslaught:
    spell, library = sheet.library.spells[version.spell], sheet.library
    source = Source(spell.name, spell, "effect", {"caster_level": level})

    def as_spell(given: SpecialAttack) -> SpecialAttack:
        kinds = dict.fromkeys(filter(None, (*given.descriptors, *spell.descriptors, spell.school.lower())))
        return replace(bound(sheet, source, given, dc), descriptors=tuple(kinds))

    return Onslaught(
        version_name(version, library) + (f" ({attack.name.lower()})" if attack.name else ""),
        as_spell(attack),
        sheet.creature.id,
        level,
        spell.id,
        lasts=rounds_of(sheet, version, level) if version.metamagic else None,
        penetration=level + penetration(sheet) if allows_resistance(spell) else None,
        feats=version.metamagic,
        metamagic=metamagic_tags(version, library),
        others=tuple(as_spell(other) for other in spell.strikes if other is not attack) if attack.scatters else (),
    )


def of_casting(sheet: Sheet, version: Version, strike: int, level: int, dc: int) -> Onslaught:
    """A spell that attacks nobody has an attack that does nothing."""
    spell = sheet.library.spells[version.spell]
    strikes = strikes_of(spell) or (harm_by_healing(spell, spell.healing) if spell.healing else SpecialAttack(),)
    if not 0 <= strike < len(strikes):
        raise MusterError(f"{spell.name} can no longer be cast in that way")
    return of_spell(sheet, version, strikes[strike], level, dc)


def penetration(sheet: Sheet) -> int:
    """What Spell Penetration and its like add to a caster level check."""
    plain = resolve(sheet.lines("caster_level.*"))
    against = resolve(sheet.lines("caster_level.*", subject=Subject(tags=frozenset({"vs:spell resistance"}))))
    return against.total - plain.total


def to_hit(sheet: Sheet, onslaught: Onslaught) -> Breakdown:
    """SRD, "Weapon Finesse" and "Weapon Focus": a touch counts as a light weapon, and a ray can be chosen as one."""
    attack = onslaught.attack
    if attack.attack_bonus is not None:
        return resolve([Line(onslaught.name, BonusType.BASE, int(attack.attack_bonus))])
    melee = attack.touch == "melee"
    nimble = sheet.score("str") is None or (sheet.has("has:finesse") and sheet.modifier("dex") > sheet.modifier("str"))
    subject = Subject(tags=frozenset({f"attack:{attack.touch}", "weapon:touch" if melee else "weapon:ray"}))
    lines = (
        base_attack_line(sheet),
        ability_line(sheet, "str" if melee and not nimble else "dex"),
        Line(f"{sheet.whole_size.title()} size", BonusType.SIZE, sheet.whole_size.modifier),
        *unfamiliar_armor(sheet),
        *sheet.lines("attack", f"attack.{attack.touch}", subject=subject),
    )
    return resolve(list(lines))


def dice_of(roll: DamageRoll) -> Dice:
    """Of a roll that is filled in."""
    return parse_dice(roll.dice or "0")
