"""Preparing an encounter, and what is done with one that is over."""

from models.actions.fight.order import board
from models.actions.fight.order.joining import brought_in
from models.actions.fight.setup import encounters, loot, staging
from models.creature.creature import Creature
from models.encounter.records import Encounter, Figure
from tests.stateful.moves.fight import end_the_fight


def _bring_in(user, action, *arguments):
    hidden, surprised = user.maybe(0.2), user.maybe(0.2)
    user.do(lambda table: brought_in(table, action(table, *arguments), hidden, surprised))


def prepare_one(user):
    encounter = user.do(staging.add_encounter, user.name()).put[0].id
    user.do(staging.add_party, encounter)
    _bring_in(user, staging.add_monsters, encounter, user.one(user.library.creatures), user.number(1, 2))


def add_monsters(user):
    encounter, count = user.record(Encounter, lambda each: each.stage != "over"), user.number(1, 2)
    before, side = len(user.campaign.all(Figure)), user.one(encounter.sides).id
    _bring_in(user, staging.add_monsters, encounter.id, user.one(user.library.creatures), count, side, user.maybe())
    assert len(user.campaign.all(Figure)) <= before + count  # none until a question about them is answered


def add_someone_or_a_copy(user):
    encounter, who = user.record(Encounter, lambda each: each.stage != "over"), user.creature().id
    if user.maybe():
        _bring_in(user, staging.add_figures, encounter.id, [who], user.one(encounter.sides).id)
    else:
        _bring_in(user, staging.add_copies, encounter.id, who)


def remove_a_figure(user):
    user.do(staging.remove_figures, [user.record(Figure).id])


def keep_an_extra(user):
    user.do(staging.keep_extra, user.record(Creature, lambda creature: creature.role == "extra").id)


def add_or_remove_a_side(user):
    encounter = user.record(Encounter)
    user.do(
        *user.one([(encounters.add_side, encounter.id), (encounters.remove_side, encounter.id, encounter.sides[-1].id)])
    )


def lay_treasure(user):
    user.do(encounters.add_treasure, user.record(Encounter).id, user.one(["120 gp", "+1 dagger", "3 torches", "?"]))


def duplicate_or_remove(user):
    user.do(user.one([encounters.duplicate_encounter, encounters.remove_encounter]), user.record(Encounter).id)


def _one_that_is_over(user):
    if not user.campaign.where(Encounter, "stage", "over"):
        end_the_fight(user)
    return user.record(Encounter, lambda each: each.stage == "over").id


def reset_or_reopen(user):
    user.do(user.one([encounters.reset_encounter, encounters.reopen_encounter]), _one_that_is_over(user))


def take_what_was_left(user):
    encounter = _one_that_is_over(user)
    takers = {lot.key: user.hero().id for lot in user.some(loot.loot_of(user.table, encounter).lots)}
    user.do(loot.take_loot, encounter, takers, [user.hero().id])


def let_players_roll(user):
    user.do(board.set_own_dice, not user.campaign.info.own_dice)
