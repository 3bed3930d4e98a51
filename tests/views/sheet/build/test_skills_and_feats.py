import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from models.creature.creature import TakenFeat
from tests.window_fixtures import choose
from views.sheet.build.feats_tab import FeatsTab
from views.sheet.build.skills_tab import SkillsTab


def giving(reason):
    def step(form):
        next(field for field in form.findChildren(QLineEdit) if field.accessibleName() == "Reason").setText(reason)
        form.accept()

    return step


def test_the_models_are_sound(opened, document, qtmodeltester):
    skills = opened(SkillsTab, levels="ranger 6")
    feats = opened(FeatsTab)
    for tab, view in ((skills, skills.skills), (feats, feats.feats)):
        qtmodeltester.check(view.rows)
        tab.fill.click()
        assert not tab.fill.isEnabled()


def test_plus_buys_a_rank_of_a_class_skill_and_half_a_rank_of_another(opened, document, qtbot):
    tab = opened(SkillsTab)
    for skill_id in ("climb", "hide"):
        tab.skills.select_key(skill_id)
        qtbot.keyClicks(tab.skills, "++++-")
    assert document.sheet.creature.half_ranks == {"climb": 6, "hide": 3}
    assert tab.points.text() == "6 skill points left of 12"


@pytest.mark.parametrize(("typed", "halves"), [("2.5", 5), ("2.3", 0), ("1e999999999", 0), ("4x", 0)])
def test_ranks_are_typed_and_nonsense_is_refused(opened, document, type_in, typed, halves):
    refusals = []
    document.refused.connect(refusals.append)
    type_in(opened(SkillsTab).skills, "hide", 0, typed)
    assert (document.sheet.creature.half_ranks.get("hide", 0), len(refusals)) == (halves, not halves)


def test_a_skill_explains_itself_rolls_and_opens_its_entry(opened, document, click, qtbot):
    skills = opened(SkillsTab, "skills = { Climb = 4 }").skills
    with qtbot.waitSignal(document.explained) as explained:
        skills.select_key("climb")
    assert explained.args[0](document.table).total == "+4"
    with qtbot.waitSignal(document.entry_opened):
        qtbot.keyClick(skills, Qt.Key.Key_Return)
    click(skills, "climb", 2)
    assert document.log_page(0, 1)[0].text.startswith("Bren, Climb: ")


def test_a_new_specialty_is_named_and_gets_a_rank(opened, document, answer):
    tab = opened(SkillsTab)
    answer(choose("craft"), choose("glassblowing"))
    tab.specialty.click()
    assert document.sheet.ranks("craft-glassblowing") == 1
    assert tab.skills.current.name == "Craft (glassblowing)"


def test_the_gm_grants_ranks_with_a_reason(opened, document, answer):
    tab = opened(SkillsTab)
    tab.skills.select_key("swim")
    answer(giving("Raised by sailors"))
    tab.grant.click()
    assert "Ranks: Raised by sailors" in [part.source for part in document.sheet.stat("skill.swim").parts]
    assert tab.points.text() == "12 skill points left of 12"


def test_the_picker_previews_a_feat_and_asks_for_its_weapon(opened, document, answer, texts):
    def pick_focus(picker):
        picker.search.setText("weapon focus")
        assert "Flail +1 to +2" in picker.about.text()
        picker.accept()

    tab = opened(FeatsTab, 'gear = ["flail"]')
    answer(pick_focus, choose(""))
    tab.add.click()
    assert document.sheet.creature.feats == (TakenFeat("weapon-focus", "flail"),)
    assert texts(tab.feats, 1)[-1] == "Fighter bonus feat, 1st level"


@pytest.mark.parametrize("reason", ["", "A boon"])
def test_a_closed_feat_says_what_it_lacks_and_can_be_taken_or_granted(opened, document, answer, texts, reason):
    def pick_cleave(picker):
        picker.search.setText("cleave")
        assert texts(picker.list, 1)[0] == "needs Str 13 and Power Attack"
        picker.accept()

    tab = opened(FeatsTab)
    answer(pick_cleave, giving(reason))
    tab.add.click()
    assert document.sheet.creature.feats == (TakenFeat("cleave", reason=reason),)
    assert (("cleave", "") in document.sheet.feats_in_force) == bool(reason)


def test_an_unknown_name_is_taken_at_once_and_removed_with_delete(opened, document, answer, qtbot):
    tab = opened(FeatsTab)
    answer(choose("Knowledge Devotion"))
    tab.add.click()
    assert tab.slots.text() == "2 feats left to choose"
    tab.feats.select_key((TakenFeat("knowledge-devotion"), 0))
    qtbot.keyClick(tab.feats, Qt.Key.Key_Delete)
    assert document.sheet.creature.feats == ()


def test_a_flaw_gives_a_slot(opened, answer):
    tab = opened(FeatsTab)
    answer(choose("Shaky"))
    tab.flaw.click()
    assert tab.slots.text() == "4 feats left to choose"


def test_a_feat_is_changed_in_its_place(opened, document, answer):
    tab = opened(FeatsTab, 'feats = ["Run", "Toughness"]', levels="warrior 1")
    tab.feats.select_key((TakenFeat("run"), 0))
    answer(choose("iron will"))
    tab.change.click()
    assert [feat.id for feat in document.sheet.creature.feats] == ["iron-will", "toughness"]
