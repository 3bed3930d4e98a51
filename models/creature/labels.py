"""How a sheet's numbers are named and written, wherever they are shown."""

from models.content.casing import lowered
from models.content.creatures import Monster
from models.content.entry import Feature
from models.core.words import capitalized
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.gear.load import Burden
from models.stats.breakdown import Breakdown
from models.stats.targets import target_label

_SIGNED = ("save", "initiative", "bab", "grapple", "skill", "check")
_UNITS = {"speed": " ft", "reach": " ft", "spell_failure": "%", "miss_chance": "%"}


def stat_label(sheet: Sheet, key: str) -> str:
    family, _, rest = key.partition(".")
    if family == "skill" and rest != "*":
        return sheet.rulebook.rules.skill_list.shown_as(sheet.library.skills[rest.replace("_", "-")])
    pool = next((pool for pool in sheet.pools if pool.key == key), None) if family == "pool" else None
    return pool.name if pool else target_label(key).replace(" dc", " DC")


def stat_text(key: str, breakdown: Breakdown) -> str:
    """The total as it is written: "+4", "30 ft", or a dash for a number that the creature lacks."""
    family = key.partition(".")[0]
    if breakdown.absent:
        return "—"
    signed = family in _SIGNED or key.endswith(("_roll", "_check", "_empathy", "_knowledge"))
    return f"{breakdown.total:+}" if signed else f"{breakdown.total}{_UNITS.get(family, '')}"


def description(sheet: Sheet) -> str:
    """Such as "Halfling fighter 4 / ranger 2", or "Large giant, 4 HD"."""
    library, body = sheet.library, sheet.body
    classes = " / ".join(f"{lowered(library.classes[c].name, library)} {n}" for c, n in sheet.class_levels.items())
    templates = [lowered(library.templates[name].name, library) for name in sheet.creature.templates]
    if not (isinstance(body, Monster) and sheet.creature.stock):
        return capitalized(" ".join(filter(None, (*templates, lowered(body.name, library), classes))))
    kind = f"{sheet.whole_size.title()} {lowered(library.types[body.type].name, library)}"
    kind += f" ({', '.join(templates)})" if templates else ""
    return ", ".join(filter(None, (kind, f"{body.hit_dice} HD" if body.hit_dice else "", classes)))


def features(sheet: Sheet) -> list[Source]:
    """The racial traits, class features and options that the creature has, in the order gained."""
    return [
        source
        for source in sheet.sources
        if source.origin in ("race", "class") and not source.reason  # a racial trait can be lost in another form
        if isinstance(source.gives, Feature) or hasattr(source.gives, "group")
    ]


def feats(sheet: Sheet) -> list[Source]:
    return sorted((source for source in sheet.sources if source.origin == "feat"), key=lambda source: source.name)


def summary(source: Source) -> str:
    return str(getattr(source.gives, "summary", ""))


def load_costs(sheet: Sheet, burden: Burden | None = None) -> str:
    """What a load costs this creature; by default, its present one."""
    return ", ".join((burden or sheet.load.burden).costs(sheet.has("has:steady")))


def defenses(sheet: Sheet) -> list[str]:
    """Damage reduction, resistances and immunities in brief."""
    found = []
    for key in sheet.defenses:
        family, _, rest = key.partition(".")
        total = sheet.stat(key).total
        brief = {
            "dr": f"DR {total}/{'—' if rest == 'none' else rest.replace('_', ' ')}",
            "resist": f"resist {rest} {total}",
            "spell_resistance": f"SR {total}",
        }
        if total:
            found.append(brief.get(family) or f"{target_label(key).lower()} {stat_text(key, sheet.stat(key))}")
    immune = sorted(
        tag.removeprefix("has:immune:").replace("-", " ") for tag in sheet.tags if tag.startswith("has:immune:")
    )
    return found + ([f"immune to {', '.join(immune)}"] if immune else [])
