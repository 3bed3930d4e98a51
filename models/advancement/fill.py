"""Filling in the rest of a build with legal, sensible choices. No choice that is already made is changed."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from models.advancement.build import Build
from models.advancement.choices import Choice, objection
from models.advancement.fill_feats import FeatChooser
from models.advancement.fill_skills import spend_the_rest
from models.advancement.fill_spells import fill_spells
from models.advancement.finding import Topic
from models.advancement.scores import ELITE_ARRAY, NONELITE_ARRAY, arranged
from models.advancement.style import Style, style_of
from models.content.entry import Prerequisites
from models.creature.alignment import ALIGNMENTS
from models.creature.creature import Creature
from models.creature.prerequisites import unmet
from models.creature.sheet import Sheet
from models.creature.skill_list import with_ranks

_MOST_PASSES = 12  # a choice can open another, and skill points can be matched afresh so as to free one


def filled(sheet: Sheet, topics: Collection[Topic] | None = None) -> Sheet:
    """The sheet with these parts of its build finished, or all. Hit points need nothing: unrolled, they are average."""
    if sheet.shape.remade:
        return sheet
    build = Build(sheet)
    for topic, step, passes in _STEPS:
        for _ in range(passes if topics is None or topic in topics else 0):
            creature = step(build)
            if creature == build.sheet.creature:
                break
            build = Build(build.sheet.updated(creature))
    return build.sheet


def _abilities(build: Build) -> Creature:
    sheet, creature = build.sheet, build.sheet.creature
    if creature.abilities or creature.stock or not sheet.level:
        return creature
    ordinary = creature.role != "pc" and all(sheet.library.classes[c].category == "npc" for c in sheet.class_levels)
    style = style_of(sheet)
    order = list(style.abilities)
    while True:  # Int moves up the order until it is enough for the ranks and the options that its classes ask
        creature = replace(creature, abilities=arranged(NONELITE_ARRAY if ordinary else ELITE_ARRAY, order))
        tried = sheet.but(creature)
        if (place := order.index("int")) <= 1 or (_affords_ranks(tried, style) and _affords_options(tried, style)):
            return creature
        order.insert(place - 1, order.pop(place))


def _affords_ranks(sheet: Sheet, style: Style) -> bool:
    asked = [ranks for name in sheet.class_levels if (ranks := sheet.library.classes[name].requires.ranks)]
    if asked:
        sheet = sheet.but(with_ranks(sheet, spend_the_rest(Build(sheet), style)))
    return not any(unmet(sheet, Prerequisites(ranks=ranks)) for ranks in asked)


def _affords_options(sheet: Sheet, style: Style) -> bool:
    """Of the options that are open by a formula, as a loremaster's secrets are."""
    build = Build(sheet)
    return all(
        len(_picks(build, choice, style)) == len(choice.levels)
        for choice in build.choices
        if choice.left and any(option.requires.formulas for option in sheet.library.options_in(choice.group))
    )


def _alignment(build: Build) -> Creature:
    sheet, creature = build.sheet, build.sheet.creature
    if creature.alignment or creature.stock or not sheet.level:
        return creature
    conditions = {c: text for name in sheet.class_levels for c, text in _conditions(sheet, name).items()}
    asked = Prerequisites(conditions={c: text for c, text in conditions.items() if "has:" not in c})
    records = (replace(creature, alignment=name) for name in (*style_of(sheet).alignments, *ALIGNMENTS))
    return min(records, key=lambda record: len(unmet(build.history.bare(record), asked)))


def _conditions(sheet: Sheet, class_id: str) -> dict[str, str]:
    return sheet.library.classes[class_id].requires.conditions


def _increases(build: Build) -> Creature:
    sheet, creature = build.sheet, build.sheet.creature
    left = len(build.history.increase_levels) - len(creature.increases)
    if left <= 0:
        return creature
    best = [ability for ability in style_of(sheet).abilities if ability not in sheet.body.lacks][:1]
    return replace(creature, increases=(*creature.increases, *best * left))


def _choices(build: Build) -> Creature:
    for choice in build.choices:
        if choice.left:
            creature = build.sheet.creature
            picks = _picks(build, choice, style_of(build.sheet))
            build = Build(build.sheet.but(replace(creature, choices=creature.choices | {choice.key: picks})))
    return build.sheet.creature


def _picks(build: Build, choice: Choice, style: Style) -> tuple[str, ...]:
    options = build.sheet.library.options_in(choice.group)
    raising = (option.id for ability in style.abilities for option in options if f"raises:{ability}" in option.tags)
    rank = {option_id: place for place, option_id in enumerate(dict.fromkeys((choice.usual, *style.options, *raising)))}
    options.sort(key=lambda option: rank.get(option.id, len(rank)))
    for index in range(len(choice.picks), len(choice.levels)):
        found = next((o for o in options if not objection(build.history, choice, index, o)), None)
        if not found:
            break
        choice = replace(choice, picks=(*choice.picks, found.id))
    return choice.picks


def _skills(build: Build) -> Creature:
    sheet = build.sheet
    if not build.skills.left:
        return sheet.creature
    return with_ranks(sheet, spend_the_rest(build, style_of(sheet)))


def _feats(build: Build) -> Creature:
    return replace(build.sheet.creature, feats=FeatChooser(build, style_of(build.sheet)).feats())


def _spells(build: Build) -> Creature:
    return replace(build.sheet.creature, spells=fill_spells(build.sheet))


_STEPS: tuple[tuple[Topic, Callable[[Build], Creature], int], ...] = (
    ("abilities", _abilities, 1),
    ("levels", _alignment, 1),
    ("increases", _increases, 1),
    ("choices", _choices, _MOST_PASSES),
    ("skills", _skills, _MOST_PASSES),
    ("feats", _feats, 1),
    ("spells", _spells, 1),
)
