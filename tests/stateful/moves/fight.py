"""Running a fight. Each move starts one if none is running, and most answer the questions that they raise."""

from models.actions import casting
from models.actions.fight import play
from models.actions.fight.attack.strike import Strike
from models.actions.fight.order import board, shorthand
from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.order.turns import NextTurn, StartFight, StepIn
from models.actions.fight.parts import parts
from models.actions.fight.setup import ending, loot
from models.campaign.fight import Fight
from models.campaign.routine import Cast, Target
from models.core.prompt import Prompt
from models.creature.attack_table import attack_table
from models.creature.repertoire import Version
from models.creature.spell_like import innate_spells
from models.creature.spell_list import spell_lists
from models.encounter.records import Encounter

MOST_QUESTIONS = 12


def _answer(user):
    prompt = user.campaign.all(Prompt)[0]
    given = str(user.number(*prompt.span)) if prompt.span and user.maybe() else user.one(prompt.options or [""])
    user.do(*((play.dismiss, prompt.id) if user.maybe(0.1) else (play.answer, prompt.id, given)))


def _do(user, *action):
    """Now and then a question is left standing, for the moves of other pages to meet."""
    if action:
        user.do(*action)
    for _ in range(MOST_QUESTIONS):
        if user.campaign.all(Prompt) and user.maybe(0.9):
            _answer(user)


def _fight(user):
    if not Fight.running(user.campaign):
        encounter = user.record(Encounter, lambda each: each.stage == "prepared").id
        _do(user, play.perform, StartFight(encounter=encounter, grouped=user.maybe()))
    return user.one(filter(None, [Fight.running(user.campaign)]))


def _actor(user, fight):
    """Most often the one whose turn it is."""
    acting = fight.acting and fight.acting.creature
    return acting if acting and user.maybe(0.7) else user.one(fight.creatures)


def next_turn(user):
    fight = _fight(user)
    for _ in range(user.number(1, 5)):
        _do(user, play.perform, NextTurn())
    assert Fight.of(user.campaign, fight.encounter.id).encounter.round >= fight.encounter.round


def delay_or_step_in(user):
    waiting = [figure for figure in _fight(user).order if figure.waiting]
    deed = StepIn(figure=user.one(waiting).id) if waiting else NextTurn(waiting=user.one(["delay", "ready"]))
    _do(user, play.perform, deed)


def attack(user):
    fight = _fight(user)
    attacker = _actor(user, fight)
    row = user.one(attack_table(user.table.sheet(attacker), proposals=False)).row
    _do(user, play.perform, Strike(attacker=attacker, target=user.one(fight.creatures), row=row, full=user.maybe()))


def attack_with_a_players_own_die(user):
    fight, hero = _fight(user), user.hero().id
    user.do(board.set_own_dice, True)
    user.do(play.perform, Strike(attacker=hero, target=user.one(fight.creatures)))
    user.record(Prompt)
    _answer(user)


def type_a_wound(user):
    targets = tuple(user.some(_fight(user).creatures))
    _do(user, shorthand.deal, targets, shorthand.read_shorthand(user.one(["-7", "-2d6 fire", "-30", "+5"])))


def cast_at_someone(user):
    fight = _fight(user)
    sheet = user.sheet(lambda sheet: sheet.creature.id in fight.creatures and (sheet.casters or innate_spells(sheet)))
    targets, who = tuple(map(Target, user.some(fight.creatures, 2))), sheet.creature.id
    listed = ((each.class_id, spell) for each in spell_lists(sheet) for level in each.levels for spell in level.spells)
    casts = [Cast(who, spell.version, class_id, targets=targets) for class_id, spell in listed]
    casts += [Cast(who, Version(innate.spell.id), targets=targets) for innate in innate_spells(sheet)]
    _do(user, casting.cast, user.one(casts))


def use_the_turns_menu(user):
    fight = _fight(user)
    actor = _actor(user, fight)
    offered = (move for move in parts(user.table).moves if move.offered(user.table, fight.figure_of(actor)))
    user.use(user.one(offered).action, actor=actor)
    _do(user)


def rearrange_the_board(user):
    fight = _fight(user)
    figure = user.one(fight.order)
    edits = (
        (set_initiative, [figure.id], user.number(-2, 30)),
        (board.move_in_order, figure.id, user.maybe()),
        (board.change_side, [figure.id], user.one(fight.encounter.sides).id),
        (board.hide, [figure.id], not figure.hidden),
        (board.rename, figure.id, user.name()),
        (board.leave, [figure.id]),
    )
    _do(user, *user.one(edits))


def end_the_fight(user):
    fight, hero = _fight(user), user.hero().id
    defeated = tuple(user.some(ending.undefeated(fight) or fight.creatures, 6))
    lots = loot.loot_of(user.table, fight.encounter.id, defeated).lots
    takers = {lot.key: hero for lot in lots if user.maybe(0.3)}
    terms = ending.Ending(defeated=defeated, finished_off=user.maybe(), xp={hero: 300}, takers=takers, sharers=(hero,))
    user.do(ending.end_fight, terms)
    assert not Fight.running(user.campaign)
