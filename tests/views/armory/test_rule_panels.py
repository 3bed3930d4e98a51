import pytest
from PySide6.QtCore import Qt

from models.content.items import Design
from models.exchange.characters.reading import read_character
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import character_file
from views.armory.page import ArmoryPage
from views.armory.rule_panels.masterwork_choice import MasterworkChoice
from views.armory.rule_panels.trait_designer import TraitDesigner

EFFECT = 3


@pytest.fixture
def page(qtbot, document):
    document.apply(switch_rule, RULES["trait-weapons"], True)
    page = ArmoryPage(document)
    qtbot.addWidget(page)
    page.show()
    page.bench.open(Design(item="rapier"))
    return page


@pytest.fixture
def designer(page):
    designer = page.findChild(TraitDesigner)
    designer.unfold.click()
    return designer


def tick(qtbot, designer, trait):
    designer.traits.select_key(trait)
    qtbot.keyClick(designer.traits, Qt.Key.Key_Space)


def effect(designer, trait):
    designer.traits.select_key(trait, EFFECT)
    return designer.traits.currentIndex().data()


def test_the_budget_and_what_is_not_allowed_are_visible(designer, qtmodeltester):
    qtmodeltester.check(designer.traits.rows)
    assert designer.budget.text() == "2 of 2 benefits used."
    assert effect(designer, "tripping") == "✕ No budget is left"
    assert "Finesse leaves a Martial weapon no Increased Damage" in effect(designer, "increased-damage")


def test_changing_a_trait_makes_a_new_weapon(qtbot, page, designer):
    tick(qtbot, designer, "paired")
    tick(qtbot, designer, "tripping")
    assert designer.summary.text() == "Medium Martial, Tripping, Basket Hilt, Finesse"
    assert (page.bench.gear.name, page.bench.objections) == ("Rapier variant", [])
    designer.name.selectAll()
    qtbot.keyClicks(designer.name, "Hook <b>sword")
    qtbot.keyClick(designer.name, Qt.Key.Key_Return)
    assert page.bench.gear.name == "Hook <b>sword"
    assert "tripping" in page.bench.gear.weapon.traits


def test_a_designed_weapon_reaches_the_attack_table_in_one_step(qtbot, page, designer, document):
    document.apply(read_character, character_file())
    document.select(document.creatures()[0].id)
    tick(qtbot, designer, "paired")
    tick(qtbot, designer, "tripping")
    page.give_button.click()
    attack = document.sheet.attacks[0]
    assert (attack.name, attack.damage_text, attack.notes[0]) == ("Rapier variant", "1d6", "advantage on trips")
    document.undo()
    assert not document.sheet.items
    assert not document.library.items.match("Rapier variant")


def test_an_illegal_design_says_why_until_its_category_allows_it(qtbot, page, designer):
    tick(qtbot, designer, "increased-damage")
    assert "Finesse leaves" in designer.faults.text()
    assert page.bench.objections
    qtbot.keyClick(designer.categories, Qt.Key.Key_Down)
    assert (designer.faults.text(), page.bench.objections, str(page.bench.gear.damage)) == ("", [], "1d8")


def test_the_designer_shows_only_for_a_weapon_and_under_its_rule(page, designer, document):
    page.bench.open(Design(item="full-plate"))
    assert not designer.isVisible()
    page.bench.open(Design(item="longsword"))
    assert designer.isVisible()
    document.undo()
    assert not designer.isVisible()


def test_masterwork_offers_the_traits_that_it_can_change(qtbot, page, document):
    assert page.findChild(MasterworkChoice) is None
    document.apply(switch_rule, RULES["masterwork-traits"], True)
    choice = page.findChild(MasterworkChoice).choice
    assert not choice.isEnabled()
    page.bench.edit(masterwork=True)
    assert "Finesse leaves" in choice.itemText(choice.findData("increased-damage"))
    qtbot.keyClick(choice, Qt.Key.Key_Down)
    assert choice.currentText() == "Gains a rank of Ranged"
    assert page.bench.gear.weapon.range == 10


def test_an_owned_masterwork_weapon_takes_its_trait(qtbot, page, document):
    document.apply(switch_rule, RULES["masterwork-traits"], True)
    document.apply(read_character, character_file('gear = ["+1 scimitar"]'))
    document.select(document.creatures()[0].id)
    (item,) = document.sheet.items
    page.bench.open(item.design, item.id)
    panel = page.findChild(MasterworkChoice)
    qtbot.keyClick(panel.choice, Qt.Key.Key_Down)
    panel.keep.click()
    assert (document.sheet.attacks[0].damage_text, panel.keep.isEnabled()) == ("1d8+1", False)
    document.undo()
    assert document.sheet.attacks[0].damage_text == "1d6+1"
