"""Turning house rules on and off, and the ruleset that a campaign's switches make."""

from random import Random

from msgspec.structs import replace

from models.campaign.campaign import Campaign
from models.campaign.records import Setting, Switch
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.names import choose
from models.core.words import listed, uncapitalized
from models.houserules.registry import RULES
from models.houserules.rule import HouseRule


def find_rule(name: str) -> HouseRule:
    return RULES[choose("house rule", name, RULES)]


def is_on(campaign: Campaign, rule: HouseRule) -> bool:
    switch = campaign.find(Switch, rule.id)
    return switch is not None and switch.on


def settings_of(campaign: Campaign, rule: HouseRule) -> dict[str, Setting]:
    switch = campaign.find(Switch, rule.id)
    return rule.defaults | (switch.settings if switch else {})


def rivals(rule: HouseRule) -> dict[str, str]:
    """The rules that this one excludes, by id, each with what both replace."""
    others = (other for other in RULES.values() if other is not rule)
    return {other.id: what for other in others for what in other.replaces if what in rule.replaces}


def missing(campaign: Campaign, rule: HouseRule) -> list[HouseRule]:
    """The rules that this one needs, as it is set, and that are off."""
    needed = (RULES[rule_id] for rule_id in rule.needed(settings_of(campaign, rule)))
    return [other for other in needed if not is_on(campaign, other)]


def dependents(campaign: Campaign, rule: HouseRule) -> list[HouseRule]:
    """The rules that are on and need this one."""
    return [other for other in in_force(campaign) if rule.id in other.needed(settings_of(campaign, other))]


def in_force(campaign: Campaign) -> list[HouseRule]:
    """Found without importing any rule that is off."""
    return [RULES[switch.id] for switch in campaign.all(Switch) if switch.on and switch.id in RULES]


def ruleset_of(campaign: Campaign) -> Ruleset:
    ruleset = Ruleset()
    for rule in (RULES[rule_id] for rule_id in RULES if campaign.find(Switch, rule_id)):  # those ever used
        settings, on = settings_of(campaign, rule), is_on(campaign, rule)
        content = tuple(replace(entry, retired=not on) for entry in rule.content(settings))
        ruleset = replace(ruleset, content=ruleset.content + content)
        if on:
            ruleset = replace(rule.apply(ruleset, settings), in_force=(*ruleset.in_force, rule.name))
    return ruleset


def table_for(campaign: Campaign, dice: Random | None = None) -> Table:
    return Table(campaign, ruleset_of, dice)


def switch_rule(table: Table, rule: HouseRule, on: bool) -> Change:
    for other in in_force(table.campaign) if on else ():
        if other is not rule and (what := next((each for each in other.replaces if each in rule.replaces), "")):
            raise MusterError(f"{rule.id} and {other.id} both replace {what}, so only one of them can be on")
    if on and (lacking := missing(table.campaign, rule)):
        raise MusterError(f"{rule.id} needs {listed(other.id for other in lacking)} to be on")
    if not on and (leaning := dependents(table.campaign, rule)):
        raise MusterError(f"{rule.id} must stay on for {listed(other.id for other in leaning)}")
    switch = table.campaign.find(Switch, rule.id) or Switch(id=rule.id)
    text = f"Turn {'on' if on else 'off'} {uncapitalized(rule.name)}"
    log = table.log(f"The house rule {uncapitalized(rule.name)} is {'on' if on else 'off'}.")
    return Change(text, (replace(switch, on=on),), log=log) if switch.on != on else Change(text)


def set_rule(table: Table, rule: HouseRule, name: str, value: Setting) -> Change:
    spec = rule.setting(name)
    switch = table.campaign.find(Switch, rule.id) or Switch(id=rule.id)
    value = spec.read(value, table.library)
    if value == settings_of(table.campaign, rule)[spec.id]:
        return Change("")
    changed = replace(switch, settings=switch.settings | {spec.id: value})
    if switch.on and (lacking := missing(table.campaign.after(Change("", (changed,))), rule)):
        raise MusterError(f"{rule.id} with {spec.id}={value} needs {listed(other.id for other in lacking)} to be on")
    return Change(
        f"{rule.name}: {spec.label.lower()}", (changed,), log=table.log(f"{rule.name}: {spec.id} is {value}.")
    )
