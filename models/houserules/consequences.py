"""What a change of rules would do to the creatures at a table."""

from collections.abc import Iterator
from functools import partial

from models.actions.steps import in_one_step
from models.campaign.table import Table
from models.core.change import Change
from models.core.weight import weight_text
from models.core.words import counted, listed, uncapitalized
from models.creature.labels import stat_label, stat_text
from models.creature.sheet import Sheet
from models.houserules.registry import RULES
from models.houserules.rule import HouseRule
from models.houserules.switches import dependents, is_on, missing, rivals, switch_rule

_SHORT = {"ac": "AC", "ac.touch": "touch", "ac.flat_footed": "flat-footed"}
_SKILLS_NAMED = 2


def flip_rule(table: Table, rule: HouseRule) -> Change:
    """Turn the rule off, with any that need it; or on, with any that it needs and in place of any that it excludes."""
    return _turn(table, rule, not is_on(table.campaign, rule))


def _turn(table: Table, rule: HouseRule, on: bool) -> Change:
    if on:
        first = [partial(_turn, rule=RULES[rival], on=False) for rival in rivals(rule)]
        first += [partial(_turn, rule=other, on=True) for other in missing(table.campaign, rule)]
    else:
        first = [partial(_turn, rule=other, on=False) for other in dependents(table.campaign, rule)]
    label = f"Turn {'on' if on else 'off'} {rule.name.lower()}"
    return in_one_step(table, label, (*first, partial(switch_rule, rule=rule, on=on)))


def differences(before: Sheet, after: Sheet) -> list[str]:
    """Such as "AC 25 to 22" and "load light to encumbered"."""
    changed = [(name, old, new) for name, old, new in _compared(before, after) if old != new]
    skills = [key for key in before.keys if key.startswith("skill.") and _text(before, key) != _text(after, key)]
    if len(skills) <= _SKILLS_NAMED:
        changed += [(stat_label(before, key), _text(before, key), _text(after, key)) for key in skills]
    found = [f"{name} {old} to {new}" for name, old, new in changed]
    old_feats, new_feats = ({sheet.library.feats[i].name for i, _ in sheet.feats_in_force} for sheet in (before, after))
    for verb, names in (("loses", old_feats - new_feats), ("gains", new_feats - old_feats)):
        found += [f"{verb} {listed(sorted(names))}"] if names else []
    return found + ([f"{counted(len(skills), 'skill')} change"] if len(skills) > _SKILLS_NAMED else [])


def _compared(before: Sheet, after: Sheet) -> Iterator[tuple[str, str, str]]:
    for key in before.keys:
        if not key.startswith("skill."):
            yield _SHORT.get(key) or uncapitalized(stat_label(before, key)), _text(before, key), _text(after, key)
    for old, new in zip(before.attacks[:1], after.attacks[:1], strict=False):
        yield "attack", old.bonuses_text, new.bonuses_text
        yield "damage", old.damage_text, new.damage_text
        yield "critical", old.critical_text, new.critical_text
    yield "load", before.load.burden.name, after.load.burden.name
    yield "weight", weight_text(before.load.weight), weight_text(after.load.weight)


def _text(sheet: Sheet, key: str) -> str:
    return stat_text(key, sheet.stat(key))
