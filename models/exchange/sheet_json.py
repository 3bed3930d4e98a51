"""Sheets and items as the JSON that other programs rely on. Keys are only ever added."""

from typing import Any

from models.advancement.experience import may_level, next_level_xp
from models.advancement.problems import problems
from models.content.library import Library
from models.core.money import GP
from models.core.weight import POUND
from models.crafting.rules import Recipe
from models.creature.attacks import Attack
from models.creature.labels import description, feats, features
from models.creature.sheet import Sheet
from models.gear.gear import Gear
from models.gear.load import WEIGHT
from models.gear.price import cost
from models.stats.breakdown import Breakdown, Line

Json = dict[str, Any]


def sheet_json(sheet: Sheet) -> Json:
    load = sheet.load
    return {
        "name": sheet.creature.name,
        "description": description(sheet),
        "size": sheet.whole_size,
        "alignment": sheet.shape.alignment,
        "languages": list(sheet.body.languages),
        "level": sheet.level,
        "xp": {"total": sheet.creature.xp, "next_level": next_level_xp(sheet), "may_level": may_level(sheet)},
        "stats": {key: breakdown_json(sheet.stat(key)) for key in sheet.keys},
        "attacks": [_attack_json(attack) for attack in sheet.attacks],
        "load": {
            "weight": _in_units(load.weight, POUND),
            "state": load.burden.name,
            "limits": [load.measure.number(most) for most in load.limits.values()],
            **({} if load.measure is WEIGHT else {"unit": load.measure.unit, load.measure.unit: load.amount}),
        },
        "feats": [source.name for source in feats(sheet)],
        "features": [source.name for source in features(sheet)],
        "problems": problems(sheet),
    }


def breakdown_json(breakdown: Breakdown) -> Json:
    found: Json = {
        "total": breakdown.total,
        "parts": [_line_json(line) for line in breakdown.parts],
        "suppressed": [_line_json(line) | {"reason": line.reason} for line in breakdown.suppressed],
        "conditional": [_line_json(line) | {"when": line.when} for line in breakdown.conditional],
    }
    if breakdown.notes:
        found["notes"] = breakdown.notes
    if breakdown.absent:
        found["absent"] = True
    return found


def item_json(gear: Gear, library: Library, count: int = 1, recipe: Recipe | None = None) -> Json:
    costs = cost(gear, library)
    found: Json = {
        "name": gear.name,
        "count": count,
        "price": _in_units(costs.price.total * count, GP),
        "price_parts": [{"source": p.source, "value": _in_units(p.value * count, GP)} for p in costs.price.parts],
        "weight": _in_units(gear.weight * count, POUND),
    }
    if recipe:
        gold = _in_units(recipe.gold, GP)
        found["craft"] = {"gold": gold, "xp": recipe.xp, "days": recipe.days, "caster_level": recipe.caster_level}
        found["craft"] |= {name: _in_units(worth, GP) for name, worth in recipe.resources.items()}
    return found


def _in_units(amount: int, unit: int) -> int | float:
    return amount / unit if amount % unit else amount // unit


def _line_json(line: Line) -> Json:
    return {"source": line.source, "type": line.type, "value": line.value}


def _attack_json(attack: Attack) -> Json:
    return {
        "weapon": attack.name,
        "kind": attack.kind,
        "grip": attack.wielding.grip,
        "bonuses": attack.bonuses,
        "damage": str(attack.damage or ""),
        "extra": [str(extra) for extra in attack.extra],
        "critical_extra": [str(extra) for extra in attack.critical_extra],
        "threat": attack.threat,
        "multiplier": attack.multiplier,
        "range": attack.range,
        "notes": attack.notes,
        "to_hit": breakdown_json(attack.to_hit),
        "damage_bonus": breakdown_json(attack.damage_bonus),
    }
