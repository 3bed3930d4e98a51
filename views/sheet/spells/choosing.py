"""Picking a spell to learn or to prepare."""

from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.spells import learn, name_spell, prepare
from models.actions.steps import Action, in_one_step
from models.campaign.table import Table
from models.content.magic import Spell
from models.core.change import Change
from models.creature.metamagic import version_name
from models.creature.repertoire import Slot, Version
from models.creature.spell_access import Access, access_to, level_adjective
from views.document import Document
from views.sheet.spells.explaining import spell_details
from views.sheet.spells.metamagic_box import MetamagicBox
from views.widgets.controls import combo_box, label
from views.widgets.forms import FormDialog
from views.widgets.picker import Choice, pick


def _pick(parent: QWidget, access: Access, title: str, choices: list[Choice[Spell]]) -> Spell | None:
    library = access.library

    def typed(name: str) -> Spell:
        return library.spells.match(name) or Spell(name=name, id=library.unused_id(name))

    return pick(parent, title, choices, spell_details, typed)


def _choice(access: Access, spell: Spell, slot: Slot | None = None, closed: str = "") -> Choice[Spell]:
    note = f"{level_adjective(access.spell_level(Version(spell.id), slot))} {spell.school}"
    return Choice(spell.name, spell, note, closed)


def _highest_first(access: Access, spells: list[Spell], slot: Slot | None = None) -> list[Spell]:
    return sorted(spells, key=lambda spell: -access.spell_level(Version(spell.id), slot))


def _naming(parent: QWidget, access: Access, spell: Spell, level: int | None) -> list[Action] | None:
    """The step that adds a spell which is only a name; none for one that is known of; None if the user backs out."""
    if spell.id in access.library.spells:
        return []
    if level is None:
        levels = combo_box("Spell level", [(str(n), str(n)) for n in range(10)], str(max(access.slots, default=1)))
        hint = "It is kept as a name alone. Fill in the rest in the Compendium whenever you like."
        if not FormDialog(parent, spell.name, [("Spell level", levels)], lambda: None, "Add", hint).run():
            return None
        level = int(levels.currentData())
    return [partial(name_spell, class_id=access.id, name=spell.name, level=level)]


def learn_spell(document: Document, parent: QWidget, access: Access, level: int | None = None) -> None:
    """Of this level, or of any."""
    choices = []
    for spell in _highest_first(access, [s for s in access.library.spells if not access.knows(s)]):
        found = access.level_of(spell)
        if found is not None and level in (None, found):
            too_high = "" if found in access.slots else f"{level_adjective(found)}: too high as yet"
            choices.append(_choice(access, spell, closed=access.barred(spell) or too_high))
    kind = "" if level is None else f"{level_adjective(level)} "
    picked = _pick(parent, access, f"Learn a {kind}{access.name.lower()} spell", choices)
    if picked and (steps := _naming(parent, access, picked, level)) is not None:
        creature = access.sheet.creature
        steps.append(partial(learn, creature_id=creature.id, class_id=access.id, spell_id=picked.id))
        document.act(in_one_step, f"{creature.name}: learn {picked.name}", steps)


def prepare_spell(document: Document, parent: QWidget, access: Access, slot: Slot | None = None) -> None:
    """In this slot, or the lowest with room. A spell that is not in the spellbook yet is written in as it is picked."""
    top = max(access.slots, default=0)
    slots = [slot] if slot else access.slots_at(top)
    choices = {
        spell.id: _choice(access, spell, each)
        for each in reversed(slots)
        for spell in _highest_first(access, access.candidates(each), each)
    }
    for spell in _highest_first(access, access.class_list):
        fits = access.slot_level(Version(spell.id)) <= slots[0].level
        suits = slots[0].kind != "specialty" or spell.school.lower() == access.specialty
        if fits and suits and not access.knows(spell):
            choices[spell.id] = _choice(access, spell, closed="not in the spellbook: picking adds it")
    title = f"Prepare a {access.slot_name(slot)}" if slot else f"Prepare a {access.name.lower()} spell"
    picked = _pick(parent, access, title, list(choices.values()))
    if picked and (steps := _naming(parent, access, picked, slot.level if slot else None)) is not None:
        prepare_picked(document, parent, access, picked, slot, steps)


def prepare_picked(
    document: Document,
    parent: QWidget,
    access: Access,
    spell: Spell,
    slot: Slot | None = None,
    naming: list[Action] | None = None,
) -> None:
    """Ask about metamagic only where the caster has some and there is room for it."""
    creature, plain = access.sheet.creature, Version(spell.id)

    def action(table: Table, version: Version) -> Change:
        steps: list[Action] = [*(naming or ()), lambda now: _in_the_book(now, creature.id, access.id, spell.id)]
        steps.append(lambda now: prepare(now, creature.id, access.id, version, slot))
        name = spell.name if naming else version_name(version, table.library)
        return in_one_step(table, f"{creature.name}: prepare {name}", steps)

    room = (slot.level if slot else max(access.slots, default=0)) - access.slot_level(plain, slot)
    if naming or not access.metamagic or room <= 0:
        document.act(action, plain)
        return
    box, needs = MetamagicBox(access, plain, room if slot else 1), label()

    def describe() -> None:
        needs.setText(f"A {level_adjective(access.slot_level(box.version, slot))} slot or higher")

    box.changed.connect(describe)
    describe()
    fields = [("Metamagic", box), ("Needs", needs)]
    FormDialog(parent, spell.name, fields, lambda: document.apply(action, box.version), "Prepare").run()


def _in_the_book(table: Table, creature_id: str, class_id: str, spell_id: str) -> Change:
    known = access_to(table.sheet(creature_id), class_id).knows(table.library.spells[spell_id])
    return Change("") if known else learn(table, creature_id, class_id, spell_id)
