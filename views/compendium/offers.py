"""The ways in which an entry can be added to the selected creature, or to the campaign."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from models.actions.building import choose_race, insert_levels, take_feat
from models.actions.effects import add_effect
from models.actions.forms import switch_template, take_form
from models.actions.items import give_item
from models.actions.spells import learn
from models.content.characters import CharacterClass, Feat
from models.content.creatures import Monster, Race, Template
from models.content.entry import Entry
from models.content.items import Design, ItemKind
from models.content.magic import Spell, Status
from models.content.spell_levels import least_casting
from models.content.strikes import lasts_at_all
from models.core.words import capitalized, listed
from models.creature.creature import TakenFeat
from models.creature.forms import manner_name
from models.creature.prerequisites import unmet
from models.creature.qualifying import lacks_for_template
from models.creature.sheet import Sheet
from models.creature.sources import choice_text
from models.creature.spell_access import accesses
from views.document import Document
from views.sheet.effect_dialog import ask_choice
from views.sheet.feat_choices import feat_choices
from views.sheet.roster_commands import add_to_roster
from views.widgets.controls import shortened
from views.widgets.lazy import load
from views.widgets.picker import Choice, pick

_NAME_LENGTH = 16


class Offer(NamedTuple):
    text: str
    take: Callable[[], object]
    caution: str = ""  # rules only warn, so it can be taken all the same


def offers(entry: Entry, document: Document, parent: QWidget) -> Iterator[Offer]:
    if entry.retired:
        return
    if isinstance(entry, Monster):
        yield Offer("Add to the campaign", partial(add_to_roster, document, entry))
        adding = "encounter.prepare.adding.add_to_an_encounter"
        yield Offer("Add to an encounter", lambda: load(adding)(parent, document, entry))
    elif sheet := document.sheet:
        yield from _to_creature(entry, sheet, document, parent)


def _to_creature(entry: Entry, sheet: Sheet, document: Document, parent: QWidget) -> Iterator[Offer]:
    who, act = sheet.creature.id, document.act
    name = shortened(sheet.creature.name, _NAME_LENGTH)

    def lacks(lacking: list[str]) -> str:
        return f"{name} lacks {listed(lacking)}." if lacking else ""

    match entry:
        case Feat():
            has = not entry.chooses and any(feat_id == entry.id for feat_id, _ in sheet.feats_in_force)
            caution = "" if entry.chooses else lacks(unmet(sheet, entry.requires))
            take = partial(_take_feat, document, parent, sheet, entry)
            yield Offer(f"Add to {name}", take, f"{name} has this feat." if has else caution)
        case CharacterClass():
            caution = lacks(unmet(sheet, entry.requires))
            yield Offer(f"Add a level to {name}", lambda: act(insert_levels, who, entry.id), caution)
        case Spell():
            classes = [a for a in accesses(sheet) if not a.barred(entry) and not a.knows(entry)]
            if classes:
                choices = [Choice(access.name, access.id) for access in classes]
                yield Offer(f"Teach to {name}", partial(_learn, document, parent, who, entry, choices))
            if lasts_at_all(entry):
                yield Offer(f"Add to {name} as an effect", partial(_start, document, parent, sheet, entry))
        case Status():
            yield Offer(f"Add to {name}", partial(_start, document, parent, sheet, entry))
        case ItemKind():
            yield Offer(f"Add to {name}", partial(_give, document, parent, sheet, entry))
        case Template() if entry.id in sheet.creature.templates:
            yield Offer(f"Remove from {name}", lambda: act(switch_template, who, entry.id, False))
        case Template() if not entry.bond:  # a bond comes with its master's class feature
            caution = lacks(lacks_for_template(sheet, entry))
            yield Offer(f"Add to {name}", lambda: act(switch_template, who, entry.id, True), caution)
        case Race() if entry.id != sheet.creature.race:
            yield Offer(f"Make it the race of {name}", lambda: act(choose_race, who, entry.id))


def _take_feat(document: Document, parent: QWidget, sheet: Sheet, feat: Feat) -> None:
    choice: str | None = ""
    if feat.chooses or feat.options:
        choices = [_feat_choice(sheet, feat, value, note) for value, note in feat_choices(sheet, feat)]
        choice = pick(parent, feat.name, choices, custom=None if choices else str)
    if choice is not None:
        document.act(take_feat, sheet.creature.id, TakenFeat(feat.id, choice))


def _feat_choice(sheet: Sheet, feat: Feat, value: str, note: str) -> Choice[str]:
    lacking = unmet(sheet, feat.requires, value)
    return Choice(
        capitalized(choice_text(value, sheet.library)), value, note, f"needs {listed(lacking)}" if lacking else ""
    )


def _learn(document: Document, parent: QWidget, who: str, spell: Spell, classes: list[Choice[str]]) -> None:
    if class_id := classes[0].value if len(classes) == 1 else pick(parent, f"Learn {spell.name} as", classes):
        document.act(learn, who, class_id, spell.id)


def _start(document: Document, parent: QWidget, sheet: Sheet, entry: Spell | Status) -> None:
    choice = ask_choice(parent, sheet, entry)
    if choice and manner_name(entry):
        document.act(take_form, sheet.creature.id, entry.id, choice)
    elif choice is not None:
        document.act(add_effect, sheet.creature.id, entry.id, choice=choice)


def _give(document: Document, parent: QWidget, sheet: Sheet, kind: ItemKind) -> None:
    spell_id: str | None = ""
    if storage := kind.stores_spell:
        levels = ((spell, least_casting(spell, sheet.library)[0]) for spell in sheet.library.spells)
        fitting = [
            Choice(spell.name, spell.id, f"level {level}")
            for spell, level in levels
            if level <= storage.most_level and (storage.personal or spell.range.lower() != "personal")
        ]
        spell_id = pick(parent, f"{kind.name} of", fitting, lambda chosen: sheet.library.spells[chosen].summary)
    if spell_id is not None:
        document.act(give_item, sheet.creature.id, Design(item=kind.id, spell=spell_id))
