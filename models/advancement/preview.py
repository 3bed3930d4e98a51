"""What an option would do to a sheet."""

from models.creature.labels import stat_label, stat_text
from models.creature.sheet import Sheet
from models.creature.spell_access import level_adjective
from models.stats.breakdown import Line

_BRIEF = {
    "ac": "AC", "ac.touch": "touch AC", "ac.flat_footed": "flat-footed AC", "hp": "hp", "bab": "base attack",
    "save.fort": "Fort", "save.ref": "Ref", "save.will": "Will", "initiative": "initiative", "grapple": "grapple",
    "speed": "speed",
}  # fmt: skip
_FOLLOW_OTHERS = ("ac.touch", "ac.flat_footed", "spell_dc")  # would only repeat what the AC or a score says


def brief_label(sheet: Sheet, key: str) -> str:
    family, _, rest = key.partition(".")
    caster, _, level = rest.replace("_", " ").partition(".")
    if family == "slots":
        return f"{level_adjective(int(level))} {caster} slots"
    if family == "caster_level":
        return f"{caster} caster level"
    return rest.title() if family == "ability" else _BRIEF.get(key) or stat_label(sheet, key)


def differences(before: Sheet, after: Sheet, skills: bool = True) -> list[str]:
    """Such as "AC 15 to 16", "Longsword +4 to +5" and "AC +1 against the chosen foe"."""
    changed, sometimes, had = [], [], set(before.keys)
    for key in after.keys:
        if key.startswith("skill.") and not skills:
            continue
        new, label = after.stat(key), brief_label(after, key)
        old = before.stat(key) if key in had else None
        if old is None:
            changed += [f"{label} {stat_text(key, new)}"] * (not key.startswith(_FOLLOW_OTHERS))
        elif (old.total, old.absent) != (new.total, new.absent) and not key.startswith(_FOLLOW_OTHERS):
            changed.append(f"{label} {stat_text(key, old)} to {stat_text(key, new)}")
        if old and key not in _FOLLOW_OTHERS:
            sometimes += _newly_conditional(label, old.conditional, new.conditional)
    return list(dict.fromkeys([*changed, *_of_attacks(before, after), *sometimes]))


def _newly_conditional(label: str, old: tuple[Line, ...], new: tuple[Line, ...]) -> list[str]:
    return [f"{label} {line.value:+} {line.when}" for line in new if line not in old]


def _of_attacks(before: Sheet, after: Sheet) -> list[str]:
    earlier, found = {(attack.name, attack.kind): attack for attack in before.attacks}, []
    for new in after.attacks:
        if not (old := earlier.get((new.name, new.kind))):
            continue
        for what, was, now in (
            ("", old.bonuses_text, new.bonuses_text),
            (" damage", str(old.damage), str(new.damage)),
            (" threat", str(old.threat), str(new.threat)),
        ):
            found += [f"{new.name}{what} {was} to {now}"] * (was != now)
        found += _newly_conditional(new.name, old.to_hit.conditional, new.to_hit.conditional)
        found += _newly_conditional(f"{new.name} damage", old.damage_bonus.conditional, new.damage_bonus.conditional)
    return found
