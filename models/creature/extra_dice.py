"""Damage dice beyond a weapon's own, which a critical hit does not multiply."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from msgspec import Struct

from models.content.entry import NaturalWeapon
from models.core.dice import Dice, parse_dice
from models.creature.modifiers import Subject
from models.stats.condition import Clause

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

PLUS_DICE = re.compile(r"(\d{1,2}d\d{1,3})\s*(acid|cold|electricity|fire|sonic|)$")


class Extra(Struct, frozen=True):
    dice: Dice
    label: str

    def __str__(self) -> str:
        return f"{self.dice} {self.label}".strip()


def extra_dice(
    sheet: Sheet, subject: Subject, natural: NaturalWeapon | None = None, multiplier: int = 2
) -> tuple[tuple[Extra, ...], tuple[Extra, ...], list[tuple[Clause, ...]]]:
    """The dice on any hit, those on a critical hit, and the situations that would add more."""
    counts: dict[tuple[bool, str, int], dict[str, Dice]] = {}  # the dice of each source, which counts once
    openings = []
    if natural and (plus := PLUS_DICE.match(natural.plus)):
        dice = parse_dice(plus[1])
        counts[False, plus[2], dice.sides] = {natural.name: dice}
    for source in sheet.modifiers.giving_dice:
        for given in source.gives.dice if not source.on or subject.bears(source) else ():
            verdict = sheet.modifiers.judge(source, given.when, subject, drawn=bool(source.on))
            if verdict:
                times = sheet.modifiers.value(given.times, source) * (multiplier - 1 if given.critical else 1)
                dice = parse_dice(given.dice).times(min(max(0, times), 100))
                label = given.label.replace("{choice}", source.choice)
                owner = f"{source.name} {id(source) if source.origin == 'class' else source.choice}"
                counts.setdefault((given.critical, label, dice.sides), {})[owner] = dice
            elif verdict is not None and not verdict.reason:
                openings.append(verdict.awaits)
    found: dict[bool, list[Extra]] = {False: [], True: []}
    for (critical, label, sides), by_source in counts.items():
        total = Dice(sum(d.count for d in by_source.values()), sides, sum(d.bonus for d in by_source.values()))
        if total.count or total.bonus:
            found[critical].append(Extra(total, label))
    return tuple(found[False]), tuple(found[True]), openings
