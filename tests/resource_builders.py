"""Short ways to give a test's characters pools, spells and house rules."""

from models.actions.casting import cast
from models.actions.creatures import edit_creature
from models.actions.fight.parts import parts
from models.actions.fight.setup.ending import Ending, end_fight, offers
from models.actions.spells import learn, prepare
from models.campaign.routine import Cast
from models.creature.repertoire import Version
from models.houserules.registry import RULES
from models.houserules.switches import set_rule
from tests.fight_builders import Arena


def arena_with(rule, settings=None):
    arena = Arena(rule)
    for name, value in (settings or {}).items():
        arena.do(set_rule, RULES[rule], name, value)
    return arena


def caster(arena, levels, *spells, name="Mira"):
    """With scores of 10 but for a casting ability of 19, and these spells known and prepared."""
    class_id = levels.split()[0]
    who = arena.character(name=name, levels=levels)
    edit(arena, who, abilities={{"wizard": "int", "sorcerer": "cha"}.get(class_id, "wis"): 19})
    for spell in dict.fromkeys(spells) if class_id in ("wizard", "sorcerer") else ():
        if class_id == "sorcerer" or arena.table.library.spells[spell].levels["wizard"]:
            arena.do(learn, who, class_id, spell)
    for spell in spells if class_id != "sorcerer" else ():
        arena.do(prepare, who, class_id, Version(spell))
    return who


def casts(arena, who, *spells):
    for spell in spells:
        arena.do(cast, Cast(who, Version(spell), arena.table.creature(who).levels[0]))


def edit(arena, who, **fields):
    arena.do(edit_creature, who, "test", **fields)


def left(arena, who, name):
    return next(pool.left for pool in arena.sheet(who).pools if pool.name == name)


def ready(arena, who):
    """The prepared spells that are not cast yet."""
    (repertoire,) = arena.table.creature(who).spells.values()
    return sorted(entry.version.spell for entry in repertoire.prepared if not entry.used)


def spent_levels(arena, who):
    (repertoire,) = arena.table.creature(who).spells.values()
    return sorted(slot.level for slot, _ in repertoire.used().elements())


def action(arena, label):
    ruleset = arena.table.ruleset
    found = [*(move.action for move in ruleset.combat.parts.moves), *(a for d in ruleset.desks for a in d.actions)]
    return next(each for each in found if each.label == label)


def run(arena, label, *dice, **values):
    return arena.do(action(arena, label).perform, values, dice=dice)


def end(arena, offered=True):
    keys = frozenset(offer.key for offer in offers(arena.table, ()) if offered)
    return arena.do(end_fight, Ending(offers=keys))


def badges(arena, who):
    return [word for badge in parts(arena.table).badges for word in badge(arena.table, arena.figure(who))]


def next_round(arena):
    acting = arena.acting
    arena.next_turn()
    while arena.acting != acting:
        arena.next_turn()
