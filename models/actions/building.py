"""Building a character: scores, levels, ranks, feats and class choices. What breaks a rule is stored all the same."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from models.actions.creatures import add_creature, change_race, edit_creature, unused_name
from models.actions.experience import note_level
from models.advancement.build import Build
from models.advancement.choices import advances, dormant
from models.advancement.scores import arranged, roll_scores
from models.advancement.style import style_of
from models.campaign.table import Table
from models.content.casing import lowered
from models.content.characters import Skill
from models.core import limits
from models.core.change import Change
from models.core.dice import Dice
from models.core.errors import MusterError
from models.core.words import ordinal
from models.creature.creature import Creature, GrantedRanks, Swap, TakenFeat
from models.creature.progression import hit_dice
from models.creature.skill_list import with_ranks
from models.creature.sources import feat_name
from models.stats.abilities import ABILITIES, Ability


def start_character(table: Table, name: str = "") -> Change:
    """A character with no class yet, of a race that changes no score. It is the change's first record."""
    races = table.library.races.offered or table.library.races.by_id.values()
    race = min(races, key=lambda race: (len(race.adjustments), len(race.features)))
    return add_creature(
        table, Creature(id=table.new_id(), name=unused_name(table, name or "New character"), race=race.id)
    )


def choose_race(table: Table, creature_id: str, race_id: str) -> Change:
    """Each class level keeps its hit point roll, however many racial Hit Dice come before it."""
    before = table.sheet(creature_id)
    change = change_race(table, creature_id, race_id)
    table = table.after(change)
    own = before.creature.rolls[before.own_shape.body.hit_dice :]
    rolls = (0,) * table.sheet(creature_id).own_shape.body.hit_dice + own if own else ()
    return change.then(_edit_and_prune(table, creature_id, "race", rolls=rolls))


def set_scores(table: Table, creature_id: str, scores: Mapping[Ability, int]) -> Change:
    abilities = dict.fromkeys(ABILITIES, 10) | table.creature(creature_id).abilities | dict(scores)
    return edit_creature(table, creature_id, "ability scores", abilities=abilities)


def arrange_scores(table: Table, creature_id: str, scores: Sequence[int]) -> Change:
    """Six scores, each where it does the character's class the most good."""
    return set_scores(table, creature_id, arranged(scores, style_of(table.sheet(creature_id)).abilities))


def roll_abilities(table: Table, creature_id: str) -> Change:
    scores = roll_scores(table.dice)
    text = f"{table.creature(creature_id).name} rolls ability scores: {', '.join(map(str, scores))}."
    return replace(arrange_scores(table, creature_id, scores), log=table.log(text))


def set_increase(table: Table, creature_id: str, index: int, ability: Ability | None) -> Change:
    increases = _with(table.creature(creature_id).increases, index, ability)
    return edit_creature(table, creature_id, "ability increase", increases=increases)


def insert_levels(table: Table, creature_id: str, class_id: str, index: int | None = None, count: int = 1) -> Change:
    """At a place among its class levels, or after the last."""
    levels = table.creature(creature_id).levels
    what = f"add {lowered(table.library.classes[class_id].name, table.library)} level"
    index = len(levels) if index is None else index
    change = _spliced(table, creature_id, what + "s" * (count > 1), slice(index, index), [class_id] * count)
    gained = change and table.sheet(creature_id).level  # a first level is a making, not a gain
    return change.then(note_level(table.after(change), creature_id, class_id)) if gained else change


def change_level(table: Table, creature_id: str, index: int, class_id: str) -> Change:
    if table.creature(creature_id).levels[index] == class_id:
        return Change("")
    return _spliced(table, creature_id, "change a level", slice(index, index + 1), [class_id])


def remove_level(table: Table, creature_id: str, index: int) -> Change:
    return _spliced(table, creature_id, "remove a level", slice(index, index + 1), [])


def set_roll(table: Table, creature_id: str, die: int, roll: int) -> Change:
    """For one of its Hit Dice, counted from 0. A roll of 0 goes back to the average."""
    sheet = table.sheet(creature_id)
    sides, rolls = hit_dice(sheet)[die].hit_die, [*sheet.creature.rolls, *[0] * (die + 1)]
    if not 0 <= roll <= sides:
        raise MusterError(f"a d{sides} cannot roll {roll}")
    rolls[die] = roll
    return edit_creature(table, creature_id, "hit points", rolls=_without_trailing_zeros(rolls))


def roll_hit_die(table: Table, creature_id: str, die: int) -> Change:
    sheet = table.sheet(creature_id)
    roll = Dice(1, hit_dice(sheet)[die].hit_die).roll(table.dice)
    text = f"{sheet.creature.name} rolls {roll.total} on a d{roll.dice.sides} for {ordinal(die + 1)} level."
    return replace(set_roll(table, creature_id, die, roll.total), log=table.log(text))


def set_choice(table: Table, creature_id: str, key: str, index: int, option_id: str | None) -> Change:
    choices = table.creature(creature_id).choices
    return _edit_and_prune(
        table, creature_id, key, choices=choices | {key: _with(choices.get(key, ()), index, option_id)}
    )


def set_advanced_class(table: Table, creature_id: str, key: str, picks: Sequence[str]) -> Change:
    """Whose spellcasting each level of a prestige class adds to."""
    return _edit_and_prune(table, creature_id, key, choices=table.creature(creature_id).choices | {key: tuple(picks)})


def swap_feature(table: Table, creature_id: str, class_id: str, feature: str, option_id: str | None) -> Change:
    """With no option, the class has its own feature back."""
    kept = (s for s in table.creature(creature_id).swaps if (s.character_class, s.feature) != (class_id, feature))
    swaps = (*kept, *([Swap(class_id, feature, option_id)] if option_id else []))
    return _edit_and_prune(table, creature_id, f"{'swap' if option_id else 'restore'} {feature.lower()}", swaps=swaps)


def set_ranks(table: Table, creature_id: str, skill_id: str, halves: int) -> Change:
    name = table.library.skills[skill_id].name
    if not 0 <= halves <= limits.NUMBER:
        raise MusterError(f"{name} cannot have {halves / 2:g} ranks")
    sheet = table.sheet(creature_id)
    if halves and not sheet.rulebook.rules.skill_list.offers(table.library.skills[skill_id]):
        raise MusterError(f"{name} is not on this campaign's list of skills")
    if sheet.shape.remade:
        raise MusterError(f"{sheet.creature.name} has lost what it learned, and learns no more")
    new = with_ranks(sheet, sheet.half_ranks | {skill_id: halves})
    return edit_creature(table, creature_id, f"{name} ranks", half_ranks=new.half_ranks, listed_ranks=new.listed_ranks)


def grant_ranks(table: Table, creature_id: str, skill_id: str, ranks: int, reason: str) -> Change:
    """In place of any that were granted in this skill before; 0 takes them back."""
    if ranks and not reason.strip():
        raise MusterError("granted ranks need a reason")
    parts = table.rulebook.rules.skill_list.parts(table.library.skills[skill_id])
    kept = (grant for grant in table.creature(creature_id).granted_ranks if grant.skill not in parts)
    grants = (*kept, *([GrantedRanks(skill_id, ranks, reason.strip())] if ranks else []))
    return edit_creature(table, creature_id, f"grant {table.library.skills[skill_id].name}", granted_ranks=grants)


def specialty_of(family: Skill, specialty: str) -> Skill:
    """Such as Craft (glassblowing), not yet saved."""
    name = f"{family.name} ({' '.join(specialty.split())})"
    return Skill(name=name, ability=family.ability, trained_only=family.trained_only, family=family.id)


def take_feat(table: Table, creature_id: str, feat: TakenFeat, replacing: int | None = None) -> Change:
    feats = table.creature(creature_id).feats
    name = feat_name(table.library.feats[feat.id], feat.choice, table.library)
    feats = _with(feats, len(feats) if replacing is None else replacing, feat)
    return edit_creature(table, creature_id, f"{'grant' if feat.reason else 'take'} {name}", feats=feats)


def drop_feat(table: Table, creature_id: str, index: int) -> Change:
    feats = table.creature(creature_id).feats
    what = f"remove {table.library.feats[feats[index].id].name}"
    return edit_creature(table, creature_id, what, feats=_with(feats, index, None))


def _spliced(table: Table, creature_id: str, what: str, place: slice, classes: list[str]) -> Change:
    """Levels put in the place of others. Every other level keeps its roll."""
    sheet = table.sheet(creature_id)
    racial, levels = sheet.own_shape.body.hit_dice, list(sheet.creature.levels)
    rolls = [*sheet.creature.rolls, *[0] * (racial + len(levels))][: racial + len(levels)]
    levels[place] = classes
    rolls[racial + place.start : racial + place.stop] = [0] * len(classes)
    creature = replace(sheet.creature, levels=tuple(levels))
    if racial and not sheet.but(creature).own_shape.body.hit_dice:
        # SRD, "Monsters as Races": the Hit Die that a class replaces takes its skills and feats with it.
        granted = tuple(feat for feat in creature.feats if feat.reason)
        later = _without_trailing_zeros(rolls[racial:])
        unlearned = {"feats": granted, "half_ranks": {}, "listed_ranks": {}}
        return _edit_and_prune(table, creature_id, what, levels=creature.levels, rolls=later, **unlearned)
    return _edit_and_prune(table, creature_id, what, levels=creature.levels, rolls=_without_trailing_zeros(rolls))


def _edit_and_prune(table: Table, creature_id: str, what: str, **fields: Any) -> Change:
    """An edit that takes with it the increases, choices and swaps that no longer have a place."""
    change = edit_creature(table, creature_id, what, **fields)
    if not change:
        return change
    build = Build(table.after(change).sheet(creature_id))
    creature, history = build.sheet.creature, build.history
    room = {choice.key: len(choice.levels) for choice in build.choices}
    room |= {advance.key: len(advance.levels) for advance in advances(history)}
    for offer in history.sheet.shape.offers:  # a subculture goes with its culture
        if any(
            table.library.options[pick].group not in (offer.group, offer.key, "")
            for pick in creature.choices.get(offer.key, ())
        ):
            room[offer.key] = 0
    room |= {key: len(picks) for key, picks in dormant(history).items()}
    fields["choices"] = {key: kept for key, picks in creature.choices.items() if (kept := picks[: room.get(key, 0)])}
    if fields["choices"] != creature.choices:  # and what a dropped pick offered goes with that
        return _edit_and_prune(table, creature_id, what, **fields)
    fields["increases"] = creature.increases[: len(history.increase_levels)]
    fields["swaps"] = tuple(swap for swap in creature.swaps if swap.character_class in creature.levels)
    return edit_creature(table, creature_id, what, **fields)


def _with(things: tuple[Any, ...], index: int, thing: object | None) -> tuple[Any, ...]:
    """With another thing at a place, or with None nothing there."""
    return (*things[:index], *([] if thing is None else [thing]), *things[index + 1 :])


def _without_trailing_zeros(rolls: list[int]) -> tuple[int, ...]:
    return tuple(rolls[: max((place for place, roll in enumerate(rolls, 1) if roll), default=0)])
