"""Taking elixirs and poultices, and counting them against the clock."""

from msgspec import Struct
from msgspec.structs import replace

from models.actions.creatures import change_hit_points
from models.actions.events import Rested
from models.actions.fight.health.dying import exert
from models.actions.fight.moments import Wounded
from models.actions.fight.play import Deed, Play
from models.actions.items import remove_item
from models.campaign.fight import figure_in_fight
from models.campaign.records import Setting
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import DAY, HOUR, span_text
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.sheet import Sheet
from models.encounter.vitality import is_dead
from models.gear.item import Item
from models.houserules.crafting.herbalism.remedies import ELIXIR, HEAL, POULTICE, REMEDIES, Form, Potency
from models.houserules.fields import attempt, odds, rolled, skill_check
from models.houserules.rule import Settings
from models.houserules.state import State

LIMITS = {ELIXIR: 2, POULTICE: 4}
_APPLYING_DC = 5


class Dose(Struct, frozen=True):
    form: str
    time: int
    rest: tuple[int, ...] = ()  # the bonus that a poultice has yet to give


class Patient(State, frozen=True, kw_only=True):
    kind = "herbalism/patient"
    doses: tuple[Dose, ...] = ()
    rested_on: int = -1  # the day of the last rest bonus
    wounds: int | None = None  # that have no poultice yet; none if its damage dates from before they were counted

    def taken(self, form: Form) -> list[Dose]:
        return [dose for dose in self.doses if dose.form == form.name]


def _span(settings: Settings) -> int:
    return int(settings["hours"]) * HOUR


def patient_of(settings: Settings, table: Table, owner: str) -> Patient:
    """With only the doses that still count."""
    fresh = Patient(id=f"{Patient.kind}:{owner}", owner=owner)
    found, since = Patient.find(table.campaign, fresh.id) or fresh, table.campaign.now - _span(settings)
    return replace(found, doses=tuple(dose for dose in found.doses if dose.time > since))


def open_wounds(table: Table, patient: Patient) -> int:
    """Damage from before the rule was on is one wound."""
    return 0 if not table.creature(patient.owner).damage else 1 if patient.wounds is None else patient.wounds


def count_wound(settings: Settings, play: Play, wounded: Wounded) -> None:
    sheet = play.sheet(wounded.toll.harm.target)
    if sheet.hit_points_left < wounded.before and is_alive(sheet):
        patient = patient_of(settings, play.table, sheet.creature.id)
        earlier = open_wounds(play.table, patient) if wounded.before < sheet.stat("hp").total else 0
        play.put(replace(patient, wounds=earlier + 1).record(play.table.campaign))


def is_alive(sheet: Sheet) -> bool:
    return not sheet.has("has:unliving") and not is_dead(sheet)


def _potency(table: Table, item: str, form: Form, patient: str) -> Potency:
    remedy = REMEDIES.get(table.campaign.get(Item, item).design.item)
    if not remedy or remedy[0] is not form:
        raise MusterError(f"that is not a herbal {form.name}")
    if not is_alive(table.sheet(patient)):
        raise MusterError(f"herbs do nothing for {table.creature(patient).name}, who is not alive")
    return remedy[1]


def _used(table: Table, item: str, label: str, text: str) -> Change:
    return replace(remove_item(table, item, 1), label=label, log=table.log(text))


def _dosed(table: Table, change: Change, before: Patient, dose: Dose, amount: int) -> Change:
    wounds = open_wounds(table, before) - 1 if dose.form == POULTICE.name else before.wounds
    dosed = replace(before, doses=(*before.doses, dose), wounds=wounds).record(table.campaign)
    change = change.then(Change("", (dosed,)))
    return change.then(change_hit_points(table.after(change), before.owner, amount, magical=False))


def drink(settings: Settings, table: Table, item: str, patient: str) -> Change:
    roll = _potency(table, item, ELIXIR, patient).heals.roll(table.dice)
    before, label = patient_of(settings, table, patient), f"{table.creature(patient).name} drinks an elixir"
    too_many = len(before.taken(ELIXIR)) >= LIMITS[ELIXIR]
    used = _used(table, item, label, f"{label}{', a dose too many' if too_many else ''}: {roll}.")
    amount = max(0, roll.total)
    return _dosed(table, used, before, Dose(ELIXIR.name, table.campaign.now), -amount if too_many else amount)


class ApplyPoultice(Deed, frozen=True, kw_only=True):
    kind = "apply-poultice"
    settings: dict[str, Setting]
    item: str
    healer: str
    patient: str

    def play(self, play: Play) -> str:
        potency = _potency(play.table, self.item, POULTICE, self.patient)
        before = _wounded(self.settings, play.table, self.patient)
        outcome = play.roll(skill_check(play.table, self.healer, HEAL, _APPLYING_DC), final=True)
        table, label = play.table, f"{play.name(self.healer)} puts a poultice on {play.name(self.patient)}"
        roll = potency.heals.roll(table.dice) if outcome.success else None
        result = f". It rolls {roll}." if roll else ", and it is wasted."
        used = _used(table, self.item, label, f"{label}: {rolled(outcome)}{result}")
        used = replace(used, log=tuple(replace(line, detail=outcome.detail) for line in used.log))
        dose = Dose(POULTICE.name, table.campaign.now, potency.rest)
        play.do(_dosed(table, used, before, dose, max(0, roll.total)) if roll else used)
        if figure_in_fight(play.table.campaign, self.healer):
            exert(play, self.healer)
        return label


def apply_poultice(settings: Settings, table: Table, item: str, healer: str, patient: str, die: int = 0) -> Change:
    return attempt(table, ApplyPoultice(settings=dict(settings), item=item, healer=healer, patient=patient), die)


def _wounded(settings: Settings, table: Table, patient: str) -> Patient:
    """The patient, if a poultice can be applied."""
    creature, found = table.creature(patient), patient_of(settings, table, patient)
    if not creature.damage:
        raise MusterError(f"{creature.name} has no wound to put a poultice on")
    if wait := wait_text(settings, table, found, POULTICE):
        raise MusterError(f"{creature.name} has had {LIMITS[POULTICE]} poultices, and can have another in {wait}")
    if not open_wounds(table, found):
        raise MusterError(f"each of {creature.name}'s wounds has had its poultice")
    return found


def wait_text(settings: Settings, table: Table, patient: Patient, form: Form) -> str:
    """How long until one more would do good, if that is not now."""
    taken, most = patient.taken(form), LIMITS[form]
    return span_text(taken[-most].time + _span(settings) - table.campaign.now) if len(taken) >= most else ""


def heal_at_rest(settings: Settings, table: Table, rested: Rested) -> Change:
    """The best poultice counts, once a day; and none counts for a second rest."""
    found, today = patient_of(settings, table, rested.creature), table.campaign.now // DAY
    best = max((dose.rest for dose in found.doses), default=())
    if not best or found.rested_on == today or not is_alive(table.sheet(found.owner)):
        return Change("")
    after = replace(found, doses=tuple(replace(dose, rest=()) for dose in found.doses), rested_on=today)
    creature = table.creature(found.owner)
    amount = min(creature.damage, table.dice.choice(best))
    log = table.log(f"The poultices add {amount} to {creature.name}'s rest.") if amount else ()
    healed = change_hit_points(table, creature.id, amount, magical=False)
    return Change("", (after.record(table.campaign),), log=log).then(healed)


def drinking_outlook(settings: Settings, table: Table, item: str, patient: str) -> str:
    heals = _potency(table, item, ELIXIR, patient).heals
    if wait := wait_text(settings, table, patient_of(settings, table, patient), ELIXIR):
        return f"A dose too many: it deals {heals} damage. One would heal again in {wait}."
    return f"It heals {heals}."


def poultice_outlook(settings: Settings, table: Table, item: str, healer: str, patient: str, die: int) -> str:
    potency, check = _potency(table, item, POULTICE, patient), skill_check(table, healer, HEAL, _APPLYING_DC)
    wounds = counted(open_wounds(table, _wounded(settings, table, patient)), "open wound")
    return f"{wounds}. It heals {potency.heals}, and {potency.rest_text} more at the next rest. {odds(check)}."
