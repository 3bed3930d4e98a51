import re
from collections import Counter
from itertools import product

import pytest

from models.campaign.campaign import Campaign
from models.content.library import Library
from models.core.clock import DAY, HOUR, MINUTE, duration
from models.creature.creature import Creature
from models.exchange.characters.reading import read_character
from models.houserules.switches import table_for
from models.stats.formula import evaluate
from models.stats.targets import split_targets

LIBRARY = Library()
SPELLS = LIBRARY.spells
ALIGNMENTS = {"chaos": "chaotic", "evil": "evil", "good": "good", "law": "lawful"}


def value(entry, target, **variables):
    """What an entry's first modifier of that target comes to."""
    modifier = next(m for m in entry.modifiers if target in split_targets(m.target))
    return evaluate(modifier.value, ({"rolled": 0} | variables).__getitem__)


def rounds(spell, caster_level):
    if spell.rounds is None:
        return duration(spell.duration, caster_level)
    return evaluate(spell.rounds, {"caster_level": caster_level}.__getitem__)


def under(*effects):
    """The sheet of a fighter with Str 6, Dex 14 and no gear."""
    table = table_for(Campaign())
    text = 'name = "Bran"\nrace = "human"\nlevels = ["fighter 4"]\nabilities = { str = 6, dex = 14 }\n'
    table = table.after(read_character(table, f"{text}effects = {list(effects)}"))
    return table.sheet(table.campaign.all(Creature)[0].id)


def test_the_spell_chapter_is_whole_and_the_blackguard_adds_one():
    assert len([spell for spell in SPELLS if spell.id != "corrupt-weapon"]) == 605
    assert SPELLS["corrupt-weapon"].levels == {"blackguard": 1}


@pytest.mark.parametrize("field", ["school", "components", "casting_time", "range", "target", "duration", "summary"])
def test_every_spell_has_its_header_and_a_summary(field):
    assert [spell.id for spell in SPELLS if not getattr(spell, field)] == []


def test_only_a_personal_spell_leaves_out_its_save_and_resistance():
    assert [s.id for s in SPELLS if not (s.save and s.resistance) and not s.range.startswith("Personal")] == []


def test_summaries_are_short():
    assert [e.id for e in (*SPELLS, *LIBRARY.domains) if not 0 < len(e.summary) <= 220] == []


def test_there_are_eight_schools_and_the_universal_spells():
    assert {spell.school for spell in SPELLS} == {
        "abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy",
        "transmutation", "universal",
    }  # fmt: skip


def test_descriptors_are_single_lower_case_terms():
    assert [d for spell in SPELLS for d in spell.descriptors if not re.fullmatch(r"[a-z-]+", d)] == []


def test_each_class_list_has_its_length():
    assert Counter(name for spell in SPELLS for name in spell.levels) == {
        "adept": 67, "assassin": 31, "bard": 164, "blackguard": 26, "cleric": 231, "druid": 169, "paladin": 45,
        "ranger": 51, "sorcerer": 375, "wizard": 377,
    }  # fmt: skip


def test_sorcerers_lack_only_the_spells_about_preparing_spells():
    differing = [s.id for s in SPELLS if s.levels.get("sorcerer") != s.levels.get("wizard")]
    assert differing == ["mages-lucubration", "mnemonic-enhancer"]


def test_every_spell_is_on_a_class_list_or_in_a_domain():
    in_domains = {spell for domain in LIBRARY.domains for spell in domain.spells}
    assert [spell.id for spell in SPELLS if not spell.levels and spell.id not in in_domains] == []


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("Fireball", {"sorcerer": 3, "wizard": 3}),
        ("Heal", {"adept": 5, "cleric": 6, "druid": 7}),
        ("Magic Weapon, Greater", {"cleric": 4, "paladin": 3, "sorcerer": 3, "wizard": 3}),
        ("Poison", {"assassin": 4, "blackguard": 4, "cleric": 4, "druid": 3}),
        ("Holy Smite", {}),
    ],
)
def test_a_spell_has_its_level_on_each_list(name, levels):
    assert SPELLS.find(name).levels == levels


def test_a_spell_that_works_like_another_inherits_only_the_lines_that_it_lacks():
    mass = SPELLS["mass-hold-monster"]
    assert mass.range == SPELLS["hold-person"].range
    assert mass.target.startswith("One or more creatures")
    assert SPELLS["summon-monster-ix"].casting_time == "1 round"


@pytest.mark.parametrize(
    ("spell", "gold", "xp"),
    [
        ("stoneskin", 250, 0),
        ("identify", 100, 0),
        ("raise-dead", 5000, 0),
        ("restoration", 100, 0),
        ("greater-restoration", 0, 500),
        ("wish", 0, 5000),
        ("scrying", 0, 0),  # a focus is not used up
        ("miracle", 0, 0),  # only its greatest uses cost XP
    ],
)
def test_a_casting_costs_what_it_uses_up(spell, gold, xp):
    assert (SPELLS[spell].material_cost, SPELLS[spell].xp_cost) == (gold, xp)


@pytest.mark.parametrize(
    ("spell", "expected"),
    [
        ("haste", 9),
        ("bless", 9 * MINUTE),
        ("barkskin", 90 * MINUTE),
        ("mage-armor", 9 * HOUR),
        ("endure-elements", DAY),
        ("heroes-feast", 12 * HOUR),
        ("acid-arrow", 4),
        ("rage", 9),
        ("cause-fear", 2),
        ("fireball", None),
        ("bestow-curse", None),
    ],
)
def test_a_spell_lasts_as_printed_at_caster_level_nine(spell, expected):
    assert rounds(SPELLS[spell], 9) == expected


def test_a_rolled_duration_has_its_average_in_rounds():
    assert [s.id for s in SPELLS if re.match(r"\d+d\d", s.duration) and s.rounds is None] == []


def test_every_duration_by_level_grows_with_level():
    by_level = [s for s in SPELLS if re.match(r"(\d+|One) [a-z.]+/level", s.duration)]
    assert len(by_level) > 250
    assert [s.id for s in by_level if rounds(s, 10) != 2 * rounds(s, 5)] == []


@pytest.mark.parametrize(
    ("spell", "target", "by_level"),
    [
        ("barkskin", "ac", {1: 2, 5: 2, 6: 3, 9: 4, 12: 5, 20: 5}),
        ("shield-of-faith", "ac", {1: 2, 6: 3, 17: 4, 18: 5, 30: 5}),
        ("divine-favor", "damage", {1: 1, 5: 1, 6: 2, 18: 6, 21: 6}),
        ("greater-magic-weapon", "enhancement", {7: 1, 8: 2, 20: 5, 24: 5}),
        ("magic-vestment", "enhancement", {5: 1, 12: 3, 24: 5}),
        ("resist-energy", "resist.{choice}", {6: 10, 7: 20, 10: 20, 11: 30}),
        ("jump", "skill.jump", {4: 10, 5: 20, 9: 30}),
        ("righteous-might", "dr.evil", {11: 5, 12: 10, 15: 15}),
        ("spell-resistance", "spell_resistance", {9: 21}),
        ("aid", "special.temporary_hit_points", {3: 7, 12: 14}),
        ("ray-of-enfeeblement", "ability.str", {1: -3, 4: -5, 20: -8}),
    ],
)
def test_a_spell_grows_with_caster_level_up_to_its_limit(spell, target, by_level):
    assert {level: value(SPELLS[spell], target, caster_level=level) for level in by_level} == by_level


def test_haste_at_most_doubles_land_speed():
    assert [value(SPELLS["haste"], "speed", base_speed=speed) for speed in (20, 30, 40)] == [20, 30, 30]


def test_a_mass_spell_gives_what_its_single_form_gives():
    pairs = [(s, SPELLS[s.id.removeprefix("mass-")]) for s in SPELLS if s.id.startswith("mass-")]
    assert len(pairs) == 22
    assert [mass.id for mass, single in pairs if single.retired or mass.modifiers != single.modifiers] == []


@pytest.mark.parametrize(("pattern", "name"), list(product(("protection-from", "magic-circle-against"), ALIGNMENTS)))
def test_a_ward_counts_only_against_its_alignment(pattern, name):
    modifiers = SPELLS[f"{pattern}-{name}"].modifiers
    against = f"vs:{ALIGNMENTS[name]}"
    assert [(m.type, m.value, m.when) for m in modifiers] == [("deflection", 2, against), ("resistance", 2, against)]


@pytest.mark.parametrize(
    ("one", "other"),
    [("haste", "slow"), ("enlarge-person", "reduce-person"), ("bless", "bane"), ("good-hope", "crushing-despair")],
)
def test_opposed_spells_cancel_each_other(one, other):
    assert other in SPELLS[one].supersedes
    assert one in SPELLS[other].supersedes


def test_a_spell_that_imposes_a_condition_gives_that_conditions_numbers():
    def numbers(modifiers):
        return {(m.target, m.type, m.value, m.op, m.when) for m in modifiers}

    conditions = {effect.name: effect for effect in LIBRARY.effects if effect.category == "condition"}
    imposed = [(s, m) for s in SPELLS for m in s.modifiers if m.source in conditions]
    assert {"doom", "hold-person", "web", "ray-of-exhaustion"} <= {spell.id for spell, _ in imposed}
    assert [s.id for s, m in imposed if not numbers([m]) <= numbers(conditions[m.source].modifiers)] == []


def test_whatever_reads_a_choice_offers_options():
    reading = [e for e in (*SPELLS, *LIBRARY.effects) if any("{choice}" in m.target for m in e.modifiers)]
    assert reading
    assert [entry.id for entry in reading if not entry.options] == []


def test_every_condition_of_the_summary_is_found_by_its_name():
    names = (
        "ability damaged, ability drained, blinded, blown away, checked, confused, cowering, dazed, dazzled, dead, "
        "deafened, disabled, dying, energy drained, entangled, exhausted, fascinated, fatigued, flat-footed, "
        "frightened, grappling, helpless, incorporeal, invisible, knocked down, nauseated, panicked, paralyzed, "
        "petrified, pinned, prone, shaken, sickened, stable, staggered, stunned, turned, unconscious"
    )
    assert {LIBRARY.effects.find(name).category for name in names.split(", ")} == {"condition"}


@pytest.mark.parametrize(
    ("worse", "milder"), [("exhausted", "fatigued"), ("frightened", "shaken"), ("panicked", "frightened")]
)
def test_a_worse_condition_replaces_a_milder_one(worse, milder):
    assert milder in LIBRARY.effects[worse].supersedes


def test_each_negative_level_costs_one_on_rolls_and_five_hit_points():
    drained = LIBRARY.effects.find("negative levels")
    assert [value(drained, target, amount=3) for target in ("attack", "save.*", "hp")] == [-3, -3, -15]


def test_each_of_the_domains_has_nine_spells():
    assert [len(set(domain.spells)) for domain in LIBRARY.domains] == [9] * 22


def test_a_domain_lists_its_spells_from_first_level_to_ninth():
    assert LIBRARY.domains["war"].spells[:4] == ("magic-weapon", "spiritual-weapon", "magic-vestment", "divine-power")
    assert LIBRARY.domains["luck"].spells[-1] == "miracle"


def test_every_domain_gives_something_to_the_sheet():
    assert [d.id for d in LIBRARY.domains if not (d.modifiers or d.pools or d.class_skills or d.features)] == []


def test_a_favored_weapon_gives_focus_and_whatever_proficiency_a_cleric_lacks():
    favored = [option for option in LIBRARY.options if option.group == "favored weapon"]
    assert len(favored) > 60
    for option in favored:
        item = LIBRARY.items[option.grants[0].choice]
        lacking = [] if item.weapon.proficiency == "simple" else [f"{item.weapon.proficiency}-weapon-proficiency"]
        assert [(feat.id, feat.choice) for feat in option.grants] == [(f, item.id) for f in (*lacking, "weapon-focus")]


@pytest.mark.parametrize(
    ("effects", "key", "total"),
    [
        (["ray of enfeeblement (CL 10)"], "ability.str", 1),
        (["ray of enfeeblement (CL 10)", "hold person"], "ability.str", 0),
        (["enlarge person", "helpless"], "ability.dex", 0),
        (["cursed ability (str)"], "ability.str", 1),
        (["doom", "shaken"], "save.will", -1),
        (["shaken", "sickened"], "save.will", -3),
        (["frightened", "remove fear"], "save.will", 1),
        (["web", "entangled"], "speed", 15),
        (["haste", "slow"], "speed", 30),
        (["fly", "haste"], "speed.fly", 90),
        (["blindness/deafness (blindness)"], "ac", 8),
        (["blindness/deafness (deafness)"], "ac", 12),
        (["blindness/deafness (deafness)", "deafened"], "initiative", -2),
        (["divine favor", "prayer", "prayer (foe)"], "save.will", 1),
    ],
)
def test_effects_combine_on_a_sheet(effects, key, total):
    assert under(*effects).stat(key).total == total
