"""What a change of rules would do to the creatures at a table."""

from collections.abc import Iterator

from models.core.weight import weight_text
from models.core.words import counted, listed, uncapitalized
from models.creature.labels import features, stat_label, stat_text
from models.creature.sheet import Sheet

_SHORT = {"ac": "AC", "ac.touch": "touch", "ac.flat_footed": "flat-footed"}
_SKILLS_NAMED = 2


def differences(before: Sheet, after: Sheet) -> list[str]:
    """Such as "AC 25 to 22", "load light to encumbered" and "gains Stealth +9"."""
    old, new = _numbers(before), _numbers(after)
    skills = {key for key in (*old, *new) if key.startswith("skill.") and old.get(key) != new.get(key)}
    many = skills if len(skills) > _SKILLS_NAMED else set()
    both = [(_name(before, key), old[key], new[key]) for key in old if key in new and key not in many]
    found = [f"{name} {was} to {now}" for name, was, now in (*both, *_compared(before, after)) if was != now]
    for verb, sheet, own, other, others in (("loses", before, old, after, new), ("gains", after, new, before, old)):
        names = [f"{_name(sheet, key)} {text}" for key, text in own.items() if key not in others and key not in many]
        names += sorted(_powers(sheet) - _powers(other))
        found += [f"{verb} {listed(names)}"] if names else []
    return found + ([f"{counted(len(many), 'skill')} change"] if many else [])


def _numbers(sheet: Sheet) -> dict[str, str]:
    shown = (key for key in sheet.keys if not key.startswith("save.") or key in sheet.saves)
    return {key: stat_text(key, sheet.stat(key)) for key in shown}


def _name(sheet: Sheet, key: str) -> str:
    label = stat_label(sheet, key)
    return _SHORT.get(key) or (label if key.startswith(("skill.", "save.", "ability.")) else uncapitalized(label))


def _powers(sheet: Sheet) -> set[str]:
    feats = {sheet.library.feats[feat_id].name for feat_id, _ in sheet.feats_in_force}
    return feats | {uncapitalized(source.name) for source in features(sheet)}


def _compared(before: Sheet, after: Sheet) -> Iterator[tuple[str, str, str]]:
    for old, new in zip(before.attacks[:1], after.attacks[:1], strict=False):
        yield "attack", old.bonuses_text, new.bonuses_text
        yield "damage", old.damage_text, new.damage_text
        yield "critical", old.critical_text, new.critical_text
    yield "load", before.load.burden.name, after.load.burden.name
    yield "weight", weight_text(before.load.weight), weight_text(after.load.weight)
    yield "alignment", before.shape.alignment or "none", after.shape.alignment or "none"
