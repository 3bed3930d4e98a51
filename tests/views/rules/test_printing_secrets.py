from models.core.change import Change
from models.encounter.unit import Army, Unit
from tests.builders import with_character
from tests.desk_builders import use
from tests.views.printing.reading import text_of
from views.preview.order import CARDS, ITEMS, Order
from views.printing.layouts import LAYOUTS
from views.printing.paper import PAPERS


def printed(table, kind, record):
    order = Order(campaign=table.campaign, kind=kind, records=(record,), monsters=(), paper=next(iter(PAPERS.values())))
    return text_of(order.fill())


def test_sheets_and_cards_tell_of_magic_quirk_and_curse_only_once_they_are_known():
    body = 'gear = [{ item = "+1 flaming longsword", use = "main hand" }]'
    table, who = with_character(body, rules=["materia", "skill-identify"])
    hidden = use(use(table, "Give a magic item a quirk", quirk="it hums"), "Hide what an item is", curse="it bites")
    known, item = use(hidden, "Reveal what an item is", curse=True), table.sheet(who).items[0].id
    for kind, record in (*((layout, who) for layout in LAYOUTS), (ITEMS, item)):
        assert not [word for word in ("flaming", "fire", "hums", "bites") if word in printed(hidden, kind, record)]
    for kind, record in ((next(iter(LAYOUTS)), who), (ITEMS, item)):
        assert all(word in printed(known, kind, record) for word in ("flaming", "hums", "bites"))


def test_a_player_characters_battle_card_keeps_an_unknown_weapons_secret():
    body = 'gear = [{ item = "+1 flaming longsword", use = "main hand" }]'
    table, who = with_character(body, rules=["materia", "skill-identify"])
    table = table.after(
        Change("", (Army(id="a", name="Levy"), Unit(id="u", army="a", creature=who, number=1, alone=True)))
    )
    assert "flaming" in printed(table, CARDS, "u")
    assert "flaming" not in printed(use(table, "Hide what an item is"), CARDS, "u")
