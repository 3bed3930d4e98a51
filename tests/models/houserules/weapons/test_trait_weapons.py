import pytest

from models.actions.homebrew import add_entry
from models.core.money import GP
from models.core.weight import POUND
from models.gear.labels import statistics
from models.gear.price import cost
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from models.houserules.weapons import traits as t
from models.houserules.weapons.trait_versions import PRESETS
from models.houserules.weapons.traits import Build, build_of
from models.stats.size import Size
from tests.builders import attack_with, do, with_character, with_monster
from tests.models.houserules.arming import armed, faults, gear_lines, gear_of, lost, table_with

RULE = "trait-weapons"
NIMBLE = "abilities = { str = 12, dex = 16 }\n"


def with_design(build, name="Warblade", table=None):
    table = table or table_with(RULE)
    return do(table, add_entry, table.ruleset.gear.designed_weapon(name, build.weapon()))


@pytest.mark.parametrize(
    ("name", "words", "dice", "reach"),
    [
        ("knife", "Light Simple", "1d4", (0, 0)),
        ("rock", "Light Simple, Ranged 1, Reduced Damage 1", "1d3", (10, 5)),
        ("rapier", "Medium Martial, Basket Hilt, Paired, Finesse", "1d6", (0, 0)),
        ("dagger", "Light Martial, Ranged 1, Hybrid", "1d4", (10, 5)),
        ("sling", "Light Simple, Ranged 2, Slow Reload 1, Reduced Damage 1", "1d3", (30, 10)),
        ("spiked chain", "Heavy Custom, Increased Damage 1, Tripping, Disarming, Basket Hilt, Finesse", "1d12", (0, 0)),
        ("longsword", "Medium Martial, Increased Damage 1", "1d8", (0, 0)),
        ("greatsword", "Heavy Martial, Increased Damage 1", "1d12", (0, 0)),
    ],
)
def test_the_published_examples(name, words, dice, reach):
    gear = gear_of(table_with(RULE), name)
    shown, build = dict(statistics(gear)), build_of(gear.weapon)
    assert (shown["Weapon"], shown["Damage"], shown["Critical"]) == (words, dice, "×2")
    assert (gear.weapon.range, build.increments, gear.weapon.types, build.objections()) == (*reach, (), [])


def test_the_rapier_uses_up_its_budget_and_cannot_trade_for_damage():
    rapier = PRESETS["rapier"]
    assert rapier.spent == rapier.budget == 2
    traded = rapier.with_rank(t.PAIRED, 0).with_rank(t.INCREASED, 1)
    assert traded.objections() == ["Finesse leaves a Martial weapon no Increased Damage"]
    assert "Finesse leaves" in faults(with_design(traded), "warblade")


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (Build("two-handed", "simple", {t.TRIPPING: 1, t.REDUCED: 1}), "only Ranged and Hybrid"),
        (Build("two-handed", "martial", {t.INCREASED: 2}), "1 rank of Increased Damage at most"),
        (Build("one-handed", "martial", {t.HYBRID: 1}), "Hybrid needs Ranged"),
        (Build("light", "martial", {t.INCREASED: 1}), "every Light weapon has"),
        (Build("two-handed", "martial", {t.FINESSE: 1}), "cannot take Finesse"),
        (Build("light", "simple", {t.RANGED: 2, t.REDUCED: 2}), "budget is 1"),
        (
            Build("light", "martial", {t.PAIRED: 1, t.TRIPPING: 1, t.DISARMING: 1, t.AMMO: 1, t.RELOAD: 3}),
            "budget is 2",
        ),
    ],
)
def test_illegal_builds_say_why(build, reason):
    assert reason in "; ".join(build.objections())


@pytest.mark.parametrize(
    ("wielder", "takers"),
    [
        (
            Size.MEDIUM,
            {"Light Simple", "Light Martial", "Light Custom", "Medium Martial", "Medium Custom", "Heavy Custom"},
        ),
        (Size.SMALL, {"Light Martial", "Light Custom", "Medium Custom"}),
    ],
)
def test_finesse_goes_by_the_size_of_the_wielder(wielder, takers):
    builds = [Build(size, category) for size in t.SIZES for category in t.CATEGORIES]
    assert {str(build) for build in builds if not build.with_rank(t.FINESSE, 1).objections(wielder)} == takers


@pytest.mark.parametrize(
    ("race", "name", "ability"),
    [
        ("human", "knife", "Dex"),
        ("human", "rapier", "Dex"),
        ("human", "longsword", "Str"),
        ("halfling", "dagger", "Str"),
        ("halfling", "rapier", "Str"),
        ("halfling", "short sword", "Dex"),
    ],
)
def test_weapon_finesse_follows_the_trait(race, name, ability):
    sheet = armed(table_with(RULE), name, race=race, more=NIMBLE + 'feats = ["Weapon Finesse"]')
    assert ability in [part.source for part in sheet.attacks[0].to_hit.parts]


def test_every_weapon_has_a_legal_version_that_works_at_the_same_distance():
    table = table_with(RULE)
    pairs = [(kind.weapon, table.rulebook.outfitter.kind(kind.id).weapon) for kind in table.library.items]
    pairs = [(plain, version) for plain, version in pairs if build_of(version)]
    assert len(pairs) > 60
    assert all(not build_of(version).objections() and plain.delivery == version.delivery for plain, version in pairs)


def test_dex_takes_the_place_of_str_at_range():
    sheet = armed(table_with(RULE), "dagger", more=NIMBLE)
    thrown = attack_with(sheet, "dagger", "ranged")
    assert (sheet.attacks[0].damage_text, thrown.damage_text, thrown.notes) == ("1d4+1", "1d4+3", ("5 increments",))
    assert "in place of Str" in lost(thrown.damage_bonus)["Str"]


@pytest.mark.parametrize(
    ("main", "off", "feats", "bonuses"),
    [
        ("rapier", "rapier", '["Two-Weapon Fighting"]', [2, 2]),
        ("rapier", "short sword", '["Two-Weapon Fighting"]', [2, 2]),
        ("rapier", "dagger", '["Two-Weapon Fighting"]', [0, 0]),
        ("rapier", "rapier", "[]", [-4, -8]),
    ],
)
def test_two_paired_weapons_and_the_feat_take_no_penalty(main, off, feats, bonuses):
    sheet = armed(table_with(RULE), main, off, more=f"{NIMBLE}feats = {feats}")
    assert [attack.bonuses[0] for attack in sheet.attacks[:2]] == bonuses


def test_improved_critical_is_one_more_die_and_nothing_widens_the_threat():
    more = 'feats = ["Improved Critical (greataxe)"]'
    attack = armed(table_with(RULE), "greataxe", levels="fighter 8", more=more).attacks[0]
    assert (attack.critical_text, list(map(str, attack.critical_extra))) == ("×2", ["1d12"])
    assert "natural 20 only" in lost(attack.threat_width)["Improved Critical (greataxe)"]


@pytest.mark.parametrize(
    ("rank", "action"), [(1, "a move action"), (2, "a standard action"), (3, "two standard actions")]
)
def test_slow_reload_allows_one_shot(rank, action):
    table = with_design(Build("two-handed", "martial", {t.RANGED: 2, t.RELOAD: rank}), "Arbalest")
    attack = armed(table, "arbalest", levels="fighter 6").attacks[0]
    assert (attack.bonuses, attack.range, attack.notes[0]) == ((6,), 30, f"reloading is {action}")


def test_traits_for_a_fight_are_notes():
    notes = armed(table_with(RULE), "spiked chain").attacks[0].notes
    assert notes == ("advantage on trips", "a critical may disarm instead", "foes disarm it with disadvantage")


@pytest.mark.parametrize(
    ("levels", "name", "feats", "bonus"),
    [
        ("wizard 1", "morningstar", "[]", 0),
        ("wizard 1", "longsword", "[]", -4),
        ("cleric 1", "dagger", "[]", 0),
        ("fighter 1", "warblade", "[]", -3),
        ("fighter 1", "warblade", '["Exotic Weapon Proficiency (warblade)"]', 1),
    ],
)
def test_proficiency(levels, name, feats, bonus):
    table = with_design(Build("one-handed", "exotic"))
    assert armed(table, name, levels=levels, more=f"feats = {feats}").attacks[0].bonuses == (bonus,)


def test_a_simple_weapon_takes_neither_enchantment_nor_focus():
    table = table_with(RULE)
    assert (faults(table, "+1 knife"), faults(table, "+1 dagger")) == ("a Simple weapon takes no enchantment", "")
    attack = armed(table, "club", more='feats = ["Weapon Focus (club)"]').attacks[0]
    assert (attack.bonuses, list(lost(attack.to_hit))) == ((1,), ["Weapon Focus (club)"])


@pytest.mark.parametrize(
    ("name", "settings", "price", "weight"),
    [
        ("knife", {}, 2, 1),
        ("rapier", {}, 15, 4),
        ("spiked chain", {}, 100, 8),
        ("spiked chain", {"heavy_price": 30, "custom_price": 150, "heavy_weight": 6}, 45, 6),
    ],
)
def test_price_and_weight_go_by_size(name, settings, price, weight):
    table = table_with(RULE, **settings)
    gear = gear_of(table, name)
    assert (cost(gear, table.library).price.total, gear.weight) == (price * GP, weight * POUND)


@pytest.mark.parametrize(
    ("name", "dice"), [("Small greatsword", "1d8"), ("Large greatsword", "2d8"), ("Small rock", "1d3")]
)
def test_size_moves_along_the_steps(name, dice):
    assert str(gear_of(table_with(RULE), name).damage) == dice


def test_a_property_is_not_barred_by_the_lack_of_a_damage_type():
    table = table_with(RULE)
    assert not faults(table, "+1 vorpal longsword")
    assert "natural 20 only" in faults(table, "+1 keen longsword")


def test_a_monster_stays_armed():
    table, who = with_monster("orc", table=table_with(RULE))
    assert [(a.bonuses, a.damage_text) for a in table.sheet(who).attacks[:2]] == [((4,), "1d8+4"), ((1,), "1d6")]


def test_a_designed_weapon_works_with_the_rule_off_and_keeps_its_traits():
    table = with_design(Build("two-handed", "martial", {t.INCREASED: 1, t.RANGED: 2, t.RELOAD: 1}), "Arbalest")
    table, who = with_character(gear_lines("arbalest"), table=table)
    off = do(table, switch_rule, RULES[RULE], False)
    shot = off.sheet(who).attacks[0]
    assert (shot.kind, shot.damage_text, shot.range, shot.notes) == (
        "ranged",
        "1d12",
        30,
        ("reloading is a move action",),
    )
    assert do(off, switch_rule, RULES[RULE], True).sheet(who).attacks == table.sheet(who).attacks
