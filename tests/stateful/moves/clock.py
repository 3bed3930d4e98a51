"""The clock, its deadlines, and the dice box."""

from models.actions import clock, deadlines, dice_box, exploring
from models.campaign.pace import search_stretch, travel_stretch
from models.campaign.records import Deadline
from models.core.clock import DAY, HOUR, MINUTE

SPANS = (1, 7, MINUTE, 10 * MINUTE, HOUR, DAY)


def let_time_pass(user):
    now, rounds = user.campaign.now, user.one(SPANS)
    user.do(clock.pass_time, rounds)
    assert user.campaign.now == now + rounds


def _until(user, rounds):
    """When the clock should stop."""
    now = user.campaign.now
    return min([now + rounds, *(each.due for each in user.campaign.all(Deadline) if each.stops and each.due > now)])


def wait(user):
    rounds = user.one(SPANS)
    until = _until(user, rounds)
    user.do(clock.wait, rounds)
    assert user.campaign.now == until


def rest(user):
    until = _until(user, 8 * HOUR)
    user.do(clock.rest)
    assert user.campaign.now == until


def count_a_fight(user):
    user.do(clock.fight)


def search_or_travel(user):
    if user.maybe():
        user.do(exploring.search, search_stretch("20 x 30"))
    else:
        user.do(exploring.travel, travel_stretch(user.one(["6 miles", "50 miles"]), 30))


def set_a_deadline(user):
    due, repeats = user.campaign.now + user.one(SPANS), user.one([0, 0, DAY])
    user.do(deadlines.set_deadline, user.name(), due, user.maybe(), user.maybe(), repeats=repeats)


def remove_a_deadline(user):
    user.do(deadlines.remove_deadline, user.record(Deadline).id)


def answer_a_deadline(user):
    user.do(deadlines.set_deadline, "The bell", user.campaign.now + MINUTE)
    user.do(clock.wait, HOUR)
    user.do(user.one([deadlines.dismiss, deadlines.go_on]))


def roll_dice(user):
    change = user.do(dice_box.roll_dice, user.one(["4d6kh3", "1d20+5", "d"]), user.maybe())
    assert change.log and not change.put
