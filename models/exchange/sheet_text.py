"""Sheets and items as plain text, for a terminal."""

from collections.abc import Iterator

from models.advancement.problems import problems
from models.content.library import Library
from models.core.money import money_text
from models.core.weight import weight_text
from models.crafting.rules import Recipe
from models.creature.labels import description, feats, features, stat_label, stat_text
from models.creature.sheet import Sheet
from models.creature.skills import skill_key, worth_listing
from models.gear.gear import Gear
from models.gear.labels import statistics
from models.gear.price import cost
from models.stats.breakdown import Breakdown, Line
from models.stats.modifier import BonusType

_LABEL_WIDTH = 30
_UNNAMED_TYPES = (BonusType.BASE, BonusType.RANKS, BonusType.ABILITY, BonusType.UNTYPED)


def sheet_text(sheet: Sheet) -> str:
    return "\n".join(_sheet_lines(sheet))


def item_text(gear: Gear, library: Library, count: int = 1, recipe: Recipe | None = None) -> str:
    costs = cost(gear, library)
    lines = [gear.name + (f" ×{count}" if count > 1 else ""), *filter(None, [gear.kind.summary]), ""]
    rows = [
        *statistics(gear),
        ("Weight", weight_text(gear.weight * count)),
        ("Price", money_text(costs.price.total * count)),
    ]
    if len(costs.price.parts) > 1:
        rows += [(f"  {part.source}", money_text(part.value * count)) for part in costs.price.parts]
    if recipe:
        rows.append(("To make", f"{recipe.cost_text}; caster level {recipe.caster_level}"))
    return "\n".join([*lines, *(f"{label:<{_LABEL_WIDTH}} {value}" for label, value in rows)])


def _sheet_lines(sheet: Sheet) -> Iterator[str]:
    yield from (sheet.creature.name, description(sheet), "")
    unlisted = set(map(skill_key, sheet.library.skills)) - set(map(skill_key, worth_listing(sheet)))
    for key in (key for key in sheet.keys if key not in unlisted):
        yield from _explained(stat_label(sheet, key), stat_text(key, sheet.stat(key)), sheet.stat(key))
    yield "\nAttacks"
    for attack in sheet.attacks:
        notes = "".join(f", {note}" for note in attack.notes)
        yield f"{attack.name} {attack.bonuses_text} {attack.kind} ({attack.damage_text}, {attack.critical_text}{notes})"
        yield from _explained("  to hit", f"{attack.to_hit.total:+}", attack.to_hit)
        yield from _explained("  damage", f"{attack.damage_bonus.total:+}", attack.damage_bonus)
    load = sheet.load
    limits = ", ".join(f"{name} to {load.measure.text(most)}" for name, most in load.limits.items())
    yield f"\nLoad: {load.text}, {load.burden.name} ({limits})"
    for title, sources in (("Feats", feats(sheet)), ("Features", features(sheet))):
        if sources:
            yield f"{title}: {', '.join(source.name for source in sources)}"
    if found := problems(sheet):
        yield "\nProblems"
        yield from (f"  {problem}" for problem in found)


def _explained(label: str, total: str, breakdown: Breakdown) -> Iterator[str]:
    indent = " " * (_LABEL_WIDTH + 9)
    yield f"{label:<{_LABEL_WIDTH}} {total:>6}  {', '.join(map(_line_text, breakdown.parts))}".rstrip()
    yield from (f"{indent}not counted: {_line_text(line)}; {line.reason}" for line in breakdown.suppressed)
    yield from (f"{indent}{_line_text(line)} {line.when}" for line in breakdown.conditional)
    yield from (indent + note for note in breakdown.notes)


def _line_text(line: Line) -> str:
    return f"{line.value:+} {line.source}" + ("" if line.type in _UNNAMED_TYPES else f" ({line.type})")
