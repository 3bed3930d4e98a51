from collections import Counter
from itertools import pairwise

import pytest

from models.content.items import Design, Use
from models.content.library import Library
from models.creature.creature import Creature, TakenFeat
from models.creature.prerequisites import unmet
from models.creature.rules import Rulebook
from models.creature.sheet import Sheet
from models.creature.situation import read_situation
from models.gear.item import Item
from models.stats.condition import parse_condition

LIBRARY = Library()
RULEBOOK = Rulebook(LIBRARY)
SHELVES = (LIBRARY.races, LIBRARY.types, LIBRARY.classes, LIBRARY.feats, LIBRARY.options, LIBRARY.domains)
PARTS = [part for shelf in SHELVES for entry in shelf for part in (entry, *entry.features)]
TAGS = {tag for part in PARTS for tag in part.tags}
CASTERS = [entry for entry in LIBRARY.classes if entry.casting]
by_id = {"ids": lambda entry: entry.id}


def build(classes, race="human", feats=(), ranks=None, choices=None, gear=None, when=(), alignment="", **abilities):
    """A sheet from "fighter 2, rogue 3". A feat's choice follows a colon."""
    counts = (part.split() for part in classes.split(", "))
    creature = Creature(
        id="c",
        name="Ilsa",
        race=race,
        alignment=alignment,
        abilities=abilities,
        levels=tuple(name for name, count in counts for _ in range(int(count))),
        feats=tuple(TakenFeat(*feat.split(":")) for feat in feats),
        half_ranks={skill: 2 * number for skill, number in (ranks or {}).items()},
        choices=choices or {},
    )
    items = [Item(id=name, design=Design(item=name), holder="c", use=Use(use)) for name, use in (gear or {}).items()]
    return Sheet(creature, items, (), RULEBOOK, read_situation(when, LIBRARY))


def totals(sheet, *keys):
    return [sheet.stat(key).total for key in keys]


def strike(sheet):
    first = sheet.attacks[0]
    return f"{first.bonuses_text} {first.damage_text}"


def test_the_pack_has_all_that_the_srd_lists():
    assert Counter(entry.category for entry in LIBRARY.classes) == {"base": 11, "npc": 5, "prestige": 15}
    assert len([skill for skill in LIBRARY.skills if not skill.family]) == 36
    assert len([skill for skill in LIBRARY.skills if skill.family == "knowledge"]) == 10
    assert len([feat for feat in LIBRARY.feats if "monster" not in feat.lists]) == 110
    assert len(LIBRARY.options_in("favored enemy")) == 32
    assert (len(LIBRARY.races.offered), sum(each.id != "object" for each in LIBRARY.types)) == (7, 15)


def test_every_class_feat_and_class_feature_says_what_it_does():
    features = [feature for entry in LIBRARY.classes for feature in entry.features if feature.category != "sense"]
    assert [part.name for part in (*LIBRARY.classes, *LIBRARY.feats, *features) if not part.summary] == []


def test_every_weapon_that_a_proficiency_names_exists():
    named = {tag.partition(":")[2] for tag in TAGS if tag.startswith(("proficient:", "martial:"))}
    groups = {"simple", "martial", "light-armor", "medium-armor", "heavy-armor", "shields", "tower-shield", "{choice}"}
    assert named - groups - {item.id for item in LIBRARY.items if item.weapon} == set()


def test_every_tag_that_a_prerequisite_or_situation_asks_for_can_be_had():
    conditions = [text for entry in (*LIBRARY.feats, *LIBRARY.classes) for text in entry.requires.conditions]
    conditions += [status.needs for status in LIBRARY.effects if status.category == "situation"]
    asked = {atom.tag for text in conditions for clause in parse_condition(text) for atom in clause.atoms}
    given = {f"has:{tag}".removesuffix(":{choice}") for tag in TAGS}
    assert [tag for tag in asked if tag.startswith("has:") and not {tag, tag.rpartition(":")[0]} & given] == []


def test_extra_turning_reaches_every_kind_of_turning():
    turnings = [domain.id for domain in LIBRARY.domains if any("ebuke" in pool.name for pool in domain.pools)]
    assert len(turnings) == 5
    for domain in turnings:
        sheet = build("cleric 1", feats=["extra-turning"], choices={"domains": (domain,)})
        assert [pool.size for pool in sheet.pools] == [7, 7]


@pytest.mark.parametrize("entry", LIBRARY.classes.offered, **by_id)
def test_a_class_offers_enough_to_choose_from(entry):
    assert len({feature.name for feature in entry.features}) == len(entry.features)
    for feature in entry.features:
        assert max(feature.levels) <= min(20, entry.most_levels)
        if feature.choice:
            options = LIBRARY.options_in(feature.options or feature.choice)
            assert len(options) >= len(feature.levels)
        if feature.bonus_feat:
            assert len([feat for feat in LIBRARY.feats if feature.bonus_feat in feat.lists]) >= len(feature.levels)


@pytest.mark.parametrize("entry", CASTERS, **by_id)
def test_a_caster_never_loses_a_slot_or_a_spell_by_gaining_a_level(entry):
    casting = entry.casting
    assert bool(casting.known) == (casting.method == "spontaneous")
    for table in filter(None, (casting.slots, casting.known)):
        rows = [[-1 if cell == "-" else int(cell) for cell in row.split()] for row in table]
        assert len(rows) == min(20, entry.most_levels)
        for before, after in pairwise(rows):
            assert len(before) <= len(after)
            assert all(old <= new for old, new in zip(before, after, strict=False))


@pytest.mark.parametrize("entry", LIBRARY.classes.offered, **by_id)
def test_no_number_of_a_class_at_its_last_level_is_below_zero(entry):
    sheet = build(f"{entry.id} {min(20, entry.most_levels)}")
    assert [key for key in sheet.keys if sheet.stat(key).total < 0] == []


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        ("barbarian 20", {"bab": 20, "save.fort": 12, "dr.none": 5, "pool.rage": 6, "speed": 40}),
        ("bard 14", {"special.inspire_courage": 3, "special.bardic_knowledge": 16, "slots.bard.5": 1}),
        ("cleric 5", {"pool.turn_undead": 5, "special.turning_damage": 7, "slots.cleric.3": 1}),
        ("cleric 3, paladin 5", {"pool.turn_undead": 5, "special.turning_level": 5, "special.turning_check": 2}),
        ("druid 18", {"pool.wild_shape": 6, "pool.elemental_wild_shape": 2, "skill.survival": 4}),
        ("druid 3, ranger 5", {"special.animal_companion_level": 5, "special.wild_empathy": 10}),
        ("monk 20", {"ac": 16, "speed": 90, "spell_resistance": 30, "dr.magic": 10, "skill.jump": 24}),
        ("paladin 3", {"caster_level.paladin": 0, "pool.lay_on_hands": 6, "save.will": 5}),
        ("paladin 15", {"caster_level.paladin": 7, "pool.smite_evil": 4, "pool.remove_disease": 4}),
        ("sorcerer 4, wizard 3", {"special.familiar_level": 7, "slots.sorcerer.2": 4}),
        ("adept 4", {"slots.adept.2": 1, "special.familiar_level": 4}),
        ("rogue 5, assassin 10", {"special.death_attack_dc": 22, "slots.assassin.4": 3}),
        ("fighter 6, blackguard 10", {"pool.smite_good": 3, "special.turning_level": 8, "save.ref": 7}),
        ("sorcerer 5, dragon-disciple 10", {"ability.str": 18, "ability.cha": 16, "ac": 14, "speed.fly": 30}),
        ("fighter 6, duelist 8", {"ac": 12, "ac.flat_footed": 10, "initiative": 4, "save.ref": 10}),
        ("fighter 7, dwarven-defender 10", {"ac": 14, "dr.none": 6, "pool.defensive_stance": 5}),
        ("fighter 1, wizard 5, eldritch-knight 10", {"caster_level.wizard": 14, "bab": 13}),
        ("cleric 13, hierophant 5", {"caster_level.cleric": 18, "slots.cleric.7": 1}),
        ("rogue 7, shadowdancer 8", {"pool.shadow_jump": 80}),
    ],
)
def test_class_features_follow_their_tables(classes, expected):
    sheet = build(classes, int=14, wis=14, cha=14)
    assert dict(zip(expected, totals(sheet, *expected), strict=True)) == expected


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        (1, "-2/-2 1d6"),
        (5, "+2/+2 1d8"),
        (9, "+6/+6/+1 1d10"),
        (11, "+8/+8/+8/+3 1d10"),
        (20, "+15/+15/+15/+10/+5 2d10"),
    ],
)
def test_a_flurry_matches_the_monks_table(level, expected):
    assert strike(build(f"monk {level}", when=["flurry of blows"])) == expected


def test_a_flurry_adds_str_only_once_to_a_staff_in_two_hands():
    sheet = build("monk 1", gear={"quarterstaff": "both hands"}, str=16)
    assert strike(sheet) == "+3 1d6+4"
    assert strike(sheet.under(read_situation(["flurry of blows"], LIBRARY))) == "+1/+1 1d6+3"


def test_a_helpless_monk_loses_her_ac_bonus():
    assert totals(build("monk 5", wis=18, when=["helpless"]), "ac") == totals(build("rogue 5", when=["helpless"]), "ac")


def test_a_monk_has_her_bonus_feat_without_its_prerequisites():
    sheet = build("monk 5, fighter 4", choices={"monk feat 1": ("stunning-fist",)}, wis=12)
    assert totals(sheet, "pool.stunning_fist", "special.stunning_fist_dc") == [6, 15]


@pytest.mark.parametrize(("level", "expected"), [(10, [14, 5]), (11, [16, 6]), (20, [18, 10])])
def test_rage_grows_with_the_barbarian(level, expected):
    assert totals(build(f"barbarian {level}", when=["barbarian rage"]), "ability.str", "save.will") == expected


def test_inspire_courage_is_the_bards_own_level_unless_another_is_given():
    assert strike(build("bard 8", when=["inspire courage"])) == "+8/+3 1d3+2"
    assert strike(build("fighter 1", when=["inspire courage 14"])) == "+4 1d3+3"


def test_trap_sense_from_two_classes_stacks():
    sheet = build("barbarian 3, rogue 6")
    assert [line.value for line in sheet.stat("ac").conditional] == [2, 1]
    assert totals(sheet.under(read_situation(["vs traps"], LIBRARY, ["vs:traps"])), "ac") == [13]


@pytest.mark.parametrize(
    ("weapon", "when", "dice"),
    [
        ("rapier", ["flanking"], ["5d6 sneak attack"]),
        ("rapier", ["flanking", "vs undead"], []),
        ("shortbow", ["flanking"], []),
        ("shortbow", ["sneak attack"], ["5d6 sneak attack"]),
    ],
)
def test_sneak_attack_needs_an_opening_and_a_foe_with_vitals(weapon, when, dice):
    sheet = build("rogue 5, assassin 3", gear={weapon: "main hand"}, when=when)
    assert list(map(str, sheet.attacks[0].extra)) == dice


@pytest.mark.parametrize(
    ("gear", "expected"),
    [
        ({"longsword": "main hand"}, "+3 1d8+4"),
        ({"longsword": "both hands"}, "+3 1d8+7"),
        ({"dagger": "main hand"}, "+3 1d4+1"),
        ({}, "+3 1d3+4"),
    ],
)
def test_power_attack_depends_on_the_grip(gear, expected):
    assert strike(build("fighter 5", feats=["power-attack"], gear=gear, when=["power attack 3"], str=13)) == expected


def test_tumbling_improves_a_defense():
    tumbler = {"ranks": {"tumble": 5}}
    assert totals(build("rogue 2", when=["fighting defensively"]), "ac") == [12]
    assert totals(build("rogue 2", when=["fighting defensively"], **tumbler), "ac") == [13]
    assert totals(build("rogue 2", when=["total defense"], **tumbler), "ac") == [16]


def test_only_the_best_cover_counts():
    assert totals(build("rogue 1", when=["cover", "soft cover", "improved cover"]), "ac", "save.ref") == [18, 6]


def test_only_the_best_favored_enemy_bonus_counts():
    choices = {"favored enemy": ("evil-outsider", "fire-outsider"), "favored enemy increase": ("fire-outsider",)}
    sheet = build("ranger 5", choices=choices, when=["vs evil outsider", "vs fire outsider"])
    assert totals(sheet, "skill.spot") == [4]


@pytest.mark.parametrize(("armor", "off_hand"), [("chain-shirt", (9, 4, -1)), ("breastplate", (-1,))])
def test_a_combat_style_needs_light_armor(armor, off_hand):
    gear = {"longsword": "main hand", "dagger": "off hand", armor: "worn"}
    sheet = build("ranger 11", choices={"combat style": ("two-weapon-combat",)}, gear=gear, str=11)
    assert sheet.attacks[1].bonuses == off_hand


def test_an_arcane_archer_enhances_arrows():
    assert strike(build("fighter 1, arcane-archer 3", race="elf", gear={"longbow": "both hands"})) == "+7 1d8+2"


def test_high_arcana_costs_a_slot():
    sheet = build("wizard 13, archmage 1", choices={"high arcana": ("spell-power-archmage",)})
    assert totals(sheet, "caster_level.wizard", "slots.wizard.5") == [15, 2]


def test_far_shot_doubles_a_throw_and_adds_half_to_a_shot():
    sheet = build(
        "fighter 1", feats=["point-blank-shot", "far-shot"], gear={"longbow": "carried", "javelin": "carried"}
    )
    assert sorted(attack.range for attack in sheet.attacks if attack.kind == "ranged") == [60, 150]


def test_feats_add_what_they_say():
    feats = ["toughness", "toughness", "skill-focus:knowledge-arcana", "stealthy", "iron-will"]
    sheet = build("fighter 1", feats=feats)
    assert totals(sheet, "hp", "skill.knowledge_arcana", "skill.hide", "save.will") == [16, 3, 2, 2]


def test_a_halfling_is_small_slow_and_lucky():
    sheet = build("fighter 1", race="halfling")
    assert totals(sheet, "skill.hide", "skill.jump", "save.will", "ac") == [5, -5, 1, 12]


def test_a_dwarfs_bonuses_against_poison_and_spells_stack():
    situation = read_situation(["vs poison", "vs spells"], LIBRARY, ["vs:poison", "vs:spells"])
    assert totals(build("fighter 1", race="dwarf").under(situation), "save.fort") == [7]


@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("barbarian", "NG N NE CG CN CE"),
        ("monk", "LG LN LE"),
        ("druid", "LN NG N NE CN"),
        ("paladin", "LG"),
    ],
)
def test_a_class_takes_only_its_alignments(name, allowed):
    word = {"L": "lawful", "N": "neutral", "C": "chaotic", "G": "good", "E": "evil"}
    sheets = {
        short: build(f"{name} 1", alignment=" ".join(map(word.get, short)))
        for short in ("LG", "LN", "LE", "NG", "N", "NE", "CG", "CN", "CE")
    }
    assert [short for short in sheets if not unmet(sheets[short], LIBRARY.classes[name].requires)] == allowed.split()


@pytest.mark.parametrize(("weapon", "lacking"), [("shortbow", 0), ("longbow", 0), ("longsword", 1)])
def test_an_arcane_archer_needs_focus_in_either_bow(weapon, lacking):
    feats = ["point-blank-shot", "precise-shot", f"weapon-focus:{weapon}"]
    sheet = build("fighter 6, wizard 1", race="half-elf", feats=feats, int=11)
    assert len(unmet(sheet, LIBRARY.classes["arcane-archer"].requires)) == lacking
