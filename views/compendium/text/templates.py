"""What a template does to a creature, in words."""

from collections.abc import Iterator, Mapping

from models.content.creatures import Bond, Template
from models.content.library import Library
from models.core.words import capitalized, counted, listed
from models.stats.abilities import ABILITIES, Ability
from models.stats.size import Size
from views.compendium.text.formulas import formula_text, value_at
from views.compendium.text.markup import Fact, joined, link_on, run

_SIGNED = "{:+}".format


def template_facts(entry: Template, library: Library) -> Iterator[Fact]:
    yield "Most Hit Dice", str(entry.most_hit_dice or "")
    only = f", if {listed(entry.only_types, 'or').replace('-', ' ')}" if entry.only_types else ""
    yield "Type", run(link_on(library.types, entry.type), only) if entry.type else ""
    yield "Subtypes", ", ".join(entry.subtypes)
    larger = "larger" if entry.size_steps > 0 else "smaller"
    yield "Size", f"{counted(abs(entry.size_steps), 'step')} {larger}" if entry.size_steps else ""
    throng = (f"{one.title()} becomes {whole.title()}" for one, whole in zip(Size, entry.throng_sizes, strict=False))
    yield "Size of the throng", ", ".join(throng)
    yield "Alignment", capitalized(entry.alignment)
    dice = (
        f"all become d{entry.hit_die}" if entry.hit_die else "",
        f"{counted(entry.die_steps, 'size')} larger" if entry.die_steps else "",
        f"×{entry.hit_dice_factor}" if entry.hit_dice_factor > 1 else "",
        formula_text(entry.bonus_hit_dice, _SIGNED) if entry.bonus_hit_dice else "",
    )
    yield "Hit Dice", capitalized("; ".join(filter(None, dice)))
    yield "Attack and saves", "Those of the new type" if entry.recalculates else ""
    yield "Skill points", f"{entry.skill_points} + Int modifier" if entry.skill_points else ""
    yield "Abilities", _scores(entry.adjustments, signed=True)
    yield "Scores become", _scores(entry.scores)
    yield "Scores at least", _scores(entry.least_scores)
    yield "Has no", listed((ABILITIES[ability] for ability in entry.lacks), "or")
    yield "Loses", capitalized(listed(entry.loses))
    yield "Natural armor", "" if entry.natural_armor == "natural_armor" else _by_size(entry.natural_armor)
    speeds = (f"{mode}: {formula_text(feet)}" for mode, feet in entry.speeds.items())
    yield "Speeds", joined((*speeds, entry.maneuverability), "; ")
    medium = Size.MEDIUM.rank
    weapons = (f"{w.name} {w.by_size[medium] + ' if Medium' if w.by_size else w.damage}" for w in entry.weapons)
    yield "Natural weapons", joined(weapons)
    by_dice = ", ".join(f"{rating} from {least} HD" for least, rating in entry.challenge_by_hit_dice.items())
    added = formula_text(entry.challenge, _SIGNED) if entry.challenge else ""
    least = f"at least {entry.least_challenge}" if entry.least_challenge else ""
    yield "Challenge rating", joined((by_dice, added, least), "; ")
    yield "Level adjustment", f"{entry.level_adjustment:+}" if entry.playable and entry.level_adjustment else ""
    if entry.bond:
        yield from _bond(entry.bond, library)


def _scores(scores: Mapping[Ability, int | str], signed: bool = False) -> str:
    said = (f"{name.title()} {formula_text(value, _SIGNED if signed else str)}" for name, value in scores.items())
    return "; ".join(said)


def _by_size(formula: int | str) -> str:
    values = [(size, value_at(formula, {"size": size.steps})) for size in Size]
    if len({value for _, value in values}) == 1:
        return capitalized(formula_text(formula, _SIGNED))
    return ", ".join(f"{size.title()} {value:+}" for size, value in values)


def _bond(bond: Bond, library: Library) -> Iterator[Fact]:
    yield "Master's level", capitalized(formula_text(bond.level))
    yield "From its master", capitalized(listed(bond.shares))
    for level in sorted({kind.level for kind in bond.kinds}):
        kinds = (link_on(library.creatures, kind.creature) for kind in bond.kinds if kind.level == level)
        yield f"From level {level}", joined(kinds)
