import re
from decimal import Decimal
from html import unescape

import pytest

from models.content.characters import Casting, CharacterClass, Feat
from models.content.entry import Feature, Pick, Prerequisites
from models.content.items import Design, ItemKind, Weapon
from models.content.kinds import KINDS
from models.content.library import Library
from models.stats.modifier import BonusType, Modifier
from views.compendium.text.entries import entry_html
from views.compendium.text.formulas import formula_text
from views.compendium.text.markup import linked_entry

LIBRARY = Library()


def words_of(entry):
    return " ".join(unescape(re.sub("<[^>]+>", " ", entry_html(entry, LIBRARY))).split())


def links_of(entry):
    return [linked_entry(address, LIBRARY) for address in re.findall('href="([^"]+)"', entry_html(entry, LIBRARY))]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.plural)
def test_every_shipped_entry_reads_with_links_that_lead_somewhere(kind):
    for entry in LIBRARY.shelf(kind.type):
        assert words_of(entry).startswith(entry.name)
        assert "{choice}" not in words_of(entry)
        assert all(links_of(entry))


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.plural)
def test_a_name_alone_is_a_whole_entry(kind):
    assert words_of(kind.type(name="Riddle")).startswith("Riddle")


def test_an_entrys_own_words_stay_text():
    words = '<img src="x.png"> R&D'
    feat = Feat(
        name=words,
        summary=words,
        aliases=(words,),
        requires=Prerequisites(other=(words,), feats=(Pick(id=words),)),
        features=(Feature(name=words, summary=words),),
        modifiers=(Modifier(words, BonusType.LUCK, words, when=words),),
    )
    assert "<img" not in entry_html(feat, LIBRARY)
    assert words_of(feat).count(words) >= 6


def test_a_feat_links_to_what_it_needs_and_what_needs_it():
    cleave = LIBRARY.feats["cleave"]
    assert "Prerequisites Str 13, Power Attack" in words_of(cleave)
    assert {"power-attack", "great-cleave"} <= {entry.id for entry in links_of(cleave)}


def test_a_class_has_its_table_with_features_at_their_strength():
    text = words_of(LIBRARY.classes["rogue"])
    assert re.search(r"9th \+6/\+1 \+3 \+6 \+3 Sneak attack \+5d6, Trap sense \+3 10th", text)
    assert "Spells a day Level 0 1st 2nd" in words_of(LIBRARY.classes["wizard"])


def test_a_bonus_that_grows_is_told_by_its_steps():
    assert "Armor class: +2, +3 from caster level 6, +4 from 12, +5 from 18 (deflection)" in words_of(
        LIBRARY.spells["shield-of-faith"]
    )


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("max(0, 3 + cha_mod)", "3 + Cha modifier, at least 0"),
        ("(level + 1) // 2", "(Hit Dice + 1) / 2"),
        ("level - (bab - 1)", "Hit Dice - (base attack - 1)"),
        ("3 if ranks.tumble >= 5 else 2", "3 if tumble ranks is at least 5, else 2"),
        ("min(20, caster_level)", "caster level, at most 20"),
        ("2 +", "2 +"),
    ],
)
def test_a_formula_is_said_in_words(formula, said):
    assert formula_text(formula) == said


@pytest.mark.parametrize(
    "entry",
    [
        ItemKind(name="Draft", weapon=Weapon(damage="1d"), price=Decimal("NaN")),
        ItemKind(name="Draft", built_on=Design(item="no-such-sword")),
        CharacterClass(name="Draft", casting=Casting(slots=("3 x",), caster_level="class_")),
        CharacterClass(name="Draft", most_levels=0, features=(Feature(name="Knack", levels=()),)),
    ],
)
def test_an_entry_that_is_half_typed_still_previews(entry):
    assert words_of(entry).startswith("Draft")
