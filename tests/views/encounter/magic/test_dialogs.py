import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from desktop.window import MainWindow
from models.actions.creatures import add_monster, edit_creature
from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import perform
from models.actions.fight.setup.staging import add_encounter, add_figures
from models.creature.creature import Creature
from models.encounter.records import FOES
from models.exchange.characters.reading import read_character
from tests.builders import character_file
from tests.fight_builders import Loaded
from tests.window_fixtures import shown
from views.encounter.magic.casting import SpellDialog, cast_spell
from views.encounter.magic.specials import AreaDialog, use_special

WIZARD = 'abilities = { int = 18 }\nspells = { wizard = ["fireball", "magic missile", "shield"] }'


@pytest.fixture
def who(document):
    document.apply(read_character, character_file(WIZARD, name="Ilsa", levels="wizard 5"))
    for name in ("ogre", "hell hound"):
        document.apply(add_monster, document.library.creatures.find(name))
    document.table.dice = Loaded()
    return {creature.name.lower(): creature.id for creature in document.campaign.all(Creature)}


@pytest.fixture
def parent(qtbot):
    return shown(qtbot, QWidget())


def keys(qtbot, *presses):
    for each in presses:
        (qtbot.keyClicks if isinstance(each, str) else qtbot.keyClick)(QApplication.focusWidget(), each)


def rows(dialog):
    return {row.cells[0].text: [cell.text for cell in row.cells[1:]] for row in dialog.targets.list.rows.rows}


def test_a_few_letters_and_enter_cast_a_spell_on_the_selected_rows_in_one_step(
    qtbot, qtmodeltester, document, who, parent
):
    dialog = shown(qtbot, SpellDialog(parent, document, who["ilsa"], [who["ogre"], who["hell hound"]]))
    keys(qtbot, "fireb")
    qtmodeltester.check(dialog.targets.list.rows)
    qtmodeltester.check(dialog.list.rows)
    assert rows(dialog)["Ogre"][2:5] == ["Ref +0", "80%", "15.7"]
    keys(qtbot, Qt.Key.Key_Return)
    assert not dialog.isVisible()
    assert [document.table.creature(who[name]).damage for name in ("ogre", "hell hound")] == [15, 0]
    document.undo()
    assert document.table.creature(who["ogre"]).damage == 0


def test_targets_are_ticked_by_name_and_missiles_are_shared_among_them(qtbot, document, who, parent):
    dialog = shown(qtbot, SpellDialog(parent, document, who["ilsa"], [who["ilsa"]]))
    keys(qtbot, "magic m", Qt.Key.Key_Tab, "og ", "hell ")
    assert [rows(dialog)[name][0] for name in ("Ogre", "Hell hound")] == ["2", "1"]
    keys(qtbot, Qt.Key.Key_Return)
    assert [document.table.creature(who[name]).damage for name in ("ogre", "hell hound")] == [6, 3]


def test_a_personal_spell_goes_on_its_caster_whoever_is_selected(qtbot, document, who, parent):
    shown(qtbot, SpellDialog(parent, document, who["ilsa"], [who["ogre"], who["hell hound"]]))
    keys(qtbot, "shield", Qt.Key.Key_Return)
    assert [effect.entry for effect in document.table.sheet(who["ilsa"]).effects] == ["shield"]


def test_an_area_effect_is_typed_and_what_is_wrong_with_it_is_said_in_place(qtbot, document, who, parent):
    dialog = shown(qtbot, AreaDialog(parent, document, [who["ogre"]]))
    keys(qtbot, "8d6 fire, Reflex", Qt.Key.Key_Return)
    assert "its kind and its DC" in dialog.error.text()
    keys(qtbot, " DC 15 half", Qt.Key.Key_Return)
    assert document.table.creature(who["ogre"]).damage == 24


def test_a_poison_is_found_by_name(qtbot, document, who, parent):
    shown(qtbot, AreaDialog(parent, document, [who["ogre"]]))
    keys(qtbot, "black lo", Qt.Key.Key_Return)
    assert document.table.creature(who["ogre"]).ability_damage == {"con": 9}


def test_a_breath_takes_one_key(qtbot, document, who, parent, answer):
    answer(lambda dialog: qtbot.keyClick(dialog.search, Qt.Key.Key_Return))
    use_special(parent, document, who["hell hound"], [who["ogre"]])
    assert document.table.creature(who["ogre"]).damage == 6


def test_one_with_no_spell_is_told_so(qtbot, document, who, parent):
    with qtbot.waitSignal(document.refused) as refusal:
        cast_spell(parent, document, who["ogre"], [])
    assert "no spell ready" in refusal.args[0]


def test_a_spell_like_ability_is_cast_as_a_spell_is(qtbot, document, who, parent):
    document.apply(add_monster, document.library.creatures.find("dretch"))
    dialog = shown(qtbot, SpellDialog(parent, document, document.campaign.all(Creature)[-1].id, [who["ogre"]]))
    keys(qtbot, "scare")
    assert "1 of 1 left" in dialog.terms.numbers.text()
    keys(qtbot, Qt.Key.Key_Return)
    assert [effect.entry for effect in document.table.sheet(who["ogre"]).effects] == ["scare"]


def test_the_keys_of_the_encounter_page_open_these_dialogs(qtbot, document, who, answer):
    encounter = document.apply(add_encounter, "Test").put[0].id
    figures = document.apply(add_figures, encounter, [who["hell hound"], who["ogre"]], FOES).put
    for place, figure in enumerate(figures):
        document.apply(set_initiative, [figure.id], 20 - place)
    document.apply(perform, StartFight(encounter=encounter))
    window = shown(qtbot, MainWindow(document))
    window.workspace.enter_page("Encounter")

    def breathe(dialog):
        qtbot.keyClicks(dialog.targets.search, "ogre")
        qtbot.keyClick(dialog.targets.search, Qt.Key.Key_Return)

    answer(breathe)
    keys(qtbot, Qt.Key.Key_S)
    assert document.table.creature(who["ogre"]).damage == 6


def test_a_cure_is_aimed_at_the_worst_hurt_ally_who_is_alive_unless_another_is_selected(qtbot, fighting, parent):
    who = {each.name: each.id for each in fighting.campaign.all(Creature)}

    def aimed_at(selected):
        dialog = shown(qtbot, SpellDialog(parent, fighting, who["Dagna"], [who[selected]]))
        keys(qtbot, "cure light")
        return [fighting.table.creature(each.creature).name for each in dialog.targets.targets()]

    def leave(name, hit_points):
        damage = fighting.table.sheet(who[name]).stat("hp").total - hit_points
        fighting.apply(edit_creature, who[name], "wounds", damage=damage)

    leave("Grusk", 5)
    leave("Ilsa", -3)
    leave("Troll 1", -9)
    assert (aimed_at("Troll 2"), aimed_at("Grusk")) == (["Ilsa"], ["Grusk"])
    leave("Ilsa", -10)
    assert aimed_at("Troll 2") == ["Grusk"]
