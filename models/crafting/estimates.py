"""The abilities that a custom item can have, each priced by the SRD's table of estimates. Money is in copper pieces."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from models.content.library import Library
from models.content.magic import Spell
from models.content.spell_levels import least_casting
from models.core.clock import DAY, MINUTE, duration
from models.core.errors import MusterError
from models.core.money import GP
from models.core.words import ordinal
from models.stats.abilities import ABILITIES
from models.stats.modifier import BonusType, Modifier, Op
from models.stats.targets import key_part

LEAST_RESISTANCE = 13
FULL_CHARGE = 50


class BonusKind(NamedTuple):
    name: str
    gold: int  # times the bonus squared
    target: str  # "{}" stands for what is chosen
    type: BonusType


_OTHER_TYPES = (BonusType.INSIGHT, BonusType.LUCK, BonusType.PROFANE, BonusType.SACRED)
BONUSES = {
    "ability": BonusKind("Ability score", 1000, "ability.{}", BonusType.ENHANCEMENT),
    "armor": BonusKind("Armor", 1000, "ac", BonusType.ARMOR),
    "deflection": BonusKind("AC, deflection", 2000, "ac", BonusType.DEFLECTION),
    "natural": BonusKind("Natural armor", 2000, "ac", BonusType.NATURAL_ENHANCEMENT),
    **{f"ac-{other}": BonusKind(f"AC, {other}", 2500, "ac", other) for other in _OTHER_TYPES},
    "resistance": BonusKind("Saves, resistance", 1000, "save.*", BonusType.RESISTANCE),
    **{f"save-{other}": BonusKind(f"Saves, {other}", 2000, "save.*", other) for other in _OTHER_TYPES},
    "skill": BonusKind("Skill", 100, "skill.{}", BonusType.COMPETENCE),
}


class Activation(NamedTuple):
    name: str
    gold: int  # times spell level times caster level
    uses: int = 0  # before the item is spent; 0 is without end


ACTIVATIONS = {
    "command": Activation("Command word", 1800),
    "use": Activation("Use-activated", 2000),
    "continuous": Activation("Continuous", 2000),
    "charged-command": Activation("50 charges, command word", 900, FULL_CHARGE),
    "charged-use": Activation("50 charges, use-activated", 1000, FULL_CHARGE),
    "trigger": Activation("50 charges, spell trigger", 750, FULL_CHARGE),
    "single": Activation("Single use, use-activated", 50, 1),
    "completion": Activation("Single use, spell completion", 25, 1),
}


class Bonus(Struct, frozen=True):
    kind: str  # one of BONUSES
    value: int
    choice: str = ""  # the ability or the skill

    def modifier(self) -> Modifier:
        kind = BONUSES[self.kind]
        return Modifier(kind.target.format(key_part(self.choice)), kind.type, self.value)


class Resistance(Struct, frozen=True):
    """Spell resistance."""

    value: int

    def modifier(self) -> Modifier:
        return Modifier("spell_resistance", BonusType.UNTYPED, self.value, Op.FLOOR)


class BonusSpell(Struct, frozen=True):
    level: int


class SpellEffect(Struct, frozen=True):
    spell: str
    activation: str = "command"  # one of ACTIVATIONS
    caster_level: int = 0  # 0 is the least
    per_day: int = 0  # 0 is without limit

    @property
    def uses(self) -> int:
        return ACTIVATIONS[self.activation].uses

    @property
    def castings(self) -> int:
        """For how many the components are paid."""
        return self.uses or (FULL_CHARGE if self.per_day else 2 * FULL_CHARGE)


Ability = Bonus | Resistance | BonusSpell | SpellEffect


def estimate(ability: Ability, library: Library) -> tuple[str, Fraction]:
    """Its name and its base price."""
    match ability:
        case Bonus(kind, value, choice):
            if value < 1:
                raise MusterError("a bonus must be +1 or more")
            name = ABILITIES[choice] if choice in ABILITIES else library.skills[choice].name if choice else ""
            return f"{name or BONUSES[kind].name} +{value}", Fraction(value**2 * BONUSES[kind].gold * GP)
        case Resistance(value):
            if value < LEAST_RESISTANCE:
                raise MusterError(f"an item's spell resistance must be {LEAST_RESISTANCE} or more")
            return f"Spell resistance {value}", Fraction((value - LEAST_RESISTANCE + 1) * 10_000 * GP)
        case BonusSpell(level):
            if not 1 <= level <= 9:
                raise MusterError("a bonus spell must be of 1st to 9th level")
            return f"A bonus {ordinal(level)}-level spell", Fraction(level**2 * 1000 * GP)
        case SpellEffect():
            return _of_spell(ability, library)


def _of_spell(effect: SpellEffect, library: Library) -> tuple[str, Fraction]:
    spell, activation = library.spells[effect.spell], ACTIVATIONS[effect.activation]
    level, least = least_casting(spell, library)
    if 0 < effect.caster_level < least:
        raise MusterError(f"{spell.name.lower()} needs caster level {least} or more")
    if effect.per_day and (activation.uses or effect.activation == "continuous"):
        raise MusterError("only a command word or a use without charges can be limited by the day")
    price = activation.gold * GP * (Fraction(level) or Fraction(1, 2)) * (effect.caster_level or least)
    if effect.activation == "continuous":
        price *= _duration_factor(spell)
    how = activation.name.lower() + (f", {effect.per_day} a day" if effect.per_day else "")
    return f"{spell.name} ({how})", price * (Fraction(effect.per_day, 5) or 1)


def _duration_factor(spell: Spell) -> Fraction:
    rounds = duration(spell.duration, 1)
    if rounds is None:
        if spell.duration.lower().startswith("instant"):
            raise MusterError(f"{spell.name.lower()} is instantaneous, and cannot be continuous")
        return Fraction(1, 2) if spell.duration.lower().startswith("permanent") else Fraction(4 if spell.rounds else 1)
    steps = ((MINUTE, Fraction(4)), (10 * MINUTE, Fraction(2)), (60 * MINUTE, Fraction(3, 2)), (DAY, Fraction(1)))
    return next((factor for below, factor in steps if rounds < below), Fraction(1, 2))
