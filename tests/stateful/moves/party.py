"""Building a character, and what befalls it: effects, wounds, spells, pools and forms."""

from models.actions import (
    building,
    casting,
    companions,
    creatures,
    effects,
    filling,
    forms,
    pools,
    rolls,
    routines,
    spells,
)
from models.advancement.build import Build
from models.campaign.routine import Cast, Routine, Target
from models.core.money import GP
from models.creature.attack_table import row_of
from models.creature.creature import Creature, TakenFeat
from models.creature.open_forms import form_entries, open_forms
from models.creature.repertoire import Version
from models.creature.spell_access import accesses
from models.creature.spell_items import powers
from models.creature.spell_list import spell_lists
from models.stats.abilities import ABILITIES
from models.stats.modifier import BonusType, Modifier


def make_a_character(user):
    who = user.do(building.start_character, user.name()).put[0].id
    user.document.select(who)
    user.do(building.roll_abilities, who)
    user.do(building.insert_levels, who, user.one(user.library.classes).id, count=user.number(1, 4))
    user.do(filling.fill_in, who, wealth=user.one([0, 900 * GP]))


def add_a_monster(user):
    user.document.select(user.do(creatures.add_monster, user.one(user.library.creatures)).put[0].id)


def duplicate(user):
    sheet, before = user.sheet(), user.all_items()
    user.do(creatures.duplicate_creature, sheet.creature.id)
    assert user.all_items() == before + sum(item.count for item in sheet.items)


def remove(user):
    who = user.creature().id
    user.do(creatures.remove_creature, who)
    assert not user.campaign.find(Creature, who)


def rename(user):
    user.do(creatures.edit_creature, user.who(), "name", name=user.name())


def choose_a_race(user):
    user.do(building.choose_race, user.who(), user.one(user.one([user.library.races, user.library.creatures])).id)


def set_a_score(user):
    user.do(building.set_scores, user.who(), {user.one(ABILITIES): user.number(1, 24)})


def gain_a_level(user):
    creature, class_id = user.sheet().creature, user.one(user.library.classes).id
    user.do(building.insert_levels, creature.id, class_id)
    assert user.table.creature(creature.id).levels == (*creature.levels, class_id)


def change_or_lose_a_level(user):
    creature = user.sheet(lambda sheet: sheet.creature.levels).creature
    index = user.number(0, len(creature.levels) - 1)
    if user.maybe():
        user.do(building.remove_level, creature.id, index)
    else:
        user.do(building.change_level, creature.id, index, user.one(user.library.classes).id)


def make_a_class_choice(user):
    sheet = user.sheet(lambda sheet: Build(sheet).choices)
    choice = user.one(choice for choice in Build(sheet).choices if choice.levels)
    option = user.one(user.library.options_in(choice.group))
    user.do(building.set_choice, sheet.creature.id, choice.key, user.number(0, len(choice.levels) - 1), option.id)


def set_ranks(user):
    user.do(building.set_ranks, user.who(), user.one(user.library.skills).id, user.number(0, 16))


def take_or_drop_a_feat(user):
    creature = user.sheet().creature
    if creature.feats and user.maybe(0.3):
        user.do(building.drop_feat, creature.id, user.number(0, len(creature.feats) - 1))
    else:
        user.do(building.take_feat, creature.id, TakenFeat(user.one(user.library.feats).id))


def fill_in_the_rest(user):
    user.do(filling.fill_in, user.who())


def add_a_modifier(user):
    sheet, bonus = user.sheet(), user.number(1, 5)
    user.do(
        creatures.add_modifier,
        sheet.creature.id,
        Modifier(target="initiative", type=BonusType.UNTYPED, value=bonus, source=user.table.new_id()),
    )
    assert user.table.sheet(sheet.creature.id).stat("initiative").total == sheet.stat("initiative").total + bonus


def add_an_effect(user):
    lasting = user.one([user.library.effects, [spell for spell in user.library.spells if spell.modifiers]])
    user.do(effects.add_effect, user.who(), user.one(lasting).id)


def tick_or_remove_an_effect(user):
    effect = user.one(user.sheet(lambda sheet: sheet.effects).effects)
    if user.maybe():
        user.do(effects.switch_effect, effect.id, not effect.active)
    else:
        user.do(effects.remove_effect, effect.id)


def wound_or_heal(user):
    creature, amount = user.sheet().creature, user.number(-40, 20)
    user.do(creatures.change_hit_points, creature.id, amount, nonlethal=user.maybe(0.2))
    assert amount < 0 or user.table.creature(creature.id).damage <= creature.damage


def spend_from_a_pool(user):
    sheet = user.sheet(lambda sheet: sheet.pools)
    pool = user.one(sheet.pools)
    user.do(pools.spend, sheet.creature.id, pool.key, user.one([1, 1, 2, -1]))


def learn_or_prepare_a_spell(user):
    sheet = user.sheet(accesses)
    access, who = user.one(accesses(sheet)), sheet.creature.id
    if access.repertoire.prepared and user.maybe():
        user.do(spells.unprepare, who, access.id, user.one(access.repertoire.prepared))
        user.do(spells.prepare, who, access.id, Version(user.one(access.known).id))
    elif access.repertoire.known and user.maybe():
        user.do(spells.forget, who, access.id, user.one(access.repertoire.known))
    else:
        user.do(spells.learn, who, access.id, user.one(access.class_list).id)


def fill_in_spells(user):
    sheet = user.sheet(accesses)
    access = user.one(accesses(sheet))
    if access.repertoire.prepared:
        user.do(spells.unprepare, sheet.creature.id, access.id, user.one(access.repertoire.prepared))
    user.do(spells.fill_class, sheet.creature.id, access.id)


def _any_casting(user):
    sheet = user.sheet(accesses)
    listed = user.one(spell_lists(sheet))
    spell = user.one(spell for level in listed.levels for spell in level.spells)
    target = user.one([sheet.creature, user.creature()])
    return Cast(sheet.creature.id, spell.version, listed.class_id, targets=(Target(target.id),))


def cast_a_spell(user):
    user.do(casting.cast, _any_casting(user))


def use_a_magic_item(user):
    power = user.one(powers(user.sheet(powers)))
    user.do(casting.use_item, power.holding.item.id, [Target(user.creature().id)], power.spell.id)


def add_or_run_a_routine(user):
    if user.maybe(0.3):
        user.do(routines.add_routine, user.name(), (_any_casting(user), _any_casting(user)))
    user.do(user.one([routines.run_routine, routines.drop_the_gone]), user.record(Routine).id)


def take_a_form(user):
    sheet = user.sheet(form_entries)
    entry = user.one(form_entries(sheet))
    user.do(forms.take_form, sheet.creature.id, entry.id, user.one(open_forms(sheet, entry)).monster.id)
    if user.maybe(0.3):
        user.do(forms.revert, sheet.creature.id)
        assert user.table.sheet(sheet.creature.id).form is None


def switch_a_template(user):
    creature = user.sheet().creature
    template = user.one([user.one(user.library.templates).id, *creature.templates])
    user.do(forms.switch_template, creature.id, template, template not in creature.templates)


def advance_a_monster(user):
    sheet = user.sheet(lambda sheet: sheet.creature.stock)
    user.do(forms.set_hit_dice, sheet.creature.id, sheet.own_shape.body.hit_dice + user.number(-2, 6))


def bond_or_part_with_a_companion(user):
    if user.maybe(0.3):
        user.do(companions.unlink, user.record(Creature, lambda creature: creature.master).id)
    else:
        master = user.sheet(companions.open_bonds)
        bond = user.one(companions.open_bonds(master))
        user.do(companions.link, user.creature().id, master.creature.id, bond.id)


def roll_an_attack(user):
    sheet = user.sheet(lambda sheet: sheet.attacks)
    user.do(rolls.roll_row, sheet.creature.id, row_of(user.one(sheet.attacks)), 15)
