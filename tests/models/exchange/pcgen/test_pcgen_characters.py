import pytest

from models.creature.creature import Creature, TakenFeat
from models.creature.labels import feats
from models.creature.repertoire import Prepared, Slot, Version
from tests.builders import totals
from tests.models.exchange.pcgen.pcgen_files import Result, ability, imported, owned, pcg

SCORES = ("ability.str", "ability.dex", "ability.con", "ability.int")


def special(key, pool, applied=None):
    return ability(key, pool, applied, category="Special Ability")


def spell(name, level, book="Known Spells", caster="Wizard", more="", times=1):
    return f"SPELLNAME:{name}|TIMES:{times}|CLASS:{caster}|BOOK:{book}|SPELLLEVEL:{level}{more}"


def test_levels_keep_their_order_and_rolls_and_a_score_already_holds_its_increase():
    rolls = ("Rogue=1|HITPOINTS:6", "Fighter=1|HITPOINTS:9", "Rogue=2|HITPOINTS:1")
    fourth = "Rogue=3|HITPOINTS:2|PRESTAT:STR=4|PRESTAT:DEX=1"
    result = imported(*(f"CLASSABILITIESLEVEL:{level}" for level in (*rolls, fourth)), levels=())
    assert result.creature.levels == ("rogue", "fighter", "rogue", "rogue")
    assert result.creature.increases == ("dex",)
    assert totals(result.sheet, "hp", "ability.dex", "ability.str") == (26, 14, 14)
    assert not result.said("assumed")


def test_an_increase_that_is_not_logged_is_assumed_and_changes_no_score():
    result = imported(levels=("Fighter",) * 8)
    assert len(result.creature.increases) == 2
    assert totals(result.sheet, *SCORES) == (14, 14, 14, 14)
    assert "every fourth level" in result.said("assumed")


@pytest.mark.parametrize(
    ("race", "line", "expected"),
    [
        ("Elf ~ High", "", "elf"),
        ("Elf", "TEMPLATESAPPLIED:[NAME:High Elf]", "elf"),
        ("Elf", ability("Elf ~ High", "Elf Subrace", category="Internal"), "elf"),
        ("Dwarf (Hill)", "", "dwarf"),
        ("Half-Elf", "TEMPLATESAPPLIED:[NAME:Half-Elf]", "half-elf"),
        ("Human", "TEMPLATESAPPLIED:[NAME:Human Base]", "human"),
        ("Halfling (Lightfoot)", "TEMPLATESAPPLIED:[NAME:Base Race Type ~ Humanoid]", "halfling"),
        ("Elf (Drow)", "", "drow"),
        ("Gnome", ability("Gnome ~ Svirfneblin", "Gnome Subrace", category="Internal"), "svirfneblin"),
    ],
)
def test_a_race_is_known_in_each_versions_spelling(race, line, expected):
    result = imported(line, race=race)
    assert (result.creature.race, result.creature.templates, result.said("unknown")) == (expected, (), "")


def test_a_subrace_that_muster_lacks_has_its_peoples_traits_and_its_own_adjustments():
    result = imported("TEMPLATESAPPLIED:[NAME:Gray Elf]", race="Elf")
    assert totals(result.sheet, *SCORES, "skill.listen") == (12, 16, 12, 16, 4)
    assert "Elf (gray)" in result.said("unknown")


def test_age_changes_the_scores():
    assert totals(imported("AGE:53").sheet, *SCORES) == (11, 11, 11, 16)
    assert totals(imported("AGE:53", race="Dwarf").sheet, *SCORES) == (14, 14, 16, 14)


def test_racial_hit_dice_and_a_templates_variety_are_read():
    template = "TEMPLATESAPPLIED:[NAME:Half Dragon (Red)|CHOSENTEMPLATE:[NAME:Half Dragon]]"
    creature = imported(template, race="Ogre", levels=("Giant",) * 5 + ("Barbarian",)).creature
    assert (creature.extra_hit_dice, creature.levels, creature.templates) == (1, ("barbarian",), ("half-dragon",))
    assert creature.choices == {"half-dragon variety": ("red-half-dragon",)}


def test_ranks_add_up_over_classes_in_halves_under_any_spelling():
    bought = "CLASSBOUGHT:[CLASS:Fighter|RANKS:1.5|COST:2]CLASSBOUGHT:[CLASS:Bard|RANKS:2.0|COST:1]"
    names = ("Perform ~ Sing", "Knowledge (Nobility)", "Craft (Glassblowing)")
    result = imported(*(f"SKILL:{name}|{bought}" for name in names), "SKILL:Tumble (Untrained)|OUTPUTORDER:1|")
    ids = ("perform-sing", "knowledge-nobility-and-royalty", "craft-glassblowing")
    assert result.creature.half_ranks == dict.fromkeys(ids, 7)


def test_a_feat_is_taken_once_for_each_choice():
    result = imported(
        ability("Weapon Focus", "Fighter Feat", "Sword (Short),Longbow (Composite),Spells (Ray)"),
        ability("Toughness", applied=","),
        ability("Blind Fight"),
        ability("Skill Focus", applied="Knowledge (Arcana)"),
        ability("Spell Focus", applied="Evocation"),
    )
    assert [(feat.id, feat.choice) for feat in result.creature.feats] == [
        *(("weapon-focus", weapon) for weapon in ("short-sword", "longbow", "ray")),
        *[("toughness", "")] * 2,
        ("blind-fight", ""),
        ("skill-focus", "knowledge-arcana"),
        ("spell-focus", "evocation"),
    ]


def test_a_feat_that_is_written_twice_or_that_the_class_gives_counts_once():
    result = imported("FEAT:Dodge|TYPE:GENERAL", ability("Dodge"), "VFEAT:Scribe Scroll", levels=("Wizard",))
    assert result.creature.feats == (TakenFeat("dodge"),)


@pytest.mark.parametrize(
    "enemies",
    [
        [special(f"Favored Enemy ({foe})", "Favored Enemy") for foe in ("Undead", "Humanoid (Orc)")],
        [special(f"Favored Enemy ~ {foe}", "Favored Enemy") for foe in ("Undead", "Humanoid (Orc)")],
        [special("Favored Enemy I", "Favored Enemy", "Undead"), special("Favored Enemy II", "Favored Enemy", "Orc")],
        ["FEAT:Favored Enemy|APPLIEDTO:Undead,Orcs|TYPE:Special"],
    ],
)
def test_a_ranger_has_its_enemies_and_style(enemies):
    style = special("Two Weapon Combat Style", "Ranger Combat Style")
    bonus = special("Favored Enemy Bonus (Undead)", "Favored Enemy Bonus", "")
    result = imported(*enemies, style, bonus, levels=("Ranger",) * 5)
    names = {key: [result.table.library.options[i].name for i in ids] for key, ids in result.creature.choices.items()}
    assert names == {
        "favored enemy": ["Undead", "Orc"],
        "favored enemy increase": ["Undead"],
        "combat style": ["Two-weapon combat"],
    }
    assert not result.said("unknown")


def test_an_old_file_shows_a_rangers_style_by_its_granted_feat():
    creature = imported("VFEAT:Rapid Shot", levels=("Ranger",) * 2).creature
    assert (creature.choices, creature.feats) == ({"combat style": ("archery",)}, ())


@pytest.mark.parametrize(
    "line",
    [
        "FEAT:Stunning Fist",
        ability("Stunning Fist", "Monk Feat"),
        special("Monk Bonus Feat ~ Stunning Fist", "Monk Feat LVL 1"),
        special("Stunning Fist", "Monk Feat"),
    ],
)
def test_a_monks_bonus_feat_fills_no_slot(line):
    result = imported(line, levels=("Monk",), align="LN")
    assert "Stunning Fist" in [source.name for source in feats(result.sheet)]
    assert result.creature.feats == ()


def test_a_cleric_has_domains_a_war_weapon_rebuking_and_domain_spells():
    result = imported(
        "DEITY:The Smith|DEITYDOMAINS:[DOMAIN:Fire|DOMAIN:War]|DEITYFAVWEAP:[WEAPON:Mace (Heavy)]",
        "DOMAIN:War|SOURCE:[TYPE:PCClass|NAME:Cleric|LEVEL:1]",
        "DOMAIN:Fire",
        special("Rebuke Undead", "Turn Undead"),
        spell("Burning Hands", 1, "Today", "Cleric", "|SOURCE:[TYPE:DOMAIN|NAME:Fire]"),
        levels=("Cleric",),
        align="TN",
    )
    assert result.creature.choices["domains"] == ("war", "fire")
    assert result.creature.choices["spontaneous spells"] == ("inflict-spells",)
    assert "Weapon Focus (heavy mace)" in [source.name for source in feats(result.sheet)]
    assert result.creature.spells["cleric"].prepared == (Prepared(Version("burning-hands"), Slot(1, "domain")),)


def test_a_paladins_turning_is_no_placeholder():
    result = imported(special("Turn Undead", "Turn Undead"), levels=("Paladin",) * 4, align="LG")
    assert (result.creature.feats, result.said("unknown")) == ((), "")


def test_a_specialist_has_schools_a_book_and_one_list_of_prepared_spells():
    result = imported(
        "CLASS:Wizard|SUBCLASS:Evoker|LEVEL:5|PROHIBITED:Enchantment",
        special("Prohibited School ~ Illusion", "Wizard Prohibited School"),
        "SPELLBOOK:Grimoire|TYPE:3",
        spell("Light", 0),
        spell("Somebody's Acid Arrow", 2, "Grimoire"),
        spell("Magic Missile", 1, "Prepared", times=2),
        spell("Magic Missile", 3, "Prepared", more="|FEATLIST:[FEAT:Empower Spell]"),
        spell("Shield", 1, "In town"),
        levels=("Wizard",) * 5,
    )
    assert result.creature.choices == {"specialty": ("evocation",), "prohibited schools": ("enchantment", "illusion")}
    book = result.creature.spells["wizard"]
    assert book.known == ("acid-arrow", "magic-missile", "shield")
    assert [entry.slot for entry in book.prepared] == [Slot(1, "specialty"), Slot(1), Slot(3, "specialty")]
    assert book.prepared[2].version.metamagic == ("empower-spell",)
    assert '"In town": Shield' in result.creature.notes


def test_a_prestige_level_advances_the_class_that_was_chosen():
    level = "CLASSABILITIESLEVEL:Loremaster=1|HITPOINTS:3|ADD:[SPELLCASTER:ANY|CHOICE:Sorcerer]"
    sheet = imported(level, levels=("Wizard", "Wizard", "Sorcerer")).sheet
    assert totals(sheet, "caster_level.sorcerer", "caster_level.wizard") == (2, 2)


def test_what_muster_lacks_is_kept_and_reported_with_its_line():
    lines = (
        "SKILL:Runelore|CLASSBOUGHT:[CLASS:Runecaller|RANKS:4.0|CLASSSKILL:Y]",
        ability("Deep Carving", applied="Stone"),
        special("Third Eye", "Runecaller Gift"),
        "TEMPLATESAPPLIED:[NAME:Mossbacked]",
        ability("Quick Rune", "Runecaller Feat"),
        "DOMAIN:Tides",
        "WEAPONPROF:[WEAPON:Sword (Short)]",
        spell("Rune of Rust", 2, caster="Runecaller"),
        "MOOD:grim",
    )
    result = imported(*lines, race="Cairnfolk", levels=("Runecaller",) * 2)
    for name in ("Runelore", "Deep Carving (Stone)", "Third Eye", "Mossbacked", "Tides", "Rune of Rust", "Cairnfolk"):
        assert name in result.said("unknown")
        assert name in [entry.name for entry in result.table.library.added]
    assert all(remark.line for remark in result.imported.remarks if remark.kind == "unknown")
    assert totals(result.sheet, "hp", "skill.runelore") == (12, 6)
    assert result.sheet.has("has:proficient:short-sword")
    assert "MOOD:grim" in result.creature.notes
    again = imported(*lines, race="Cairnfolk", levels=("Runecaller",) * 2, name="Twin", table=result.table)
    assert again.table.library.added == result.table.library.added
    assert again.creature.feats == result.creature.feats


def test_bookkeeping_is_left_out_and_mentioned_once():
    internal = ability("*LANGBONUS", "*LANGBONUS", "", "*LANGBONUS", "VIRTUAL")
    result = imported(internal, "TEMPLATESAPPLIED:[NAME:Funds - PC]", "USERPOOL:FEAT|POOLPOINTS:0.0")
    assert result.table.library.added == ()
    assert result.said("understood").count("bookkeeping") == 1


def test_biography_and_notes_are_kept_as_written():
    creature = imported(
        "PLAYERNAME:Sam",
        "EXPERIENCE:450",
        "CHARACTERBIO:Born&colon; at sea | [no one] knows&nl;R&amp;nl;D",
        "LANGUAGE:Common|LANGUAGE:Orc",
        "NOTE:Debts|ID:1|PARENTID:-1|VALUE:[paid] the ferryman",
    ).creature
    assert (creature.xp, creature.alignment) == (450, "neutral good")
    assert "Player: Sam" in creature.notes
    for text in ("Born: at sea | [no one] knows\nR&nl;D", "Languages: Common, Orc", "Debts\n[paid] the ferryman"):
        assert text in creature.notes


def test_a_temporary_bonus_from_a_spell_is_an_effect():
    result = imported(
        "TEMPBONUS:SPELL=Bull's Strength|TBTARGET:PC|TBBONUS:STAT&pipe;STR&pipe;4",
        "TEMPBONUS:SPELL=Cat's Grace|TBTARGET:PC|TBACTIVE:N",
    )
    assert totals(result.sheet, "ability.str", "ability.dex") == (18, 14)
    assert len(result.sheet.effects) == 2


def test_a_companion_is_linked_to_its_master_without_doubling_its_hit_dice():
    druid = imported("FOLLOWER:Ash|TYPE:Animal Companion|RACE:WOLF|HITDICE:2|FILE:ash.pcg", levels=("Druid",) * 3)
    assert "ash.pcg" in druid.said("assumed")
    master = "MASTER:Ilse|TYPE:Animal Companion|HITDICE:2|FILE:ilse.pcg"
    wolf = Result(pcg(master, name="Ash", race="Wolf", levels=("Animal",) * 4), druid.table)
    assert (wolf.creature.master, wolf.sheet.level) == (druid.creature.id, 4)


def test_a_feat_that_only_sounds_like_a_class_choice_stays_a_feat():
    lines = (ability("Improved Favored Enemy"), ability("School Focus", applied="Evocation"))
    creature = imported(*lines, levels=("Ranger", "Wizard")).creature
    assert (creature.choices, len(creature.feats)) == ({}, 2)


def test_a_later_save_updates_the_character():
    first = imported(owned("Dagger"))
    later = imported(owned("Dagger"), owned("Bone Quiver"), levels=("Fighter",) * 2, table=first.table)
    assert [creature.id for creature in later.table.campaign.all(Creature)] == [first.creature.id]
    assert (later.sheet.level, later.gear) == (2, [("Dagger", "stored"), ("Bone Quiver", "stored")])
