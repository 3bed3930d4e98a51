"""Asking for a casting's targets and terms: to cast it now, or to keep it in a routine."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from models.actions import casting as actions
from models.actions.fight.casting import is_personal
from models.actions.spell_costs import tradable
from models.campaign.routine import Cast, Target
from models.content.magic import Spell
from models.core.clock import span_text
from models.core.errors import MusterError
from models.creature.forms import manner_name
from models.creature.metamagic import version_name
from models.creature.open_forms import open_forms
from models.creature.repertoire import Slot, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import access_to, level_adjective
from models.creature.spell_items import Power, powers, powers_of
from models.creature.spell_list import ListedSpell, listed_spell, spell_lists
from models.gear.item import Item
from views.document import Document
from views.sheet.spells.explaining import lasts_text, spell_details
from views.sheet.spells.metamagic_box import MetamagicBox
from views.sheet.spells.targets import TargetList
from views.widgets.controls import combo_box, label, spin_box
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
        sheet, spell = document.table.sheet(casting.caster), document.library.spells[casting.version.spell]
        power = _power(sheet, casting)
        name = version_name(casting.version, document.library)
        title = power.holding.name if power else f"{sheet.creature.name} casts {name}"
        verb = "Keep" if keep else "Use" if power else "Cast"
        super().__init__(parent, title, (), self._finish, verb, spell.summary)
        self._document, self._casting, self._slot, self._keep, self._sheet = document, casting, slot, keep, sheet
        self._power = power
        self._access = None if power else access_to(sheet, casting.character_class)
        self.numbers = label(wrap=True)
        self.targets = _target_list(document, spell, casting, power)
        self.choice = combo_box("Choice", _options(sheet, spell), casting.choice)
        self.metamagic: MetamagicBox | None = None
        self.given_up = combo_box("Spell to give up", ())
        self.cost = spin_box("Uses to spend", 1, max(1, power.left or 1) if power else 1, power.cost if power else 1)
        self._tradable = tradable(self._access, casting.version) if self._access and traded else []
        self._traded = traded
        self._lay_out()
        self._describe()
        self.setMinimumWidth(78 * self.fontMetrics().averageCharWidth())
        self.targets.setFocus()

    def _lay_out(self) -> None:
        access, power = self._access, self._power
        self.form.addRow(self.numbers)
        self.form.addRow(label("Targets"), self.targets)
        if self.choice.count():
            self.form.addRow(label("Choice"), self.choice)
        if access and access.metamagic and (self._traded or access.method == "spontaneous"):
            self.metamagic = MetamagicBox(access, self._casting.version)
            self.metamagic.changed.connect(self._describe)
            self.form.addRow(label("Metamagic"), self.metamagic)
        if access and self._traded:
            for entry in self._tradable:
                name = version_name(entry.version, access.library)
                self.given_up.addItem(f"{name}, {access.slot_name(entry.slot)}")
            self.form.addRow(label("In place of"), self.given_up)
        if power and power.rounds_a_use and not self._keep:
            self.cost.valueChanged.connect(self._describe)
            self.form.addRow(label("Uses to spend"), self.cost)

    @property
    def _version(self) -> Version:
        return self.metamagic.version if self.metamagic else self._casting.version

    def _describe(self) -> None:
        power, access = self._power, self._access
        if power:
            lasts = span_text(self.cost.value() * power.rounds_a_use) if power.rounds_a_use else ""
            left = power.left_text + (" left" if power.left is not None else "")
            facts = [power.spell.name, *self._facts(power, lasts), left, power.caveat]
        elif access:
            found = listed_spell(access, self._version, self._slot)
            slow = "takes longer to cast" if self.metamagic and found.version.metamagic else ""
            facts = [f"{level_adjective(found.slot.level)} slot", *self._facts(found), slow, found.problem]
        self.numbers.setText(" · ".join(filter(None, facts)))

    def _facts(self, found: Power | ListedSpell, lasts: str = "") -> list[str]:
        level = found.caster_level.total
        save = "" if found.dc.absent else f"DC {found.dc.total} {found.spell.save}".strip()
        return [f"caster level {level}", save, lasts or lasts_text(self._sheet, self._version, level)]

    def _finish(self) -> None:
        targets, choice = self.targets.targets(), self.choice.currentData() or ""
        casting = replace(self._casting, version=self._version, targets=targets, choice=choice)
        if self._keep:
            self._keep(casting)
        elif self._power:
            cost = self.cost.value() if self._power.rounds_a_use else None
            self._document.apply(actions.use_item, casting.item, targets, casting.version.spell, choice, cost)
        elif self._traded and not self._tradable:
            raise MusterError("no prepared spell of that level or higher is left to give up")
        else:
            given_up = self._tradable[self.given_up.currentIndex()] if self._traded else None
            self._document.apply(actions.cast, casting, self._slot, given_up)


def _power(sheet: Sheet, casting: Cast) -> Power | None:
    if not casting.item:
        return None
    holding = sheet.fitted.by_id.get(casting.item)
    found = powers_of(sheet, holding) if holding else []
    if power := next((power for power in found if power.spell.id == casting.version.spell), None):
        return power
    raise MusterError(f"{sheet.creature.name} no longer has that item")


def _target_list(document: Document, spell: Spell, casting: Cast, power: Power | None) -> TargetList:
    """Its user is ticked to begin with where that is the likeliest: a potion, or a harmless touch."""
    creatures, own = document.creatures(fighting=True), (Target(casting.caster),)
    if is_personal(spell):
        sharing = [creature for creature in creatures if casting.caster in (creature.id, creature.master)]
        return TargetList(document, spell, sharing, casting.targets or own)
    dose, reach = power is not None and power.is_dose, spell.range.lower()
    kindly = "personal" in reach or (reach == "touch" and "harmless" in spell.save)
    if not casting.targets and (dose or kindly or (power and power.rounds_a_use)):
        return TargetList(document, spell, creatures, own, suggested=True, single=dose)
    return TargetList(document, spell, creatures, casting.targets, single=dose)


def _options(sheet: Sheet, spell: Spell) -> list[tuple[str, str]]:
    """Of forms, those that are open to the caster come first."""
    if not manner_name(spell):
        return [(option, option) for option in spell.options]
    forms = sorted(open_forms(sheet, spell), key=lambda form: bool(form.reason))
    return [(form.monster.name + f" ({form.reason})" * bool(form.reason), form.monster.id) for form in forms]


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


def cast_any(document: Document, parent: QWidget) -> None:
    """Cast one of the selected creature's spells, found by typing its name."""
    sheet = document.table.sheet(document.creature_id)
    choices = [Choice(c.text, (c.value, False), c.note, c.closed) for c in castings(sheet)]
    for found in spell_lists(sheet):
        trades = ((spell.name, Cast(sheet.creature.id, spell.version, found.class_id)) for spell in found.traded_for)
        choices += [Choice(name, (casting, True), "in place of a prepared spell") for name, casting in trades]
    if not choices:
        document.refused.emit(f"{sheet.creature.name} has no spell ready, and no item that casts one")
        return
    spells = document.library.spells
    picked = pick(parent, f"{sheet.creature.name} casts", choices, lambda v: spell_details(spells[v[0].version.spell]))
    if picked:
        ask_and_cast(document, parent, picked[0], traded=picked[1])
