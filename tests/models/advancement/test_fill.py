import pytest

from models.actions.building import insert_levels
from models.actions.filling import fill_in
from models.advancement.problems import problems
from models.advancement.style import preferences
from models.advancement.wealth import expected_wealth, worth_of_gear
from models.content.items import Use
from models.content.library import Library
from models.creature.creature import TakenFeat
from tests.builders import do, empty_table, with_character, with_monster

TABLE = empty_table()
RACES = [race.id for race in TABLE.library.races]
WAYS_IN = {
    "arcane-archer": ("elf", "fighter 6, wizard 1"),
    "arcane-trickster": ("human", "rogue 3, wizard 5"),
    "archmage": ("human", "wizard 13"),
    "assassin": ("halfling", "rogue 5"),
    "blackguard": ("half-orc", "fighter 7"),
    "dragon-disciple": ("gnome", "sorcerer 5"),
    "duelist": ("elf", "fighter 7"),
    "dwarven-defender": ("dwarf", "fighter 7"),
    "eldritch-knight": ("human", "fighter 1, wizard 5"),
    "hierophant": ("dwarf", "cleric 13"),
    "horizon-walker": ("half-elf", "ranger 5"),
    "loremaster": ("gnome", "wizard 7"),
    "mystic-theurge": ("human", "wizard 3, cleric 3"),
    "shadowdancer": ("halfling", "rogue 7"),
    "thaumaturgist": ("human", "cleric 7"),
}


def finished(table, creature_id):
    return do(table, fill_in, creature_id, wealth=expected_wealth(table.sheet(creature_id)))


def built(levels, body="", race="human"):
    table, creature_id = with_character(body, table=TABLE, levels=levels, race=race)
    return finished(table, creature_id).sheet(creature_id)


def feats_of(sheet):
    return {(feat.id, feat.choice) for feat in sheet.creature.feats}


@pytest.mark.parametrize("entry", TABLE.library.classes.offered, ids=lambda entry: entry.id)
def test_every_class_at_every_level_is_filled_in_without_problems(entry):
    for level in range(1, min(20, entry.most_levels) + 1):
        race, before = WAYS_IN[entry.id] if entry.category == "prestige" else (RACES[level % len(RACES)], "")
        sheet = built(f"{before}, {entry.name} {level}".lstrip(", "), race=race)
        assert (level, race, problems(sheet)) == (level, race, [])
        assert worth_of_gear(sheet) + sheet.creature.coins.value <= expected_wealth(sheet)


def test_a_character_filled_in_level_by_level_has_no_problems():
    table, creature_id = with_character(table=TABLE, levels="rogue 1")
    for class_id in ["fighter", "rogue", "wizard", "ranger", "ranger", "rogue", "cleric", "fighter", "wizard"]:
        table = do(do(table, fill_in, creature_id), insert_levels, creature_id, class_id)
    assert problems(do(table, fill_in, creature_id).sheet(creature_id)) == []


def test_choices_already_made_are_kept_and_built_on():
    body = 'abilities = { str = 15 }\nfeats = ["Great Cleave"]\nskills = { Hide = 2 }\ngear = ["halberd"]'
    sheet = built("fighter 6", body)
    assert sheet.creature.abilities["str"] == 15
    assert sheet.creature.feats[0] == TakenFeat("great-cleave")
    assert {("cleave", ""), ("power-attack", ""), ("weapon-focus", "halberd")} <= feats_of(sheet)
    assert sheet.ranks("hide") >= 2
    assert "Halberd" in sheet.attacks[0].name
    assert problems(sheet) == []


def test_feats_suit_the_weapon_in_hand():
    sheet = built("fighter 4", 'abilities = { dex = 16 }\ngear = [{ item = "longbow", use = "both hands" }]')
    assert {("point-blank-shot", ""), ("rapid-shot", ""), ("weapon-focus", "longbow")} <= feats_of(sheet)
    assert not sheet.inventory.shields


def test_a_nimble_character_gets_a_finesse_weapon_and_the_feat():
    sheet = built("rogue 3")
    assert ("weapon-finesse", "") in feats_of(sheet)
    assert "rapier" in sheet.attacks[0].name.lower()


def test_a_ninth_level_fighter_wears_and_wields_most_of_the_levels_wealth():
    sheet = built("fighter 9")
    assert worth_of_gear(sheet) > 0.9 * expected_wealth(sheet)
    assert sheet.inventory.held(Use.MAIN_HAND)[0].gear.enhancement >= 1
    assert sheet.stat("ac").total >= 24
    assert sheet.creature.xp == 36_000


@pytest.mark.parametrize("levels", ["wizard 9", "sorcerer 9", "monk 9"])
def test_those_whom_armor_hinders_get_none(levels):
    assert not built(levels).inventory.protection


def test_a_casters_best_score_is_the_one_that_it_casts_with():
    assert built("sorcerer 8").creature.abilities["cha"] == 15
    assert built("druid 8").creature.increases == ("wis", "wis")


def test_filling_in_twice_changes_nothing_more():
    table, creature_id = with_character(table=TABLE, levels="cleric 7")
    table = finished(table, creature_id)
    assert not fill_in(table, creature_id, wealth=expected_wealth(table.sheet(creature_id)))


def test_without_a_wealth_no_gear_is_added_and_no_coin_spent():
    table, creature_id = with_character("coins = { gp = 500 }", table=TABLE, levels="fighter 3")
    sheet = do(table, fill_in, creature_id).sheet(creature_id)
    assert (sheet.items, sheet.creature.coins.gp) == ((), 500)


def test_a_characters_own_coins_pay_for_its_gear():
    table, creature_id = with_character("coins = { gp = 90 }", table=TABLE)
    sheet = do(table, fill_in, creature_id, wealth=9000).sheet(creature_id)
    assert sheet.items
    assert worth_of_gear(sheet) + sheet.creature.coins.value == 9000


@pytest.mark.parametrize("name", ["ogre", "troll", "goblin", "owlbear", "aboleth"])
def test_a_monster_with_class_levels_is_filled_in(name):
    table, creature_id = with_monster(name, table=TABLE)
    table = do(table, insert_levels, creature_id, "barbarian", count=5)
    alignment = [text for text in problems(table.sheet(creature_id)) if "alignment" in text]
    assert problems(finished(table, creature_id).sheet(creature_id)) == alignment


def test_the_preferences_name_only_what_the_compendium_has():
    library, known = Library(), preferences()
    styles = [*known.role.values(), *known.classes.values(), *known.option.values()]
    items = [i for s in styles for key in ("weapons", "nimble", "missiles", "armor", "kit") for i in s.get(key, ())]
    items += [s[key] for s in styles for key in ("shield", "sidearm", "off_hand") if s.get(key)]
    items += [i for s in styles for ids in s.get("magic", ()) for i in ids]
    items += [i for ladder in known.ladder for i in ladder.items]
    feats = [
        f.partition(":")[0] for names in (*(s.get("feats", ()) for s in styles), *known.weapon.values()) for f in names
    ]
    options = [*known.option, *(option for s in styles for option in s.get("options", ()))]
    assert [item for item in items if item not in library.items] == []
    assert {feat for feat in feats if feat not in library.feats} == {"weapon"}
    assert [skill for s in styles for skill in s.get("skills", ()) if skill not in library.skills] == []
    assert [option for option in options if option not in library.options and option not in library.domains] == []
    assert [class_id for class_id in known.classes if class_id not in library.classes] == []
    assert [name for s in styles for name in s.get("properties", ()) if name not in library.properties] == []
