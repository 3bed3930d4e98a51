"""Short ways to set a caster at a table."""

import tomllib

from models.actions.creatures import edit_creature
from models.campaign.routine import Cast, Target
from models.creature.creature import Effect
from models.creature.repertoire import Version
from models.creature.spell_list import spell_lists
from models.exchange.characters.spell_list import read_spells
from models.exchange.lookup import Lookup
from tests.builders import do, with_character

SCORES = "abilities = { int = 16, wis = 16, cha = 16 }"


def with_caster(levels, spells="{}", body="", *, scores=SCORES, name="Ilsa", **options):
    """`spells` is as in a character file, for the first class named."""
    table, who = with_character(f"{scores}\n{body}", levels=levels, name=name, **options)
    value = tomllib.loads(f"spells = {{ {levels.split()[0]} = {spells} }}")["spells"]
    return do(table, edit_creature, who, "spells", spells=read_spells(value, Lookup(table))), who


def casting(table, who, spell, *targets, metamagic=(), heightened=0, choice=""):
    version = Version(spell, metamagic, heightened)
    return Cast(who, version, table.creature(who).levels[0], targets=tuple(map(Target, targets)), choice=choice)


def level_of(table, who, level):
    return next(found for found in spell_lists(table.sheet(who))[0].levels if found.level == level)


def listed(table, who, name):
    return next(s for level in spell_lists(table.sheet(who))[0].levels for s in level.spells if s.name == name)


def effects_on(table, who):
    return {effect.entry: effect for effect in table.campaign.where(Effect, "creature", who) if effect.active}


def item_of(table, who, index=0):
    return table.sheet(who).items[index]
