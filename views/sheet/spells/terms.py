"""The terms of one casting: its numbers, its choice, its metamagic and what it costs."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from models.actions import casting as actions
from models.actions.fight.magic.casting import onslaught_of
from models.actions.fight.wards.dispelling import Dispel, way_named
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
from models.creature.spell_items import Power, powers_of
from models.creature.spell_like import Innate, innate_spell
from models.creature.spell_list import ListedSpell, listed_spell
from models.encounter.dispel import dispeller_of
from models.encounter.magic.onslaught import Onslaught
from models.encounter.summons import summons_options
from views.document import Document
from views.sheet.spells.dispel_odds import DispelOdds
from views.sheet.spells.explaining import lasts_text
from views.sheet.spells.metamagic_box import MetamagicBox
from views.widgets.controls import combo_box, label, spin_box


class Terms(QWidget):
    """With `traded`, a prepared spell is given up. One that is `kept` for a routine asks for no number of uses."""

    changed = Signal()

    def __init__(
        self, document: Document, casting: Cast, slot: Slot | None = None, traded: bool = False, kept: bool = False
    ) -> None:
        super().__init__()
        sheet, self.spell = document.table.sheet(casting.caster), document.library.spells[casting.version.spell]
        self._document, self._casting, self._slot, self._sheet, self._traded = document, casting, slot, sheet, traded
        self.power = power = _power(sheet, casting)
        self._access = access_to(sheet, casting.character_class) if casting.character_class and not power else None
        self._innate = None if power or self._access else innate_spell(sheet, self.spell.id)
        self._tradable = tradable(self._access, casting.version) if self._access and traded else []
        self.numbers = label(wrap=True)
        strikes = [] if any(strike.scatters for strike in self.spell.strikes) else self.spell.strikes
        names = ((strike.name or self.spell.name, str(place)) for place, strike in enumerate(strikes))
        self.strike = combo_box("Manner", names, str(casting.strike))
        self.choice = combo_box("Choice", _options(sheet, self.spell) if len(strikes) < 2 else (), casting.choice)
        self.metamagic: MetamagicBox | None = None
        self.given_up = combo_box("Spell to give up", ())
        self.cost = spin_box("Uses to spend", 1, max(1, power.left or 1) if power else 1, power.cost if power else 1)
        self.dispel_odds = DispelOdds(document) if dispeller_of(self.spell, casting.caster, 1) else None
        self._lay_out(kept)
        self.changed.connect(self._describe)
        self._describe()

    def _lay_out(self, kept: bool) -> None:
        access, power, form = self._access, self.power, QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(self.numbers)
        if self.strike.count() > 1:
            self.strike.currentIndexChanged.connect(self.changed)
            form.addRow(label("Manner"), self.strike)
        if self.choice.count():
            form.addRow(label("Choice"), self.choice)
        if access and access.metamagic and (self._traded or access.method == "spontaneous"):
            self.metamagic = MetamagicBox(access, self._casting.version)
            self.metamagic.changed.connect(self.changed)
            form.addRow(label("Metamagic"), self.metamagic)
        if access and self._traded:
            for entry in self._tradable:
                name = version_name(entry.version, access.library)
                self.given_up.addItem(f"{name}, {access.slot_name(entry.slot)}")
            form.addRow(label("In place of"), self.given_up)
        if power and power.rounds_a_use and not kept:
            self.cost.valueChanged.connect(self.changed)
            form.addRow(label("Uses to spend"), self.cost)
        if self.dispel_odds:
            self.choice.currentIndexChanged.connect(self.changed)
            form.addRow(self.dispel_odds)

    def foresee(self, targets: tuple[Target, ...]) -> None:
        """A dispel's odds are against spells, and so cannot stand beside its targets."""
        onslaught = self.onslaught() if self.dispel_odds else None
        if self.dispel_odds and onslaught and (dispeller := dispeller_of(self.spell, onslaught.user, onslaught.level)):
            self.dispel_odds.foresee(Dispel(dispeller=dispeller, way=way_named(onslaught.choice), targets=targets))

    def controls(self) -> list[QWidget]:
        """Those that it shows, in the order for the Tab key."""
        ticks = [*self.metamagic.ticks.values(), self.metamagic.levels] if self.metamagic else []
        return [
            each for each in (self.strike, self.choice, *ticks, self.given_up, self.cost) if self.isAncestorOf(each)
        ]

    @property
    def _version(self) -> Version:
        return self.metamagic.version if self.metamagic else self._casting.version

    def _describe(self) -> None:
        power, access = self.power, self._access
        if power:
            lasts = span_text(self.cost.value() * power.rounds_a_use) if power.rounds_a_use else ""
            left = power.left_text + (" left" if power.left is not None else "")
            facts = [power.spell.name, *self._facts(power, lasts), left, power.caveat]
        elif access:
            found = listed_spell(access, self._version, self._slot)
            slow = "takes longer to cast" if self.metamagic and found.version.metamagic else ""
            cost = self._sheet.rulebook.rules.spell_cost
            price = cost(found.slot.level) if cost else f"{level_adjective(found.slot.level)} slot"
            facts = [price, *self._facts(found), slow, found.problem]
        elif self._innate:
            facts = [*self._facts(self._innate), self._innate.left_text]
        self.numbers.setText(" · ".join(filter(None, facts)))

    def _facts(self, found: Power | ListedSpell | Innate, lasts: str = "") -> list[str]:
        level = found.caster_level.total
        save = "" if found.dc.absent else f"DC {found.dc.total} {found.spell.save}".strip()
        return [f"caster level {level}", save, lasts or lasts_text(self._sheet, self._version, level)]

    @property
    def is_for_caster(self) -> bool:
        """Where its user is the likeliest target: a potion, or a harmless touch."""
        power, reach = self.power, self.spell.range.lower()
        kindly = "personal" in reach or (reach == "touch" and "harmless" in self.spell.save)
        return kindly or bool(power and (power.is_dose or power.rounds_a_use))

    def casting(self, targets: tuple[Target, ...] = ()) -> Cast:
        choice, strike = self.choice.currentData() or "", max(0, self.strike.currentIndex())
        return replace(self._casting, version=self._version, targets=targets, choice=choice, strike=strike)

    def onslaught(self) -> Onslaught | None:
        found = listed_spell(self._access, self._version, self._slot) if self._access else self.power or self._innate
        return onslaught_of(self._document.table, self.casting(), found) if found else None

    def cast_on(self, targets: tuple[Target, ...]) -> None:
        casting = self.casting(targets)
        if self.power:
            cost = self.cost.value() if self.power.rounds_a_use else None
            spell_id = casting.version.spell
            self._document.apply(
                actions.use_item, casting.item, targets, spell_id, casting.choice, cost, casting.strike
            )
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


def _options(sheet: Sheet, spell: Spell) -> list[tuple[str, str]]:
    """Of forms, those that are open to the caster come first."""
    if spell.summons:
        return summons_options(sheet, spell)
    if not manner_name(spell):
        return [(option, option) for option in spell.options]
    forms = sorted(open_forms(sheet, spell), key=lambda form: bool(form.reason))
    return [(form.monster.name + f" ({form.reason})" * bool(form.reason), form.monster.id) for form in forms]
