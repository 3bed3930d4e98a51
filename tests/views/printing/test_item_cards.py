from models.content.items import Design, ItemKind
from tests.builders import empty_table, with_character
from tests.desk_builders import use
from tests.views.printing.reading import text_of
from views.preview.order import ITEMS, Designed, Order
from views.printing.paper import A4


def cards_of(table, who):
    return Order(table.campaign, ITEMS, A4, tuple(item.id for item in table.sheet(who).items), ()).fill()


def test_a_card_has_the_items_statistics_price_and_owner():
    text = text_of(cards_of(*with_character('gear = ["+1 dragon bane longsword"]')))
    for expected in ("+1 dragon bane longsword", "1d8+1", "19–20/×2", "Bane: dragon", "4 lb", "8,315 gp", "Bren"):
        assert expected in text


def test_four_cards_fill_a_page():
    assert cards_of(*with_character('gear = ["dagger", "club", "sling", "buckler", "longbow"]')).pages == 2


def test_an_unidentified_items_card_tells_nothing_of_its_magic():
    table, who = with_character('gear = ["+2 flaming dagger"]', rules=["skill-identify"])
    text = text_of(cards_of(use(table, "Hide what an item is"), who))
    assert "Masterwork dagger" in text
    assert "302 gp" in text
    assert not [secret for secret in ("1d4+2", "laming", "18,302") if secret in text]


def test_a_long_text_is_printed_whole_and_as_text():
    kind = ItemKind(name="<b>Tome</b>", summary="Word after word. " * 200 + "The end.")
    order = Order(empty_table().campaign, ITEMS, A4, (), (), (Designed(kind.name, Design(item=kind.id), kind),))
    printout = order.fill()
    assert printout.pages == 1
    assert "<b>Tome</b>" in text_of(printout)
    assert "The end." in text_of(printout)
