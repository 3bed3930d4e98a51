"""Remedies in a fight, where a figure can use only those that it carries."""

from collections.abc import Iterator
from functools import partial

from models.actions.fight.fields import ACTOR
from models.actions.fight.health.wound_moves import GROUP, who
from models.actions.fight.moments import Wounded
from models.campaign.combat import FightParts, Move
from models.campaign.desk import OneOf, Option, RuleAction, Values
from models.campaign.table import Table
from models.encounter.records import Figure
from models.houserules.crafting.herbalism import doses
from models.houserules.crafting.herbalism.remedies import ELIXIR, POULTICE, REMEDIES, Form
from models.houserules.fields import DIE
from models.houserules.rule import Settings


def _carried(form: Form, table: Table, values: Values) -> Iterator[Option]:
    for holding in table.sheet(values["actor"]).fitted if values["actor"] else ():
        remedy = REMEDIES.get(holding.item.design.item)
        if remedy and remedy[0] is form and holding.carried:
            yield Option(holding.item.id, holding.label)


def _has(form: Form, table: Table, actor: Figure) -> bool:
    return any(_carried(form, table, {"actor": actor.creature}))


def _remedy(form: Form) -> OneOf:
    return OneOf("item", form.name.title(), partial(_carried, form), f"it carries no herbal {form.name}")


def parts(settings: Settings) -> FightParts:
    patient = who("patient", "Patient", lambda sheet: sheet.creature.damage and doses.is_alive(sheet), "nobody is hurt")
    poultice = RuleAction(
        "Put on a poultice",
        "It takes an action and a Heal check. One to a wound.",
        (ACTOR, _remedy(POULTICE), patient, DIE),
        lambda table, actor, **values: doses.apply_poultice(settings, table, healer=actor, **values),
        lambda table, actor, **values: doses.poultice_outlook(settings, table, healer=actor, **values),
    )
    elixir = RuleAction(
        "Drink or give an elixir",
        "A standard action to drink one, and a full round to give one to the unconscious.",
        (ACTOR, _remedy(ELIXIR), patient),
        lambda table, actor, **values: doses.drink(settings, table, **values),
        lambda table, actor, **values: doses.drinking_outlook(settings, table, **values),
    )
    return FightParts(
        hooks=((Wounded, partial(doses.count_wound, settings)),),
        moves=(
            Move(poultice, GROUP, offered=partial(_has, POULTICE)),
            Move(elixir, GROUP, offered=partial(_has, ELIXIR)),
        ),
    )
