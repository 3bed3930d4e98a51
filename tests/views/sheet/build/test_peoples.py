from models.actions.building import set_choice
from models.creature.creature import Creature
from models.exchange.characters.reading import read_character
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import character_file
from views.sheet.build.choices_panel import ChoicesPanel
from views.sheet.build.identity import Identity


def shown(qtbot, document, view_type, rule, body="", **head):
    document.act(switch_rule, RULES[rule], True)
    document.act(read_character, character_file(body, name="Tam", **head))
    document.select(next(c.id for c in document.campaign.all(Creature) if c.name == "Tam"))
    view = view_type(document)
    qtbot.addWidget(view)
    view.show()
    return view


def test_the_alignment_box_sets_a_clerics_deity_and_leaves_the_record(qtbot, document):
    box = (
        view := shown(qtbot, document, Identity, "three-alignments", 'alignment = "LG"', levels="cleric 1")
    ).alignment
    assert box.currentText() == "Good deity"
    qtbot.keyClick(box, "e")
    qtbot.waitUntil(lambda: view.sheet.shape.alignment == "evil")
    document.act(switch_rule, RULES["three-alignments"], False)
    qtbot.waitUntil(lambda: box.currentText() == "Lawful good")


def test_a_fighter_is_shown_as_unaligned_with_nothing_to_pick(qtbot, document):
    view = shown(qtbot, document, Identity, "three-alignments", 'alignment = "LG"')
    assert (view.alignment.currentText(), view.alignment.isEnabled()) == ("Unaligned", False)


def test_a_culture_is_a_choice_whose_row_goes_with_the_rule(qtbot, document):
    panel = shown(qtbot, document, ChoicesPanel, "race-and-culture", race="dwarf")
    assert [row.key for row in panel.choices.rows.rows] == [("culture", 0), ("subculture", 0)]
    document.act(set_choice, document.creature_id, "culture", 0, "human-culture")
    qtbot.waitUntil(lambda: len(panel.choices.rows.rows) == 1)
    document.act(switch_rule, RULES["race-and-culture"], False)
    qtbot.waitUntil(lambda: not panel.choices.rows.rows)
