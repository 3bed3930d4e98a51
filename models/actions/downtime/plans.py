"""How each character spends downtime. A plan is kept from one downtime to the next."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from models.campaign.campaign import Campaign
from models.campaign.records import RuleState
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import parse_coins
from models.core.names import choose
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.creature.skills import whole_ranks, worth_listing

CARE, LABOR = "long-term care", "day labor"
# SRD, "Food, Drink, and Lodging": a day's inn and meals, in copper pieces.
LIFESTYLES = {"none": 0, "poor": 20 + 10, "common": 50 + 30, "good": 200 + 50}
_KIND = "downtime/plan"


class Plan(Struct, frozen=True):
    in_bed: bool = False  # for as long as there is a wound or ability damage to heal
    work: str = ""  # CARE, LABOR, or the id of a skill that earns
    upkeep: int = 0  # copper pieces a day


def _record(campaign: Campaign, creature_id: str) -> RuleState | None:
    return next((each for each in campaign.where(RuleState, "owner", creature_id) if each.rule == _KIND), None)


def plan_of(campaign: Campaign, creature_id: str) -> Plan:
    record = _record(campaign, creature_id)
    return msgspec.convert(record.data, Plan) if record else Plan()


def planners(campaign: Campaign) -> list[Creature]:
    """Those who may have a plan, player characters first. A bonded companion only rests."""
    found = (creature for role in ("pc", "npc") for creature in campaign.where(Creature, "role", role))
    return [creature for creature in found if creature.standing == "active" and not creature.master]


def set_plan(table: Table, creature_id: str, **fields: Any) -> Change:
    sheet, before = table.sheet(creature_id), plan_of(table.campaign, creature_id)
    plan, kept = replace(before, **fields), _record(table.campaign, creature_id)
    if plan.work != before.work and plan.work not in works(sheet):
        raise MusterError(f"{sheet.creature.name} cannot work at that")
    if plan.upkeep < 0:
        raise MusterError("upkeep cannot be less than nothing")
    data = (kept.data if kept else {}) | msgspec.to_builtins(plan)
    record = RuleState(id=kept.id if kept else table.new_id(), rule=_KIND, owner=creature_id, data=data)
    return Change(f"{sheet.creature.name}: downtime", (record,) if plan != before else ())


def earning(sheet: Sheet, skill_id: str) -> str:
    """How a skill makes a living, if it does. SRD, "Craft" and "Profession": the untrained are laborers."""
    skills = sheet.library.skills
    kind = skills[skills[skill_id].family or skill_id].earns
    return "" if kind == "trade" and not whole_ranks(sheet).get(skill_id) else kind


def works(sheet: Sheet) -> dict[str, str]:
    """What it can do with its days, each with its name."""
    skills = [each for each in worth_listing(sheet) if not each.retired and earning(sheet, each.id)]
    families = {each.family for each in skills}
    trades = {each.id: each.name for each in skills if each.id not in families}
    return {"": "Nothing", CARE: "Long-term care", LABOR: "Day labor"} | trades


def parse_upkeep(text: str) -> int:
    """A lifestyle, or an amount for each day."""
    typed = text.strip().lower() or "none"
    return parse_coins(typed).value if typed[0].isdigit() else LIFESTYLES[choose("lifestyle", typed, LIFESTYLES)]
