"""What the two rules that turn a roll around have in common."""

from collections.abc import Callable

from models.creature.sheet import Sheet
from models.encounter.checks import EVEN_SCORE
from models.houserules.rule import SettingSpec
from models.stats.breakdown import ABSENT, Breakdown
from models.stats.modifier import BonusType

WHO_ROLLS = "who rolls a saving throw"
BASE = SettingSpec(
    "base", f"A score is the bonus plus this ({EVEN_SCORE} is even; 10 as published)", EVEN_SCORE, most=20
)

Stat = Callable[[Sheet], Breakdown]


def save_scores(keys: tuple[str, ...], noun: str, base: int, has: Callable[[Sheet], bool]) -> dict[str, Stat]:
    def score(key: str) -> Stat:
        return lambda sheet: sheet.stat(key).plus("Base", base, BonusType.BASE) if has(sheet) else ABSENT

    return {f"special.{key.partition('.')[2]}_{noun}": score(key) for key in keys}


def spell_roll(sheet: Sheet) -> Breakdown:
    """The best of its DCs for a spell of no level, less 10. The spell's level is added at the table."""
    firsts = (next((key for key in caster.keys if key.startswith("spell_dc.")), "") for caster in sheet.casters)
    rolls = [
        sheet.stat(key).plus("Rolled, not fixed", -10).plus("Without the spell's level", -int(key.rpartition(".")[2]))
        for key in firsts
        if key
    ]
    return max(rolls, key=lambda roll: roll.total, default=ABSENT)
