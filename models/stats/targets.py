"""The numbers that a modifier can reach, the variables that its formula can read, and the order of computing both."""

from enum import IntEnum
from functools import lru_cache

from models.core.errors import MusterError
from models.core.names import unknown_name
from models.core.words import capitalized
from models.stats.abilities import ABILITIES, SAVES
from models.stats.condition import parse_condition
from models.stats.formula import parse_formula
from models.stats.modifier import Modifier


class Phase(IntEnum):
    """A number may read only what an earlier phase has settled, so no number can depend on itself."""

    BUILD = 0
    SIZE = 1
    ABILITIES = 2
    FEATS = 3
    LOAD = 4
    SPEED = 5
    REST = 6


MOVEMENT_MODES = ("burrow", "climb", "fly", "swim")
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")

TARGETS = {
    "ac": "Armor class",
    "ac.touch": "Touch AC",
    "ac.flat_footed": "Flat-footed AC",
    "max_dex": "Maximum Dex bonus",
    "hp": "Hit points",
    "initiative": "Initiative",
    "save.*": "All saves",
    **{f"save.{save}": name for save, name in SAVES.items()},
    **{f"save.{ability}": f"{name} save" for ability, name in ABILITIES.items()},
    "ability.*": "All abilities",
    **{f"ability.{ability}": name for ability, name in ABILITIES.items()},
    "check.*": "All ability checks",
    **{f"check.{ability}": f"{name} check" for ability, name in ABILITIES.items()},
    "skill.*": "All skills",
    **{f"skills.{ability}": f"{name}-based skills" for ability, name in ABILITIES.items()},
    "bab": "Base attack",
    "grapple": "Grapple",
    "attack": "Attack rolls",
    "attack.melee": "Melee attack rolls",
    "attack.ranged": "Ranged attack rolls",
    "damage": "Damage",
    "damage.melee": "Melee damage",
    "damage.ranged": "Ranged damage",
    "enhancement": "Enhancement of a weapon or armor",
    "extra_attacks": "Extra attacks",
    "off_hand_attacks": "Off-hand attacks",
    "attacks": "Most attacks in a round",
    "damage_multiplier": "Times that damage is rolled",
    "threat": "Width of the threat range",
    "multiplier": "Critical multiplier",
    "range": "Range increment",
    "damage_steps": "Size steps of the damage dice",
    "unarmed_level": "Level for unarmed damage",
    "size": "Size",
    "reach": "Reach",
    "speed": "Speed",
    "speed.*": "Other speeds",
    **{f"speed.{mode}": f"{mode.title()} speed" for mode in MOVEMENT_MODES},
    "carry_strength": "Strength for carrying",
    "check_penalty": "Check penalty",
    "spell_failure": "Arcane spell failure",
    "spell_resistance": "Spell resistance",
    "miss_chance": "Miss chance",
    "fast_healing": "Fast healing",
    "regeneration": "Regeneration",
    **{f"resist.{energy}": f"Resistance to {energy}" for energy in ENERGIES},
    "caster_level.*": "All caster levels",
    "spell_dc.*": "All spell DCs",
    "feats": "Feats to choose",
    "skill_points": "Skill points",
}
# Targets whose second part content chooses, such as "skill.hide", "dr.cold_iron" or "special.bardic_knowledge".
OPEN_TARGETS = ("skill", "caster_level", "spell_dc", "slots", "dr", "pool", "special")

VARIABLES = {
    **dict.fromkeys(("level", "class_level", "caster_level", "amount", "rolled", "times", "base_speed"), Phase.BUILD),
    "size": Phase.SIZE,
    **dict.fromkeys((*ABILITIES, *(f"{ability}_mod" for ability in ABILITIES), "bab"), Phase.ABILITIES),
    "speed": Phase.SPEED,
}
OPEN_VARIABLES = ("levels", "ranks")
TAG_PHASES = {"has": Phase.LOAD, "load": Phase.LOAD}

_TARGET_PHASES = {
    "size": Phase.SIZE,
    "ability": Phase.ABILITIES,
    "bab": Phase.ABILITIES,
    "carry_strength": Phase.LOAD,
    "speed": Phase.SPEED,
}


@lru_cache(maxsize=4096)
def phase_of(target: str) -> Phase:
    return _TARGET_PHASES.get(target.partition(".")[0], Phase.REST)


def key_part(entry_id: str) -> str:
    """An id as it stands in a target or a variable, where a hyphen would be a minus."""
    return entry_id.replace("-", "_")


@lru_cache(maxsize=4096)
def split_targets(text: str) -> tuple[str, ...]:
    return tuple(target.strip().lower() for target in text.split(","))


@lru_cache(maxsize=4096)
def reaching(key: str) -> tuple[str, ...]:
    """The targets that reach a number: "slots.wizard.3" is reached by "slots.wizard.*" and "slots.*" too."""
    parts = key.split(".")
    return (key, *(".".join([*parts[:length], "*"]) for length in range(1, len(parts))))


def target_label(target: str) -> str:
    if target in TARGETS:
        return TARGETS[target]
    family, _, rest = target.partition(".")
    name = rest.removesuffix(".*").replace("_", " ").replace(".", ", level ")
    pattern = {
        "dr": "Damage reduction/{}",
        "caster_level": "Caster level, {}",
        "spell_dc": "Spell DC, {}",
        "slots": "Spells a day, {}",
    }.get(family, "{}")
    return capitalized(pattern.format("—" if target == "dr.none" else name))


def check_formula(formula: int | str, phase: Phase = Phase.REST) -> None:
    """Refuse a formula that is malformed, or that reads what is unknown or not yet settled in its phase."""
    for name in sorted(parse_formula(str(formula)).variables):
        if "." in name and name.partition(".")[0] in OPEN_VARIABLES:
            continue
        if name not in VARIABLES:
            raise unknown_name("variable", name, VARIABLES)
        if VARIABLES[name] >= phase:
            raise MusterError(f'the formula cannot read "{name}", which is not settled before this number')


def check_modifier(modifier: Modifier) -> None:
    for target in split_targets(modifier.target):
        family, _, rest = target.partition(".")
        if target not in TARGETS and not (rest and family in OPEN_TARGETS):
            raise unknown_name("target", target, TARGETS)
        phase = phase_of(target)
        check_formula(modifier.value, phase)
        for atom in (atom for clause in parse_condition(modifier.when) for atom in clause.atoms):
            if TAG_PHASES.get(atom.kind, Phase.BUILD) >= phase:
                raise MusterError(f'the condition cannot read "{atom.tag}", which is not settled before "{target}"')
