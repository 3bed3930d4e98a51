"""Switching house rules, and what their desks offer."""

from contextlib import suppress

from models.campaign.records import Switch
from models.creature.creature import Effect
from models.houserules import flipping, presets, switches
from models.houserules.registry import RULES
from tests.stateful.user import GivenUp


def flip_a_rule(user):
    """It deletes nothing, but for the conditions that follow from wounds."""
    on = switches.in_force(user.campaign)
    rule = user.one(on if on and user.maybe(0.3) else RULES.values())
    change = user.do(flipping.flip_rule, rule)
    assert user.campaign.get(Switch, rule.id).on == (rule not in on)
    assert all(isinstance(each, Effect) and each.derived for each in change.deleted)


def change_a_setting(user):
    on = switches.in_force(user.campaign)
    rule = user.one(rule for rule in on or RULES.values() if rule.settings)
    spec = user.one(rule.settings)
    if isinstance(spec.default, bool):
        value = user.maybe()
    elif isinstance(spec.default, int):
        value = user.one([spec.least, spec.most, user.number(spec.least, spec.most)])
    else:
        value = user.one(spec.choices or [spec.example, user.name()])
    user.do(switches.set_rule, rule, spec.id, value)


def apply_a_preset(user):
    user.do(presets.apply_preset, user.one(presets.PRESETS))


def _desks(user):
    while not (desks := [desk for desk in user.table.ruleset.desks if any(desk.actions)]):
        user.do(flipping.turn_rule, user.one(RULES.values()), True)
    return desks


def use_a_desk(user):
    """A few times over, as one action makes what the next one works on."""
    actions = list(user.one(_desks(user)).actions)
    for action in user.some(actions, 4):
        with suppress(GivenUp):
            user.use(action)
    user.use(user.one(actions))


def act_on_a_desks_line(user):
    listings = (listing for desk in _desks(user) for listing in desk.listings if listing.actions)
    listing, lines = user.one((each, lines) for each in listings if (lines := list(each.lines(user.table))))
    user.use(user.one(listing.actions), **user.one(lines).values)
