import pytest
from msgspec.structs import replace

from models.encounter.bands import bands, hero_blow_text
from models.stats.modifier import BonusType, Modifier
from tests.builders import empty_table, with_monster
from tests.views.printing.reading import LONG_NAME, extents, faults, page_texts, placed, words
from views.printing.battle.cards import Card
from views.printing.battle.printout import battle_printout
from views.printing.battle.tracks import fit_tracks
from views.printing.battle.unit_cards import card_pages
from views.printing.battle.unit_faces import back, front
from views.printing.paper import A4, CARD, LETTER, MM
from views.printing.typesetting.marks import Box, Rule

INNER = CARD.width - 6 * MM, CARD.height - 6 * MM
BAND_INSET = 3  # of the side's name


def troop(kind, more_hp=0, **fields):
    table, creature_id = with_monster(kind)
    sheet = table.sheet(creature_id)
    return sheet.but(replace(sheet.creature, modifiers=(Modifier("hp", BonusType.UNTYPED, more_hp),), **fields))


def boxes(marks):
    """Hit point boxes are drawn in strips of up to five."""
    strips = [mark for mark, *_ in placed(marks) if isinstance(mark, Box) and mark.fill is None and not mark.radius]
    return sum(round(strip.width / strip.height) for strip in strips)


def test_the_front_has_all_that_runs_the_unit():
    text = page_texts(battle_printout([Card(troop("orc"), "Red Hand", 7)], A4).data)[0]
    for expected in ("Orc", "Red Hand", "7", "Init", "Speed", "Reach", "Grapple", "Fort", "Ref", "Will", "touch/flat"):
        assert expected in text
    assert "Hero’s blow: 1 box per 5 damage" in text


def test_each_band_has_its_ac_and_attacks_worked_out():
    text = words([front(troop("orc"), *INNER)])
    assert "0 13 10/13 +4 2d4+4 +1 1d6+3 5 " in text
    assert "-2 11 8/11 +2 2d4+2 -1 1d6+1 3 " in text
    assert "-4 9 6/9 +0 2d4 -3 1d6-1 1 " in text


def test_defenses_and_specials_are_there_in_brief():
    text = words([front(troop("ghoul"), *INNER)])
    assert "Undead immunities" in text
    assert "plus paralysis" in text


@pytest.mark.parametrize("kind", ["kobold", "orc", "bugbear", "troll", "stone giant"])
def test_the_front_has_a_box_a_hit_point_and_the_back_five_tracks(kind):
    sheet = troop(kind)
    most = sheet.stat("hp").total
    front_text, back_text = (words([face(sheet, *INNER)]) for face in (front, back))
    assert boxes(front(sheet, *INNER)) == (most if "A box is 2 hp" not in front_text else (most + 1) // 2)
    assert boxes(back(sheet, *INNER)) == 5 * (most if "A box is 2 hp" not in back_text else (most + 1) // 2)


def test_boxes_stand_for_more_hit_points_when_there_are_too_many():
    runs = [(band.most, band.least) for band in bands(troop("orc", 995))]
    tracks = fit_tracks(runs, 130, 80)
    assert tracks[0].worth == 5
    assert sum(track.boxes for track in tracks) == 200
    assert sum(track.height for track in tracks) <= 80


def test_the_heros_line_takes_five_kills_to_destroy_the_unit():
    assert hero_blow_text(8) == ("1 box per 5 damage.", "Kills (8+ damage) tick 2, 1, 2, 1, 2 in turn.")
    assert hero_blow_text(10)[1] == "Kills (10+ damage) tick 2 each."
    assert hero_blow_text(1)[1] == "Kills (1+ damage) tick 0, 0, 0, 0, 1 in turn."
    assert hero_blow_text(500, 10) == ("1 box per 50 damage.", "Kills (500+ damage) tick 10 each.")


@pytest.mark.parametrize("face", [front, back])
def test_any_creature_keeps_within_its_card(face):
    kinds = [monster.name for monster in empty_table().library.creatures][::12]
    sheets = [*map(troop, kinds), troop("tarrasque"), troop("orc", 10**9), troop("orc", name=LONG_NAME)]
    assert [(s.creature.name, found) for s in sheets if (found := faults(face(s, *INNER), 0, 0, *INNER))] == []


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_each_back_lies_behind_its_front(paper):
    cards = [Card(troop("orc"), f"Side{number}", number) for number in range(7)]
    pages = list(card_pages(cards, paper))
    assert len(pages) == 4
    for fronts, backs in zip(pages[::2], pages[1::2], strict=True):
        ahead, behind = ({e[4]: e[:2] for e in extents(page) if e[4].startswith("Side")} for page in (fronts, backs))
        assert ahead.keys() == behind.keys()
        for side, (x, y) in ahead.items():
            assert behind[side] == pytest.approx((paper.width - x - INNER[0] + 2 * BAND_INSET, y))


def test_cut_marks_are_a_sleeve_apart():
    page = next(card_pages([Card(troop("orc"))] * 4, LETTER))
    strokes = [mark for mark in page if isinstance(mark, Rule) and mark.ink == 0]
    xs, ys = sorted({mark.x for mark in strokes if mark.down}), sorted({mark.y for mark in strokes if mark.across})
    assert [xs[1] - xs[0], xs[2] - xs[1], ys[1] - ys[0]] == pytest.approx([70 * MM, 70 * MM, 120 * MM])
