import pytest
from msgspec.structs import replace

from models.actions.casting import cast, use_item
from models.actions.creatures import edit_creature
from models.actions.effects import add_effect
from models.campaign.routine import Target
from models.core.clock import HOUR, MINUTE
from models.core.errors import MusterError
from models.creature.creature import Effect
from models.creature.repertoire import Prepared, Slot, Version
from models.creature.spell_items import powers
from tests.builders import attack_with, do, with_character
from tests.spell_builders import casting, effects_on, item_of, level_of, listed, with_caster

EXTEND = ("extend-spell",)
GOOD = 'alignment = "NG"\nchoices = { domains = ["sun", "good"] }'


def time_left(table, who, spell):
    return effects_on(table, who)[spell].ends - table.campaign.now


def test_casting_spends_the_slot_buffs_each_target_and_logs_one_line():
    table, ilsa = with_caster("wizard 5", '["haste"]')
    table, bren = with_character(table=table)
    change = cast(table, casting(table, ilsa, "haste", ilsa, bren))
    after = table.after(change)
    assert [line.text for line in change.log] == ["Ilsa casts Haste on Ilsa and Bren (caster level 5, DC 16)."]
    assert (after.sheet(bren).stat("ac").total, time_left(after, bren, "haste")) == (11, 5)
    assert after.campaign.after(table.campaign.inverse(change)) == table.campaign
    with pytest.raises(MusterError, match="Ilsa has already cast Haste"):
        cast(after, casting(table, ilsa, "haste"))


def test_the_effect_has_the_spells_own_caster_level():
    table, who = with_caster("cleric 3", '["protection from evil"]', GOOD)
    table = do(table, cast, casting(table, who, "protection-from-evil", who))
    assert time_left(table, who, "protection-from-evil") == 4 * MINUTE


@pytest.mark.parametrize(("spell", "rounds"), [("mage-armor", 6 * HOUR), ("detect-magic", 3 * MINUTE), ("flare", 10)])
def test_extend_doubles_a_duration_that_is_not_concentration_or_instantaneous(spell, rounds):
    table, who = with_caster("wizard 3", f'["extended {spell}"]', 'feats = ["extend spell"]')
    table = do(table, cast, casting(table, who, spell, who, metamagic=EXTEND))
    assert time_left(table, who, spell) == rounds


def test_an_instantaneous_spell_leaves_nothing():
    table, who = with_caster("wizard 1", '["magic missile"]')
    assert do(table, cast, casting(table, who, "magic-missile", who)).campaign.all(Effect) == []


def test_a_spell_with_options_needs_a_choice():
    table, who = with_caster("cleric 3", '["resist energy"]')
    with pytest.raises(MusterError, match="needs a choice: acid, cold"):
        cast(table, casting(table, who, "resist-energy", who))
    table = do(table, cast, casting(table, who, "resist-energy", who, choice="fire"))
    assert table.sheet(who).stat("resist.fire").total == 10


def test_a_spell_on_a_weapon_lies_on_the_one_named():
    gear = 'gear = [{ item = "club", use = "main hand" }, "dagger"]'
    table, who = with_caster("cleric 1", '["magic weapon"]', gear)
    on_dagger = replace(casting(table, who, "magic-weapon"), targets=(Target(who, item_of(table, who, 1).id),))
    sheet = do(table, cast, on_dagger).sheet(who)
    assert sheet.effects[0].on == item_of(table, who, 1).id
    assert attack_with(sheet, "club") == attack_with(table.sheet(who), "club")


def test_a_spell_of_forms_gives_the_form_chosen_for_as_long_as_it_lasts():
    table, who = with_caster("wizard 9", '["extended polymorph"]', 'feats = ["extend spell"]\ndamage = 12')
    table = do(table, cast, casting(table, who, "polymorph", who, metamagic=EXTEND, choice="troll"))
    assert (table.sheet(who).form.kind.id, table.creature(who).damage) == ("troll", 3)
    assert time_left(table, who, "polymorph") == 18 * MINUTE


def test_a_personal_spell_is_for_its_caster_or_a_companion():
    table, ilsa = with_caster("sorcerer 1", '["shield"]')
    table, toad = with_character(table=table, name="Toad")
    assert "shield" in effects_on(do(table, cast, casting(table, ilsa, "shield")), ilsa)
    with pytest.raises(MusterError, match="personal"):
        cast(table, casting(table, ilsa, "shield", toad))
    table = do(table, edit_creature, toad, "master", master=ilsa)
    assert "shield" in effects_on(do(table, cast, casting(table, ilsa, "shield", toad)), toad)


def test_a_sorcerer_adds_metamagic_when_casting_and_goes_up_a_level_when_out_of_slots():
    table, who = with_caster("sorcerer 4", '["sleep"]', 'feats = ["extend spell"]')
    table = do(table, cast, casting(table, who, "sleep", metamagic=EXTEND))
    for _ in range(7 + 3):
        table = do(table, cast, casting(table, who, "sleep"))
    assert (level_of(table, who, 1).left, level_of(table, who, 2).left) == (0, 0)
    with pytest.raises(MusterError, match="no 1st-level slot left"):
        cast(table, casting(table, who, "sleep"))


@pytest.mark.parametrize(("levels", "feat"), [("sorcerer 12", "quicken-spell"), ("bard 12", "silent-spell")])
def test_some_metamagic_does_not_work_for_a_class(levels, feat):
    table, who = with_caster(levels, '["sleep"]', f'feats = ["{feat}"]')
    with pytest.raises(MusterError, match="usable with"):
        cast(table, casting(table, who, "sleep", metamagic=(feat,)))


def test_a_spell_above_the_casting_ability_cannot_be_cast():
    table, who = with_caster("wizard 5", '["haste"]', "ability_damage = { int = 4 }")
    with pytest.raises(MusterError, match="Haste needs Int 13"):
        cast(table, casting(table, who, "haste"))


def test_a_cleric_trades_a_spell_that_is_high_enough_and_not_a_domain_spell_for_a_cure():
    table, who = with_caster("cleric 3", '["bless", "silence", "heat metal"]', GOOD)
    cure = casting(table, who, "cure-moderate-wounds", who)
    after = do(table, cast, cure, in_place_of=Prepared(Version("silence"), Slot(2)))
    assert listed(after, who, "Silence").used == 1
    for entry in (Prepared(Version("bless"), Slot(1)), Prepared(Version("heat-metal"), Slot(2, "domain"))):
        with pytest.raises(MusterError, match="cannot be cast in place of"):
            cast(table, cure, in_place_of=entry)
    with pytest.raises(MusterError, match="cannot be cast in place of"):
        cast(table, casting(table, who, "inflict-light-wounds"), in_place_of=Prepared(Version("bless"), Slot(1)))


def test_a_potion_is_drunk_by_its_holder_at_its_own_caster_level():
    table, who = with_character('gear = [{ item = "potion of barkskin (caster level 6)", count = 2 }]')
    table = do(table, use_item, item_of(table, who).id)
    assert (table.sheet(who).stat("ac").total, item_of(table, who).count) == (13, 1)
    assert do(table, use_item, item_of(table, who).id).sheet(who).items == ()


def test_the_last_of_an_item_takes_the_effects_on_it_along():
    table, who = with_character('gear = ["scroll of light"]')
    scroll = item_of(table, who).id
    table = do(table, add_effect, who, "magic-aura", on=scroll)
    table = do(table, use_item, scroll, [Target(who, scroll)])
    assert (table.sheet(who).items, table.campaign.all(Effect)) == ((), [])


def test_a_wand_spends_a_charge_and_stays_when_it_is_empty():
    table, who = with_character('gear = [{ item = "wand of mage armor", charges = 1 }]')
    table = do(table, use_item, item_of(table, who).id, [Target(who)])
    assert (time_left(table, who, "mage-armor"), powers(table.sheet(who))[0].left) == (HOUR, 0)
    with pytest.raises(MusterError, match="no charges left"):
        use_item(table, item_of(table, who).id)


def test_a_charge_comes_out_of_one_wand_of_a_stack():
    table, who = with_character('gear = [{ item = "wand of light", count = 3 }]')
    items = do(table, use_item, item_of(table, who).id).sheet(who).items
    assert [(item.count, item.charges_used) for item in items] == [(2, 0), (1, 1)]


def test_a_staff_has_its_wielders_dc_and_higher_caster_level_and_a_cost_for_each_spell():
    table, who = with_caster("wizard 12", body='feats = ["spell focus (evocation)"]\ngear = ["staff of fire"]')
    fireball = next(power for power in powers(table.sheet(who)) if power.spell.id == "fireball")
    assert (fireball.caster_level.total, fireball.dc.total) == (12, 17)
    with pytest.raises(MusterError, match="choose one"):
        use_item(table, item_of(table, who).id)
    assert item_of(do(table, use_item, item_of(table, who).id, spell_id="wall-of-fire"), who).charges_used == 2


@pytest.mark.parametrize(
    ("levels", "caveat"),
    [("fighter 5", "needs Use Magic Device"), ("wizard 2", "needs a caster level check, DC 6"), ("wizard 5", "")],
)
def test_a_scroll_has_the_least_dc_and_says_what_its_reader_needs(levels, caveat):
    table, who = with_character('gear = ["scroll of fireball"]', levels=levels)
    (power,) = powers(table.sheet(who))
    assert (power.caster_level.total, power.dc.total, power.caveat) == (5, 14, caveat)


def test_an_item_with_daily_rounds_works_for_as_many_as_are_spent():
    table, who = with_character('gear = [{ item = "boots of speed", use = "worn" }]')
    table = do(table, use_item, item_of(table, who).id, [Target(who)], cost=3)
    assert (time_left(table, who, "haste"), powers(table.sheet(who))[0].left_text) == (3, "7 of 10")


def test_each_spell_of_an_item_draws_on_its_own_uses():
    table, who = with_character('gear = ["helm of telepathy", "hand of glory", "ring of invisibility"]')
    table = do(table, use_item, item_of(table, who, 1).id, spell_id="daylight")
    assert [power.left for power in powers(table.sheet(who))] == [None, 1, 0, 1, None]


def test_an_item_that_casts_nothing_is_used_up_or_refused():
    table, who = with_character('gear = [{ item = "torch", count = 2 }, "club"]')
    assert item_of(do(table, use_item, item_of(table, who).id), who).count == 1
    with pytest.raises(MusterError, match="casts no spell"):
        use_item(table, item_of(table, who, 1).id)
