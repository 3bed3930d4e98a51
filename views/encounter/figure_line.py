"""What the board says of one figure, and what the side panel says of its numbers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from models.actions.fight.parts import adjusted, parts
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.content.library import Library
from models.content.magic import Lasting
from models.core.words import capitalized
from models.creature.creature import Effect
from models.creature.labels import description, stat_label, stat_text
from models.creature.sheet import Sheet
from models.creature.time_left import time_left
from models.encounter.hazard import Profile
from models.encounter.records import Figure, Side
from models.encounter.vitality import is_out, temporary_hit_points
from views.explanation import Explanation, Section, explain_stat
from views.widgets.controls import Tone

INITIATIVE, NAME, SIDE, HIT_POINTS, ARMOR_CLASS, STATE = range(6)


class Mark(NamedTuple):
    text: str
    tone: Tone = ""


class Health(NamedTuple):
    left: int
    most: int
    nonlethal: int = 0
    temporary: int = 0

    def __str__(self) -> str:
        return f"{self.left}/{self.most}" + f" +{self.temporary}" * bool(self.temporary)


class FigureLine(Struct, frozen=True):
    figure: Figure
    name: str
    side: Side
    acting: bool
    faded: bool  # it has fallen or left
    marks: tuple[Mark, ...]
    health: Health | None = None
    armor_class: str = ""

    def text(self, column: int) -> str:
        if column == STATE:
            return ", ".join(mark.text for mark in self.marks)
        initiative = "–" if self.figure.initiative is None or self.figure.gone else self.figure.initiative
        return str((initiative, self.name, self.side.name, self.health or "", self.armor_class)[column])


def figure_line(table: Table, fight: Fight, figure: Figure) -> FigureLine:
    name, side, acting = fight.name(figure), fight.encounter.side(figure.side), fight.encounter.turn == figure.id
    marks = [*_standing(fight, figure)]
    badges = [Mark(badge) for badges in parts(table).badges for badge in badges(table, figure)]
    if not figure.creature:
        profile = adjusted(table, Profile(figure))
        left, armor_class = Health(*profile.hit_points) if profile.hit_points else None, str(profile.armor_class or "")
        return FigureLine(figure, name, side, acting, figure.gone, (*marks, *badges), left, armor_class)
    fallen, states, health, armor_class = _of_sheet(table.sheet(figure.creature), table.campaign.now)
    faded = figure.gone or fallen
    return FigureLine(figure, name, side, acting, faded, (*marks, *states, *badges), health, armor_class)


@lru_cache(maxsize=64)  # the rows in view, most of which a turn leaves as they were
def _of_sheet(sheet: Sheet, now: int) -> tuple[bool, tuple[Mark, ...], Health, str]:
    library, nonlethal = sheet.rulebook.library, sheet.creature.nonlethal
    health = Health(sheet.hit_points_left, sheet.stat("hp").total, nonlethal, temporary_hit_points(sheet))
    gravest = sorted(sheet.effects_in_force, key=lambda effect: "out" not in library.lasting(effect.entry).tags)
    marks = sorted((_effect_mark(library, effect, now) for effect in gravest), key=lambda mark: mark.tone != "bad")
    marks += [Mark(f"{nonlethal} nonlethal", "warning")] * bool(nonlethal)
    return is_out(sheet), tuple(marks), health, str(sheet.stat("ac").total)


def _standing(fight: Fight, figure: Figure) -> Iterator[Mark]:
    if figure.gone:
        yield Mark("has left", "dim")
    if figure.waiting:
        ready = f"ready: {figure.trigger}" if figure.trigger else "ready"
        yield Mark("delaying" if figure.waiting == "delay" else ready, "accent")
    if figure.id in fight.encounter.interrupted:
        yield Mark("interrupted", "accent")
    if figure.surprised and fight.encounter.round == 0:
        yield Mark("surprised", "warning")
    if figure.hidden:
        yield Mark("hidden", "dim")


def effect_name(table: Table, effect: Effect) -> str:
    return _effect_name(table.library.lasting(effect.entry), effect)


def _effect_name(entry: Lasting, effect: Effect) -> str:
    amount = f" {effect.level}" if getattr(entry, "amount", "") and effect.level else ""
    telling = effect.choice and not entry.name.lower().startswith(effect.choice.lower())  # not "Poisoned (poison)"
    return entry.name + amount + (f" ({effect.choice.replace('-', ' ')})" if telling else "")


def _effect_mark(library: Library, effect: Effect, now: int) -> Mark:
    entry, left = library.lasting(effect.entry), time_left(effect, now).removesuffix(" left")
    tone: Tone = "bad" if getattr(entry, "category", "") == "condition" else ""
    name = _effect_name(entry, effect)
    return Mark(" · ".join(filter(None, (name if library.was_typed(entry.name) else name.lower(), left))), tone)


def explain_figure(figure_id: str, column: int, table: Table) -> Explanation | None:
    fight, figure = Fight.running(table.campaign), table.campaign.find(Figure, figure_id)
    if not fight or not figure:
        return None
    line = figure_line(table, fight, figure)
    if not figure.creature:
        profile = adjusted(table, Profile(figure))
        sections = tuple(Section(found, heading) for heading, found in profile.numbers)
        return Explanation(line.name, "", sections, profile.text or "\n".join(capitalized(m.text) for m in line.marks))
    sheet = table.sheet(figure.creature)
    if column == HIT_POINTS and line.health:
        wounds = ((sheet.creature.damage, "damage"), (line.health.nonlethal, "nonlethal damage"))
        facts = [f"{n} {what}" for n, what in (*wounds, (line.health.temporary, "temporary hit points")) if n]
        section = Section(sheet.stat("hp"), f"At full health {line.health.most}")
        text = f"{line.name} has {', '.join(facts) or 'no wounds'}."
        return Explanation("Hit points", str(line.health.left), (section,), text, figure.creature, "hp")
    if column in (INITIATIVE, ARMOR_CLASS):
        return explain_stat(sheet, "ac" if column == ARMOR_CLASS else "initiative")
    if column == STATE:
        return Explanation(line.name, text="\n\n".join(_states(table, sheet, line)) or "Nothing is on it. E adds it.")
    section = Section(sheet.stat("ac"), f"Armor class {line.armor_class}")
    return Explanation(line.name, "", (section,), "\n".join(_at_a_glance(sheet)), figure.creature, "ac")


def _states(table: Table, sheet: Sheet, line: FigureLine) -> Iterator[str]:
    library, now = table.library, table.campaign.now
    summaries = {_effect_mark(library, e, now): library.lasting(e.entry).summary for e in sheet.effects_in_force}
    return (f"{capitalized(mark.text)}. {summaries.get(mark, '')}".strip() for mark in line.marks)


def _at_a_glance(sheet: Sheet) -> Iterator[str]:
    """What a GM is asked of a creature in the middle of a turn."""

    def number(key: str) -> str:
        return stat_text(key, sheet.stat(key))

    yield description(sheet)
    yield f"Touch {number('ac.touch')}, flat-footed {number('ac.flat_footed')}"
    yield ", ".join(f"{name} {number(key)}" for key, name in sheet.saves.items())
    yield f"Speed {number('speed')}, reach {number('reach')}"
    for key in (key for key in sheet.defenses if sheet.stat(key).total):
        name, slash, overcome_by = stat_label(sheet, key).partition("/")  # "Damage reduction 5/silver"
        yield f"{name} {number(key)}{slash}{overcome_by}"
