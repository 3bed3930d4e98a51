"""What an entry gives and what it asks, in words."""

from collections.abc import Iterable, Iterator

from models.content.entry import Benefits, ExtraDice, NaturalWeapon, Pick, Pool, Prerequisites
from models.content.library import Library
from models.content.refill import refill_words
from models.core.errors import MusterError
from models.core.words import counted, listed, ordinal
from models.creature.prerequisites import computed_texts
from models.creature.sources import choice_text
from models.stats.condition import condition_text
from models.stats.modifier import BonusType, Modifier, Op
from models.stats.targets import split_targets, target_label
from views.compendium.text.formulas import Levels, formula_text
from views.compendium.text.markup import Html, joined, link_on, run
from views.compendium.text.strikes import strike_text

CHOICE = "{choice}"
_UNNAMED_TYPES = (BonusType.UNTYPED, BonusType.BASE)
_OPS = {Op.SET: "becomes ", Op.FLOOR: "at least ", Op.CAP: "at most "}
# These overlap and never add, so their `floor` is simply their value.
_OVERLAPPING = ("dr.", "resist.", "spell_resistance", "miss_chance", "special.", "speed.", "fast_healing", "regener")
_UNITS = {"speed": " ft", "reach": " ft", "range": " ft", "miss_chance": "%", "spell_failure": "%"}
_TAG_FAMILIES = {
    "proficient": "Proficient with",
    "martial": "Counts as a martial weapon:",
    "immune": "Immune to",
    "class-skill": "Class skills:",
    "untrained": "Can try untrained:",
    "dex-for": "Can use Dex for",
    "quick-reload": "Reloads faster:",
}
_TAGS = {
    "finesse": "Dex may replace Str on attacks with light, natural and finesse weapons",
    "uncanny-dodge": "Keeps Dex to AC when flat-footed",
    "flat-footed": "Is flat-footed",
    "loses-dex": "Loses its Dex bonus to AC",
    "steady": "Armor and load do not slow it",
    "armored-casting": "Light armor gives this class's spells no failure chance",
}


def benefit_lines(gives: Benefits, library: Library, levels: Levels | None = None) -> Iterator[str]:
    yield from (modifier_text(modifier, library, levels) for modifier in gives.modifiers)
    yield from (_dice_text(dice, levels) for dice in gives.dice)
    yield from (_pool_text(pool, levels) for pool in gives.pools)
    yield from map(_attack_text, gives.attacks)
    yield from filter(None, (strike_text(attack, library) for attack in gives.special_attacks))
    if gives.grants:
        yield run("Bonus feats: " if len(gives.grants) > 1 else "Bonus feat: ", feat_links(gives.grants, library))
    yield from _tag_lines(gives.tags)


def modifier_text(modifier: Modifier, library: Library, levels: Levels | None = None) -> Html:
    """Such as "Armor class +1 dodge, against giants"."""
    targets = split_targets(modifier.target)
    unit = "%" if modifier.op is Op.SCALE else _UNITS.get(targets[0].partition(".")[0], "")
    sign = "+" if modifier.op is Op.ADD and modifier.type is not BonusType.BASE else ""
    value = formula_text(modifier.value, lambda number: f"{number:{sign}}{unit}", levels)
    overlaps = modifier.op is Op.FLOOR and targets[0].startswith(_OVERLAPPING)
    lead = "" if overlaps else "scaled to " if modifier.op is Op.SCALE else _OPS.get(modifier.op, "")
    lead = lead or ("+" if sign and not value.startswith(("+", "-")) and not targets[0].startswith("special.") else "")
    bonus_type = "" if modifier.type in _UNNAMED_TYPES or modifier.op is not Op.ADD else f" ({modifier.type})"
    names = joined(_target_text(target, library) for target in targets)
    return run(names, ": ", lead, value, bonus_type, when_text(modifier.when, ", "))


def when_text(condition: str, lead: str = "") -> str:
    try:
        text = condition_text(condition)
    except MusterError:  # a preview shows what is half typed as it stands
        text = condition
    return lead + chosen(text.replace(f"a weapon that is {CHOICE}", "the chosen weapon")) if text else ""


def chosen(text: str) -> str:
    return text.replace(CHOICE, "the one chosen")


def feat_links(picks: Iterable[Pick], library: Library) -> Html:
    def choice(pick: Pick) -> str:
        return " (the same choice)" if pick.choice == CHOICE else f" ({choice_text(pick.choice, library)})"

    return joined(run(link_on(library.feats, pick.id), choice(pick) if pick.choice else "") for pick in picks)


def prerequisites_text(requires: Prerequisites, library: Library) -> Html:
    spells = (
        f"{ordinal(level)}-level {'' if tradition == 'any' else tradition + ' '}spells"
        for tradition, level in requires.spells.items()
    )
    return joined(
        (
            *(f"{ability.title()} {least}" for ability, least in requires.abilities.items()),
            f"base attack +{requires.bab}" if requires.bab else "",
            f"character level {requires.level}" if requires.level else "",
            f"caster level {requires.caster_level}" if requires.caster_level else "",
            *(run(link_on(library.classes, i), f" level {least}") for i, least in requires.class_levels.items()),
            *(run(link_on(library.skills, i), " ", counted(least, "rank")) for i, least in requires.ranks.items()),
            feat_links(requires.feats, library),
            *spells,
            *map(chosen, requires.conditions.values()),
            *computed_texts(requires, library),
            *requires.other,
        )
    )


def _target_text(target: str, library: Library) -> str:
    family, _, rest = target.partition(".")
    if family == "skill" and rest not in ("*", CHOICE):
        return link_on(library.skills, rest.replace("_", "-"))
    if CHOICE in rest and family in ("skill", "ability", "save", "resist"):
        return "Resistance to the chosen energy" if family == "resist" else f"The chosen {family}"
    return chosen(target_label(target).replace(" dc", " DC").replace("level *", "any level").replace("*", "any class"))


def _dice_text(extra: ExtraDice, levels: Levels | None) -> str:
    times = formula_text(extra.times, levels=levels)
    text = " ".join(filter(None, (f"+{extra.dice}", extra.label, "damage", "on a critical hit" * extra.critical)))
    return text + ("" if times == "1" else f" × {times}") + when_text(extra.when, ", ")


def _pool_text(pool: Pool, levels: Levels | None) -> str:
    regains = formula_text(pool.regains, levels=levels) if pool.regains else ""
    return f"{pool.name}, {refill_words('uses', pool.refill, regains)}: {formula_text(pool.size, levels=levels)}"


def _attack_text(weapon: NaturalWeapon) -> str:
    notes = (
        " plus ".join(filter(None, (weapon.damage, weapon.plus))),
        "secondary" * weapon.secondary,
        "touch" * weapon.touch,
        f"range {weapon.range} ft" if weapon.range else "",
    )
    name = weapon.name + (f" ×{weapon.count}" if weapon.count > 1 else "")
    return f"{name}: {', '.join(filter(None, notes))}" if any(notes) else name


def _tag_lines(tags: tuple[str, ...]) -> Iterator[str]:
    """The tags that the rules read. Any other only marks the entry for another's condition, and says nothing new."""
    for family, lead in _TAG_FAMILIES.items():
        names = [tag.partition(":")[2].replace("-", " ") for tag in tags if tag.startswith(f"{family}:")]
        if names:
            said = (f"{name} weapons" if name in ("simple", "martial") else chosen(name) for name in names)
            yield f"{lead} {listed(said)}"
    yield from (_TAGS[tag] for tag in tags if tag in _TAGS)
