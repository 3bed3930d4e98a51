from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.creature.attack_odds import best_trade, odds, roll_attack
from models.creature.attack_table import row_of
from models.creature.situation import Assumed, Situation
from tests.rules_builders import hero, outfitter

LIBRARY = outfitter().library
WEAPONS = [kind.name for kind in LIBRARY.items if kind.weapon or (kind.built_on and not kind.slot)]
WORN = [kind.name for kind in LIBRARY.items if kind.armor or (kind.slot and kind.modifiers)]
EFFECTS = [
    entry.name
    for entry in (*LIBRARY.spells, *LIBRARY.effects)
    if entry.modifiers and not getattr(entry, "on", "") and getattr(entry, "category", "") != "situation"
]


def some(names, most):
    return st.lists(st.sampled_from(names), max_size=most, unique=True)


characters = st.fixed_dictionaries(
    {
        "levels": st.lists(
            st.builds("{} {}".format, st.sampled_from([entry.name for entry in LIBRARY.classes]), st.integers(1, 10)),
            min_size=1,
            max_size=3,
        ).map(", ".join),
        "race": st.sampled_from([race.name for race in LIBRARY.races]),
        "scores": st.builds("str {} dex {} con {} wis {}".format, *[st.integers(3, 24)] * 4),
        "feats": some([feat.name for feat in LIBRARY.feats if not feat.chooses], 5),
        "main": some(WEAPONS, 1),
        "off": some(WEAPONS, 1),
        "worn": some(WORN, 6),
        "effects": some(EFFECTS, 6),
        "when": some(["charging", "flanking", "fighting defensively", "power attack 2", "vs undead"], 2),
    }
)


def breakdowns(sheet):
    found = {key: sheet.stat(key) for key in sheet.keys}
    for place, attack in enumerate(sheet.attacks):
        found |= {(place, "to hit"): attack.to_hit, (place, "damage"): attack.damage_bonus}
    return found


@given(characters)
def test_every_number_of_any_character_is_explained(fields):
    sheet = hero(**fields)
    for key, found in breakdowns(sheet).items():
        assert sum(part.value for part in found.parts) == found.total, key
        assert all(line.reason for line in found.suppressed), key
        assert all(line.when for line in found.conditional), key
    for attack in sheet.attacks:
        assert list(attack.bonuses) == sorted(attack.bonuses, reverse=True)
        assert attack.bonuses[0] == attack.to_hit.total


@given(characters)
def test_the_order_of_effects_and_feats_does_not_matter(fields):
    sheets = hero(**fields), hero(**fields | {key: fields[key][::-1] for key in ("effects", "feats", "when")})
    forward, backward = ({key: found.total for key, found in breakdowns(sheet).items()} for sheet in sheets)
    assert forward == backward


def mean(dice, least=None):
    rolls = [sum(faces) + dice.bonus for faces in product(range(1, dice.sides + 1), repeat=dice.count)]
    return Fraction(sum(roll if least is None else max(least, roll) for roll in rolls), len(rolls))


def enumerated(attack, armor_class):
    """Expected damage, over every attack roll, confirmation roll and damage roll."""
    extra = sum(mean(found.dice) for found in attack.extra)
    hit = mean(attack.damage, 1) + extra
    critical = (
        mean(attack.damage.times(attack.multiplier), 1) + extra + sum(mean(e.dice) for e in attack.critical_extra)
    )
    expected = Fraction(0)
    for bonus in attack.bonuses:
        hits = {face for face in range(2, 21) if face == 20 or face + bonus >= armor_class}
        for face, confirmation in product(hits, range(1, 21)):
            expected += critical if face >= attack.threat and confirmation in hits else hit
    return expected / 400


fighters = st.fixed_dictionaries(
    {
        "levels": st.integers(1, 12).map("fighter {}".format),
        "both": st.sampled_from(["+1 keen scimitar", "+1 flaming burst battleaxe", "greatsword", "light pick"]),
    }
)


@given(fighters, st.integers(3, 20), st.integers(0, 40))
def test_odds_agree_with_counting_every_roll(fields, strength, armor_class):
    attack = hero(scores=f"str {strength}", **fields).attacks[0]
    assert odds(attack, armor_class).damage == enumerated(attack, armor_class)


@given(fighters, st.integers(5, 35))
def test_the_best_power_attack_agrees_with_trying_every_amount(fields, armor_class):
    sheet = hero(scores="str 16", feats="Power Attack", **fields)
    tried = [sheet.under(Situation(assumed=(Assumed("power-attack", n),))) for n in range(1, sheet.level + 1)]
    expected = [odds(found.attacks[0], armor_class).damage for found in (sheet, *tried)]
    best = best_trade(sheet, row_of(sheet.attacks[0]), armor_class)
    if "pick" in fields["both"]:  # a light weapon gains nothing
        assert best is None
    else:
        assert (best.amount, best.damage) == (expected.index(max(expected)), max(expected))


def test_rolled_attacks_come_to_their_odds():
    attack = hero(scores="str 14", main="+1 flaming burst lance", when=["mounted", "charging"]).attacks[0]
    chance = Random(1)
    dealt = sum(blow.total for _ in range(4000) for blow in roll_attack(attack, 15, chance))
    assert dealt / 4000 == pytest.approx(float(odds(attack, 15).damage), rel=0.05)
