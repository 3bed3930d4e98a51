"""Asking for a casting's targets and terms: to cast it now, or to keep it in a routine."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QWidget

from models.actions import casting as actions
from models.actions.fight.magic.casting import is_personal
from models.campaign.routine import Cast, Target
from models.creature.metamagic import version_name
from models.creature.repertoire import Slot, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import level_adjective
from models.creature.spell_items import Power, powers, powers_of
from models.creature.spell_like import innate_spells
from models.creature.spell_list import spell_lists
from models.gear.item import Item
from views.document import Document
from views.sheet.spells.explaining import spell_details
from views.sheet.spells.targets import TargetList
from views.sheet.spells.terms import Terms
from views.widgets.forms import FormDialog
from views.widgets.picker import Choice, pick


class CastDialog(FormDialog):
    """With `keep`, the casting is handed to that and nothing is cast. With `traded`, a prepared spell is given up."""

    def __init__(
        self,
        document: Document,
        parent: QWidget,
        casting: Cast,
        slot: Slot | None = None,
        traded: bool = False,
        keep: Callable[[Cast], object] | None = None,
    ) -> None:
        terms = Terms(document, casting, slot, traded, kept=keep is not None)
        name = version_name(casting.version, document.library)
        title = (
            terms.power.holding.name if terms.power else f"{document.table.creature(casting.caster).name} casts {name}"
        )
        verb = "Keep" if keep else "Use" if terms.power else "Cast"
        super().__init__(parent, title, (), self._finish, verb, terms.spell.summary)
        self.terms, self._keep = terms, keep
        self.targets = _target_list(document, terms, casting)
        self.form.addRow(self.targets)
        self.form.addRow(terms)
        terms.changed.connect(self._aim)
        self.targets.changed.connect(lambda: terms.foresee(self.targets.chosen))
        self._aim()
        self.setMinimumWidth(100 * self.fontMetrics().averageCharWidth())
        self.targets.setFocus()

    def _aim(self) -> None:
        self.targets.aim(self.terms.onslaught())

    def _finish(self) -> None:
        if self._keep:
            self._keep(self.terms.casting(self.targets.targets()))
        else:
            self.terms.cast_on(self.targets.targets())


def _target_list(document: Document, terms: Terms, casting: Cast) -> TargetList:
    creatures, own = document.creatures(fighting=True), (Target(casting.caster),)
    if is_personal(terms.spell):
        sharing = [creature for creature in creatures if casting.caster in (creature.id, creature.master)]
        return TargetList(document, sharing, casting.targets or own)
    dose = terms.power is not None and terms.power.is_dose
    if not casting.targets and terms.is_for_caster:
        return TargetList(document, creatures, own, suggested=True, single=dose)
    return TargetList(document, creatures, casting.targets, single=dose)


def ask_and_cast(
    document: Document, parent: QWidget, casting: Cast, slot: Slot | None = None, traded: bool = False
) -> None:
    CastDialog(document, parent, casting, slot, traded).run()


def cast_of(power: Power) -> Cast:
    item = power.holding.item
    return Cast(item.holder, Version(power.spell.id), item=item.id)


def use_item(document: Document, parent: QWidget, item_id: str) -> None:
    """Ask which spell if it has several, and for the targets. An item that casts nothing is used up at once."""
    item = document.campaign.find(Item, item_id)
    sheet = document.table.sheet(item.holder) if item else None
    found = powers_of(sheet, sheet.fitted.by_id[item_id]) if sheet else []
    if not found:
        document.act(actions.use_item, item_id)
        return
    choices = [Choice(power.spell.name, power, power.cost_text) for power in found]
    power = (
        found[0] if len(found) == 1 else pick(parent, found[0].holding.name, choices, lambda p: spell_details(p.spell))
    )
    if power:
        ask_and_cast(document, parent, cast_of(power))


def castings(sheet: Sheet) -> Iterator[Choice[Cast]]:
    """All that a creature has prepared, knows or carries. What is spent for today is marked as closed."""
    for found in spell_lists(sheet):
        for level in found.levels:
            spare = any(other.left for other in found.levels if other.level >= level.level)
            for version, name in {spell.version: spell.name for spell in level.spells}.items():
                copies = [spell for spell in level.spells if spell.version == version]
                ready = any(spell.used < spell.count if spell.count else spare for spell in copies)
                note = f"{level_adjective(level.level)} {found.name.lower()}"
                yield Choice(name, Cast(sheet.creature.id, version, found.class_id), note, "" if ready else "spent")
    for power in powers(sheet):
        spent = power.left is not None and power.left < power.cost
        yield Choice(power.spell.name, cast_of(power), power.holding.name, "spent" if spent else "")


def castable(sheet: Sheet) -> list[Choice[tuple[Cast, bool]]]:
    """Its castings and spell-like abilities, each with whether a prepared spell is traded for it."""
    choices = [Choice(c.text, (c.value, False), c.note, c.closed) for c in castings(sheet)]
    for found in spell_lists(sheet):
        trades = ((spell.name, Cast(sheet.creature.id, spell.version, found.class_id)) for spell in found.traded_for)
        choices += [Choice(name, (casting, True), "in place of a prepared spell") for name, casting in trades]
    for innate in innate_spells(sheet):
        own, spent = Cast(sheet.creature.id, Version(innate.spell.id)), innate.pool and not innate.pool.left
        choices.append(Choice(innate.spell.name, (own, False), innate.left_text, "spent" if spent else ""))
    return choices


def cast_any(document: Document, parent: QWidget) -> None:
    """Cast one of the selected creature's spells, found by typing its name."""
    sheet = document.table.sheet(document.creature_id)
    choices = castable(sheet)
    if not choices:
        document.refused.emit(f"{sheet.creature.name} has no spell ready, and no item that casts one")
        return
    spells = document.library.spells
    picked = pick(parent, f"{sheet.creature.name} casts", choices, lambda v: spell_details(spells[v[0].version.spell]))
    if picked:
        ask_and_cast(document, parent, picked[0], traded=picked[1])
