"""The listings of remedies and of patients, with the forms that dose them."""

from collections.abc import Iterator
from functools import partial

from models.campaign.desk import Heading, Line, Listing, OneOf, RuleAction
from models.campaign.table import Table
from models.houserules.crafting.herbalism.doses import (
    LIMITS,
    apply_poultice,
    drink,
    drinking_outlook,
    is_alive,
    patient_of,
    poultice_outlook,
    wait_text,
)
from models.houserules.crafting.herbalism.remedies import ELIXIR, POULTICE, REMEDIES, Form
from models.houserules.fields import DIE, creature_field, holdings, item_field, sheets
from models.houserules.rule import Settings


def _remedy_lines(table: Table) -> Iterator[Line]:
    for holder, holding in holdings(table):
        if holding.item.design.item in REMEDIES:
            cells = (holding.name, holder.name, f"{holding.item.count:,}")
            yield Line(holding.item.id, cells, {"item": holding.item.id})


def _patient_lines(settings: Settings, table: Table) -> Iterator[Line]:
    for sheet in sheets(table):
        found = patient_of(settings, table, sheet.creature.id)
        if found.doses or (sheet.creature.damage and is_alive(sheet)):
            waits = {form: wait_text(settings, table, found, form) for form in LIMITS}
            counts = (
                f"{len(found.taken(form))} of {most}" + (waits[form] and f", next in {waits[form]}")
                for form, most in LIMITS.items()
            )
            cells = (sheet.creature.name, f"{sheet.hit_points_left} of {sheet.stat('hp').total}", *counts)
            yield Line(found.owner, cells, {"patient": found.owner})


def _remedy_field(form: Form) -> OneOf:
    ids = {item_id for item_id, remedy in REMEDIES.items() if remedy[0] is form}
    lacking = f"nobody has a herbal {form.name}"
    return item_field("item", form.name.title(), lambda holding: holding.item.design.item in ids, lacking)


def listings(settings: Settings) -> tuple[Listing, ...]:
    patient, hours = creature_field("patient", "Patient", is_alive), settings["hours"]
    actions = (
        RuleAction(
            "Drink a herbal elixir",
            f"Two doses in {hours} hours heal. Each further dose deals its roll as damage.",
            (_remedy_field(ELIXIR), patient),
            partial(drink, settings),
            partial(drinking_outlook, settings),
            "Drink",
        ),
        RuleAction(
            "Apply a poultice",
            f"It takes an action. One to a wound, and four to a character in {hours} hours.",
            (_remedy_field(POULTICE), creature_field("healer", "Healer", is_alive), patient, DIE),
            partial(apply_poultice, settings),
            partial(poultice_outlook, settings),
        ),
    )
    return (
        Listing(
            "Remedies",
            (Heading("Remedy"), Heading("Holder"), Heading("Count", 6, ">")),
            _remedy_lines,
            "Nobody has an elixir or a poultice. Brew some.",
        ),
        Listing(
            "Patients",
            (Heading("Name"), Heading("Hit points", 10, "^"), Heading("Elixirs", 24), Heading("Poultices", 24)),
            partial(_patient_lines, settings),
            "The wounded are listed here, with the doses that they have had.",
            actions,
        ),
    )
