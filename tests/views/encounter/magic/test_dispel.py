from models.actions.creatures import edit_creature
from models.actions.effects import add_effect
from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.parts import parts
from models.actions.fight.setup.staging import add_figures
from models.campaign.fight import Fight
from models.encounter.records import PARTY
from models.exchange.characters.reading import read_character
from models.exchange.characters.spell_list import read_spells
from models.exchange.lookup import Lookup
from tests.builders import character_file
from tests.fight_builders import Loaded
from views.encounter.magic.casting import SpellDialog
from views.encounter.magic.dispel import DispelDialog
from views.rules.action_form import ActionForm


def named(document, name):
    fight = Fight.now(document.campaign)
    return next(figure.creature for figure in fight.figures if fight.name(figure).startswith(name))


def with_wizard(document):
    document.apply(read_character, character_file("abilities = { int = 16 }", name="Vesna", levels="wizard 5"))
    who = next(creature.id for creature in document.creatures() if creature.name == "Vesna")
    spells = ["dispel magic", "summon monster II"]
    known = read_spells({"wizard": {"known": spells, "prepared": spells}}, Lookup(document.table))
    document.apply(edit_creature, who, "spells", spells=known)
    added = document.apply(add_figures, Fight.now(document.campaign).encounter.id, [who], PARTY)
    document.apply(set_initiative, [added.put[0].id], 30)
    return who


def texts(view):
    model = view.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def used(document, who):
    return [each.version.spell for each in document.table.creature(who).spells["wizard"].prepared if each.used]


def test_casting_dispel_magic_shows_the_odds_and_spends_the_slot(qtbot, qtmodeltester, fighting):
    who, troll = with_wizard(fighting), named(fighting, "Troll")
    fighting.apply(add_effect, troll, "haste", 5)
    qtbot.addWidget(dialog := SpellDialog(None, fighting, who, [troll]))
    qtbot.keyClicks(dialog.search, "dispel")
    assert texts(dialog.terms.dispel_odds) == [["Haste", "Troll 1", "5", "50%"]]
    qtmodeltester.check(dialog.terms.dispel_odds.model())
    fighting.table.dice = Loaded(11)
    dialog.accept()
    assert used(fighting, who) == ["dispel-magic"]
    assert not any(e.active and e.entry == "haste" for e in fighting.table.sheet(troll).effects)


def test_casting_a_summons_offers_its_list_and_undoes_in_one_step(qtbot, fighting):
    who = with_wizard(fighting)
    before = Fight.now(fighting.campaign).figures
    qtbot.addWidget(dialog := SpellDialog(None, fighting, who, []))
    qtbot.keyClicks(dialog.search, "summon")
    qtbot.keyClicks(dialog.terms.choice, "Lemure")
    dialog.accept()
    assert Fight.now(fighting.campaign).figure_of(named(fighting, "Lemure")).summoner == who
    assert used(fighting, who) == ["summon-monster-ii"]
    fighting.undo()
    assert (Fight.now(fighting.campaign).figures, used(fighting, who)) == (before, [])


def test_the_odds_follow_a_typed_caster_level(qtbot, fighting):
    troll = named(fighting, "Troll")
    fighting.apply(add_effect, troll, "haste", 9)
    qtbot.addWidget(dialog := DispelDialog(None, fighting, named(fighting, "Goblin"), [troll]))
    dialog.level.setValue(15)
    assert texts(dialog.odds)[0][3] == "55%"
    qtbot.keyClicks(dialog.spell, "Greater")
    assert texts(dialog.odds)[0][3] == "80%"


def test_the_gm_summons_any_creature(qtbot, fighting):
    action = next(move.action for move in parts(fighting.table).moves if move.action.label == "Summon a creature")
    given = {"actor": named(fighting, "Troll"), "creature": "dretch", "number": 2}
    qtbot.addWidget(form := ActionForm(None, fighting, action, given))
    form.accept()
    assert [figure.side for figure in Fight.now(fighting.campaign).order if figure.summoner] == ["foes", "foes"]
