"""Choosing a race, a class or an option, with what each would do to the sheet and what it lacks."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from models.actions.building import choose_race
from models.actions.homebrew import with_new_entry
from models.advancement.build import build_of
from models.advancement.preview import differences
from models.campaign.table import Table
from models.content.characters import CharacterClass
from models.content.creatures import Race
from models.content.entry import Entry
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import capitalized, counted, listed
from models.creature.sheet import Sheet
from views.document import Document
from views.widgets.forms import sentence
from views.widgets.picker import Choice, pick

E = TypeVar("E", bound=Entry)
Use = Callable[[Table, str], Change]  # what to do with the id that is chosen
_MOST_DIFFERENCES = 12
_CATEGORIES = ("base", "prestige", "npc")


def preview(document: Document, action: Callable[[Table], Change], skills: bool = True) -> str:
    """What an action would do to the selected creature's numbers, as a sentence."""
    table, creature_id = document.table, document.creature_id
    try:
        found = differences(table.sheet(creature_id), table.after(action(table)).sheet(creature_id), skills)
    except MusterError as error:
        return sentence(str(error))
    more = [f"and {len(found) - _MOST_DIFFERENCES} more"] if len(found) > _MOST_DIFFERENCES else []
    return sentence(", ".join(found[:_MOST_DIFFERENCES] + more)) if found else ""


def needs(lacking: Sequence[str]) -> str:
    return f"needs {listed(lacking)}" if lacking else ""


def described(entry: Entry, closed: str, changes: str) -> str:
    other = getattr(getattr(entry, "requires", None), "other", ())
    asks = f"For the GM to judge: {'; '.join(other)}." if other else ""
    return "\n".join(
        filter(None, (" ".join(filter(None, (closed and sentence(closed), changes))), entry.summary, asks))
    )


def pick_and_use(
    document: Document,
    parent: QWidget,
    title: str,
    choices: Sequence[Choice[E]],
    use: Use,
    custom: Callable[[str], E],
    skills: bool = False,
) -> Change | None:
    """A name that is not listed becomes an entry of the campaign's own, in the same step."""
    closed = {choice.value.id: choice.closed for choice in choices}

    def details(entry: E) -> str:
        return described(entry, closed[entry.id], preview(document, lambda table: use(table, entry.id), skills))

    entry = pick(parent, title, choices, details, custom)
    if entry is None:
        return None
    listed_already = any(entry is choice.value for choice in choices)
    return document.act(use, entry.id) if listed_already else document.act(with_new_entry, entry, use)


def race_note(race: Race) -> str:
    scores = (f"{ability.title()} {by:+}" for ability, by in race.adjustments.items() if by)
    cost = [f"{race.hit_dice} HD"] * bool(race.hit_dice)
    cost += [f"level adjustment {race.level_adjustment:+}"] if race.level_adjustment else []
    return ", ".join((capitalized(race.size), *cost, *scores))


def pick_race(document: Document, parent: QWidget) -> None:
    library, creature_id = document.library, document.creature_id
    races = (*library.races, *(monster for monster in library.creatures if monster.id not in library.races))
    choices = [
        Choice(race.name, race, race_note(race), "has no level adjustment" if race.level_adjustment is None else "")
        for race in races
    ]

    def use(table: Table, race_id: str) -> Change:
        return choose_race(table, creature_id, race_id)

    pick_and_use(document, parent, "Race", choices, use, lambda name: Race(name=name))


def pick_class(document: Document, parent: QWidget, title: str, index: int, use: Use) -> Change | None:
    """For the place `index` among the class levels. The class of the level before comes first."""
    sheet = document.table.sheet(document.creature_id)
    before = sheet.creature.levels[:index]
    recent = list(dict.fromkeys(reversed(before)))

    def place(entry: CharacterClass) -> tuple[int, int]:
        return recent.index(entry.id) if entry.id in recent else len(recent), _CATEGORIES.index(entry.category)

    choices = [
        Choice(entry.name, entry, _class_note(entry), _why_closed(sheet, entry, before))
        for entry in sorted(document.library.classes, key=place)
    ]
    return pick_and_use(document, parent, title, choices, use, lambda name: CharacterClass(name=name))


def _class_note(entry: CharacterClass) -> str:
    kind = {"base": "", "npc": "NPC class, ", "prestige": "prestige class, "}[entry.category]
    spells = f", {entry.casting.tradition} spells" if entry.casting else ""
    return f"{kind}d{entry.hit_die}, {entry.skill_points} skill points{spells}"


def _why_closed(sheet: Sheet, entry: CharacterClass, before: tuple[str, ...]) -> str:
    if before.count(entry.id) >= entry.most_levels:
        return f"has {counted(entry.most_levels, 'level')} at most"
    if entry.category == "prestige" and entry.id in before:
        return ""
    build = build_of(sheet)
    return needs(build.lacks_for(entry, build.history.racial + len(before) + 1))
