import pytest

from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import perform
from models.actions.fight.skirmish.mustering import prepare_battle
from models.campaign.campaign import Campaign
from models.creature.creature import Creature
from models.encounter.records import Encounter, Figure
from models.encounter.unit import Army
from models.exchange.sample import sample_campaign
from models.houserules.switches import table_for
from tests.battle_builders import army, changed, raised
from tests.builders import do, empty_table
from tests.views.printing.battle.test_unit_cards import INNER, boxes, troop
from tests.views.printing.reading import LONG_NAME, faults, page_texts, placed, words
from views.printing.battle import lone_faces, unit_faces
from views.printing.battle.cards import Card, army_cards, encounter_cards
from views.printing.battle.counters import counter_pages
from views.printing.battle.printout import PARTS, battle_printout
from views.printing.battle.roster import groups_in_order, roster_pages
from views.printing.battle.skirmish_rules import rules_pages
from views.printing.battle.unit_cards import card_pages
from views.printing.paper import A4, LETTER
from views.printing.typesetting.marks import Box, Rule


@pytest.fixture
def table():
    red = [("orc", 2), ("bugbear", 1, {"lost": 27}), ("troll", 1, {"alone": True, "lost": 10})]
    table = raised(Red=red, Blue=[("masonry wall", 1, {"alone": True}), ("goblin", 2)])
    return changed(table, army(table, "Red"), color="#b5402f")


def in_battle(table):
    table = do(table, prepare_battle, "The ford", [each.id for each in table.campaign.all(Army)])
    return table, table.campaign.all(Encounter)[0].id


def struck(marks):
    return sum(isinstance(mark, Rule) and mark.across > 0 and mark.down > 0 for mark, *_ in placed(marks))


def test_one_who_stands_alone_has_a_box_a_hit_point_and_no_bands():
    marks = lone_faces.front(troop("troll"), *INNER, 53)
    assert (boxes(marks), struck(marks)) == (63, 10)
    assert "Claw ×2 +9" in words([marks])
    assert "touch/flat" not in words([marks])


def test_too_many_hit_points_are_written_and_not_ticked():
    assert "write what is left 858 658" in words([lone_faces.front(troop("tarrasque"), *INNER, 658)])


def test_a_wall_shows_its_hardness_and_an_engine_how_it_shoots():
    assert "Hardness 8" in words([lone_faces.front(troop("masonry wall"), *INNER)])
    assert "6d6" in words([lone_faces.front(troop("heavy catapult"), *INNER)])


def test_a_casters_back_lists_spells():
    sample = table_for(Campaign(sample_campaign().put))
    backs = [lone_faces.back(sample.sheet(c.id), *INNER) for c in sample.campaign.where(Creature, "role", "pc")]
    assert "spells: Caster level" in words(backs)
    assert [faults(back, 0, 0, *INNER) for back in backs] == [[]] * len(backs)


def test_a_units_wounds_are_ticked_on_its_front_and_dealt_out_on_its_back():
    bugbear = troop("bugbear")
    assert [struck(face(bugbear, *INNER, 80 - 27)) for face in (unit_faces.front, unit_faces.back)] == [5, 27]


@pytest.mark.parametrize("face", [lone_faces.front, lone_faces.back])
def test_any_creature_keeps_within_a_heros_card(face):
    shelf = empty_table().library.creatures
    sheets = [troop(each.name) for each in (*shelf.offered[::16], *shelf.apart[::4], shelf.find("balor"))]
    assert [(s.creature.name, found) for s in sheets if (found := faults(face(s, *INNER), 0, 0, *INNER))] == []


def test_sides_differ_by_emblem_as_well_as_color(table):
    cards = list(army_cards(table).values())
    fronts = list(card_pages(cards, A4))[::2]
    assert (words(fronts).count("● Red"), words(fronts).count("▲ Blue")) == (4, 3)
    assert {mark.color for mark, *_ in placed(fronts[0]) if isinstance(mark, Box)} == {"", "#b5402f"}


def test_a_running_battles_cards_are_those_of_its_armies(table):
    fighting, encounter = in_battle(table)
    fighting = do(fighting, perform, StartFight(encounter=encounter))
    before, during = army_cards(table), encounter_cards(fighting, encounter)
    assert words(card_pages(list(during.values()), A4)) == words(card_pages(list(before.values()), A4))
    assert [card.pool for card in during.values()] == [card.pool for card in before.values()]


def test_the_roster_goes_by_kind_until_initiative_is_rolled(table):
    def order(table):
        return [(group[0].name, len(group)) for group in groups_in_order(list(army_cards(table).values()))]

    assert order(table) == [("Troll", 1), ("Bugbear", 1), ("Goblin", 2), ("Orc", 2), ("Masonry wall", 1)]
    table, _ = in_battle(table)
    first, second, bugbear, *_ = table.campaign.all(Figure)
    for figure, count in ((first, 5), (bugbear, 12), (second, 19)):
        table = do(table, set_initiative, [figure.id], count)
    assert order(table)[:4] == [("Orc", 1), ("Bugbear", 1), ("Orc", 1), ("Troll", 1)]


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_counters_are_an_inch_to_five_feet_and_match_their_cards(paper):
    cards = [Card(troop(kind), "Red", n) for n, kind in enumerate(("cat", "orc", "ogre", "tarrasque"), 1)]
    pages = list(counter_pages(cards, paper))
    assert [m.width / 72 for page in pages for m in page if isinstance(m, Box)] == [6, 2, 1, 0.5]
    assert "Red 3 Ogre" in words(pages)


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_a_great_battle_with_long_names_keeps_within_its_pages(paper):
    sheets = troop("orc", name=LONG_NAME), troop("balor")
    cards = [Card(sheets[n % 2], LONG_NAME, n, emblem="●") for n in range(400)]
    (summary,) = rules_pages(paper)
    pages = [*roster_pages(cards, paper), summary, *counter_pages(cards[:60], paper), *card_pages(cards[:2], paper)]
    assert [found for page in pages if (found := faults(page, 14, 14, paper.width - 14, paper.height - 14))] == []


def test_nothing_is_printed_on_the_back_of_the_counters(table):
    cards = list(army_cards(table).values())
    texts = page_texts(battle_printout(cards, A4, frozenset(PARTS) - {"summary"}).data)
    assert [text.split()[0] for text in texts[4:6]] == ["Roster", "Blank,"]
    assert len(texts) == 7
    assert battle_printout(cards, A4, frozenset({"roster", "counters"})).pages == 2
