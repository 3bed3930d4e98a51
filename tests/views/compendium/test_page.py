import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from models.actions.homebrew import add_entry, save_entry
from models.content.characters import Feat
from models.creature.creature import Creature, TakenFeat
from tests.views.compendium.browsing import command, follow, listed, press, text_of
from tests.window_fixtures import choose


def test_typing_lists_the_matches_and_shows_the_best(qtbot, page, qtmodeltester):
    qtbot.keyClicks(page.search, "power att")
    qtmodeltester.check(page.results.rows)
    assert listed(page)[0] == "Power Attack"
    qtbot.waitUntil(lambda: text_of(page).startswith("Power Attack"))


def test_the_arrow_keys_move_through_the_list_from_the_search(qtbot, page, find):
    find("cleave", "Feats")
    qtbot.keyClick(page.search, Qt.Key.Key_Down)
    assert text_of(page).startswith("Great Cleave")


def test_with_no_match_there_is_nothing_to_read_or_add(page, find):
    find("qqzzxx")
    assert (listed(page), text_of(page)) == ([], "")
    assert not page.bar.add_buttons[0].isVisible()


@pytest.mark.parametrize(
    ("kind", "chosen", "within", "without"),
    [
        ("Creatures", {"creature_type": "Giant", "most_challenge": "Up to CR 3"}, "Ogre", "Troll"),
        ("Spells", {"spell_list": "Cleric", "spell_level": "Level 0"}, "Guidance", "Daze"),
        ("Spells", {"school": "Illusion"}, "Blur", "Bless"),
        ("Items", {"category": "Ring", "most_price": "Up to 2,000 gp"}, "Ring of protection +1", "Dagger"),
        ("Classes", {"category": "Prestige"}, "Duelist", "Fighter"),
    ],
)
def test_each_kind_has_its_own_filters(page, find, kind, chosen, within, without):
    find("", kind)
    for field, text in chosen.items():
        page.filters.boxes[field].setCurrentText(text)
    assert within in listed(page)
    assert without not in listed(page)


def test_a_link_opens_its_entry_and_back_returns(page, find):
    find("great cleave")
    follow(page, "Power Attack")
    assert page.shown is page.document.library.feats["power-attack"]
    page.back_button.click()
    assert text_of(page).startswith("Great Cleave")


def test_a_name_opened_elsewhere_is_shown_whatever_is_being_searched(window):
    page = window.workspace.show_page("Compendium")
    page.search.setText("ogre")
    window.workspace.show_page("Party")
    window.document.open_entry(window.document.library.spells["haste"])
    assert page.isVisible()
    assert text_of(page).startswith("Haste")


def test_a_creatures_numbers_explain_themselves(qtbot, page, find):
    find("ogre", "Creatures")
    assert "Armor class 16, touch 8, flat-footed 16" in text_of(page)
    assert "Greatclub +8 (2d8+7)" in text_of(page)
    with qtbot.waitSignal(page.document.explained) as explained:
        follow(page, "16")
    explanation = explained.args[0](page.document.table)
    assert (explanation.title, explanation.total) == ("Armor class", "16")
    assert sorted(part.value for part in explanation.sections[0].breakdown.parts) == [-1, -1, 3, 5, 10]


@pytest.mark.parametrize(
    ("kind", "name", "offer", "answers", "has"),
    [
        ("Feats", "toughness", "Add to Bren", [], lambda s: s.creature.feats == (TakenFeat("toughness"),)),
        ("Feats", "weapon focus", "Add to Bren", ["dagger"], lambda s: ("weapon-focus", "dagger") in s.feats_in_force),
        ("Feats", "skill focus", "Add to Bren", ["move sil"], lambda s: s.stat("skill.move_silently").total == 3),
        ("Classes", "rogue", "Add a level to Bren", [], lambda s: s.class_levels.get("rogue") == 1),
        ("Spells", "fireball", "Teach to Bren", [], lambda s: "fireball" in str(s.creature.spells)),
        ("Spells", "mage armor", "Add to Bren as an effect", [], lambda s: s.stat("ac").total == 14),
        ("Spells", "resist energy", "Add to Bren as an effect", ["cold"], lambda s: s.stat("resist.cold").total),
        ("Conditions and effects", "shaken", "Add to Bren", [], lambda s: s.stat("save.fort").total == -1),
        ("Items", "ring of protection +1", "Add to Bren", [], lambda s: s.stat("ac").total == 11),
        ("Items", "wand", "Add to Bren", ["web"], lambda s: [i.design.spell for i in s.items] == ["web"]),
        ("Templates", "celestial", "Add to Bren", [], lambda s: s.creature.templates == ("celestial",)),
        ("Races", "dwarf", "Make it the race of Bren", [], lambda s: s.stat("speed").total == 20),
    ],
)
def test_an_entry_is_added_to_the_selected_creature_in_one_undo_step(
    page, find, answer, kind, name, offer, answers, has
):
    find(name, kind)
    answer(*map(choose, answers))
    press(page, offer)
    assert has(page.document.sheet)
    page.document.undo()
    assert not has(page.document.sheet)


@pytest.mark.parametrize("choice", ["ray", "longbow"])
def test_a_feat_is_offered_for_the_weapons_that_the_feats_tab_offers(page, find, answer, choice):
    def take(picker):
        picker.search.setText("composite")
        assert picker.list.current is None  # the feat for a longbow serves a composite one too
        choose(choice)(picker)

    find("weapon focus")
    answer(take)
    press(page, "Add to Bren")
    assert page.document.sheet.creature.feats == (TakenFeat("weapon-focus", choice),)


def test_backing_out_of_a_choice_adds_nothing(page, find, answer):
    find("weapon focus")
    answer(lambda picker: picker.reject())
    press(page, "Add to Bren")
    assert not page.document.sheet.creature.feats


def test_a_missing_prerequisite_is_told(page, find):
    find("cleave")
    assert page.bar.caution.text() == "Bren lacks Str 13 and Power Attack."


def test_a_creature_is_added_to_an_empty_campaign_from_the_keyboard(qtbot, document, open_page):
    page = open_page()
    qtbot.keyClicks(page.search, "troll")
    qtbot.keyClick(page.search, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert [creature.name for creature in document.campaign.all(Creature)] == ["Troll"]


def test_homebrew_is_marked_and_follows_undo(page, find):
    page.document.apply(add_entry, Feat(name="<b>Shove</b> & run"))
    find("", "Homebrew")
    assert [cell.text for cell in page.results.rows.rows[0].cells] == ["<b>Shove</b> & run", "homebrew"]
    assert text_of(page).startswith("Homebrew <b>Shove</b> & run")
    page.document.undo()
    assert (listed(page), text_of(page)) == ([], "")


def test_an_edit_keeps_the_filters_and_the_selection_and_can_be_taken_back(page, find):
    find("", "Feats")
    page.filters.boxes["category"].setCurrentText("Fighter")
    before = listed(page)
    page.show_entry(page.document.library.feats["dodge"])
    page.document.apply(save_entry, Feat(name="Dodge", summary="Ours is better.", lists=("fighter",)))
    assert listed(page) == before
    assert page.results.current.summary == "Ours is better."
    assert text_of(page).startswith("Edited Dodge")
    command(page.bar.change_button, "Restore the original").trigger()
    assert text_of(page).startswith("Dodge")


def test_a_retired_entry_is_listed_only_with_the_homebrew_and_can_be_brought_back(page, find):
    find("toughness")
    command(page.bar.change_button, "Retire").trigger()
    assert "Toughness" not in listed(page)
    find("", "Homebrew")
    assert listed(page) == ["Toughness"]
    assert not page.bar.add_buttons[0].isVisible()
    command(page.bar.change_button, "Bring back").trigger()
    assert not page.document.library.feats["toughness"].retired


def test_a_copy_is_shown_once_it_is_saved(page, find, answer):
    find("toughness")
    answer(lambda editor: editor.accept())
    command(page.bar.change_button, "Copy…").trigger()
    assert page.shown.id != "toughness"
    assert page.shown.modifiers == page.document.library.feats["toughness"].modifiers


def test_homebrew_goes_out_as_a_pack_and_comes_back_listed(page, qtbot, answer, tmp_path, monkeypatch):
    pack = str(tmp_path / "ours.toml")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (pack, ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([pack], ""))
    page.document.apply(add_entry, Feat(name="Shove"))
    command(page.bar.homebrew_button, "Export pack…").trigger()
    page.document.undo()
    answer(lambda dialog: (qtbot.waitUntil(dialog.import_button.isEnabled), dialog.accept()))
    command(page.bar.homebrew_button, "Import pack…").trigger()
    assert listed(page) == ["Shove"]
