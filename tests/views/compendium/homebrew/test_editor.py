from functools import partial

import msgspec
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from models.campaign.records import Homebrew
from models.content.characters import CharacterClass, Feat
from models.content.creatures import Monster
from models.content.entry import Feature, NaturalWeapon, Pick, Pool, Prerequisites
from models.content.items import Design, ItemKind, Weapon
from models.content.kinds import KINDS
from models.content.magic import Spell
from models.content.pack import entry_fields
from models.exchange.characters.reading import read_character
from models.stats.modifier import BonusType, Modifier, Op
from tests.builders import character_file, empty_table
from tests.typist import Typist
from views.compendium.homebrew.base import Note
from views.compendium.homebrew.dialog import EntryDialog
from views.compendium.homebrew.draft import Draft
from views.compendium.homebrew.editor import edit_entry, new_entry
from views.compendium.homebrew.field_editors import FieldEditors
from views.compendium.homebrew.form import Form
from views.compendium.homebrew.spell_table import SpellGrid

each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.plural)


@pytest.fixture
def typing(qtbot, answer):
    """`@typing` runs a function of a Typist on the next form to open."""

    def run(step, dialog):
        try:
            step(Typist(qtbot, dialog))
            assert not dialog.isVisible()
        except BaseException:
            dialog.done(0)  # rejecting it once would only ask
            raise

    return lambda step: answer(partial(run, step))


@pytest.fixture
def form(qtbot):
    """`form(Feat)` is a Typist at a new entry's form, which saves nowhere."""

    def opened(entry_type):
        dialog = EntryDialog(None, Draft(empty_table(), entry_type), {}, None, lambda entry: None)
        qtbot.addWidget(dialog)
        dialog.show()
        return Typist(qtbot, dialog)

    return opened


def notes(user):
    return [note for note in user.pause().dialog.findChildren(Note) if note.isVisible()]


def test_a_feat_is_entered_in_a_hundred_keys_previewed_saved_and_undone(document, typing):
    document.apply(read_character, character_file())

    @typing
    def _(user):
        user.type("Dragon Wary\tYou know their tricks.").press("+ Add a modifier")
        user.type("ac\t\t+2\tdo\tdrag↓\n").tab_to("On the lists").type("Fighter\n").tab_to("Scores: Dex").type("13")
        preview = user.pause().dialog.preview
        assert "Dragon Wary" in user.sees(preview.entry_view)
        assert "Bren, with this feat Armor class +2 against dragon" in user.sees(preview.trial_view)
        assert user.strokes < 100
        user.save()

    assert new_entry(document, None, Feat) == Feat(
        name="Dragon Wary",
        summary="You know their tricks.",
        modifiers=(Modifier("ac", BonusType.DODGE, 2, when="vs:dragon"),),
        lists=("fighter",),
        requires=Prerequisites(abilities={"dex": 13}),
    )
    document.undo()
    assert document.campaign.all(Homebrew) == []


def test_a_prestige_class_is_entered_in_six_hundred_keys_and_can_be_played(document, typing):
    @typing
    def _(user):
        user.type("Stormwarden\tA guardian who rides the gale.\tp\t10\t10\tg").press("Fortitude").press("Will")
        user.tab_to("Skill points").type("4\t").paste("Climb (Str), Knowledge (nature) (Int), and Jump (Str).")
        user.type("\nsurv\n").tab_to("Proficiencies, tags").type("martial↓\n").tab_to("Base attack").type("5")
        user.press("+ Add a feat").type("endur\n").press("+ Add a feat").type("Storm Sense")
        user.press("Add as a name alone").press("+ Add a skill").type("surv\t8")
        user.press("+ Add a feature").type("Gale ward\t1, 4, 7\tResists lightning.").press("More fields")
        user.press("+ Add a modifier").type("res elec\tat\t5 * times")
        user.press("+ Add a feature").type("Thunderclap\t2\tA burst of sound.").press("More fields")
        user.press("+ Add uses").type("Thunderclap\t1 + wis_mod")
        user.press("+ Add a feature").type("Spells\t2-10").press("More fields").press("Divine")
        assert notes(user) == []
        assert user.strokes < 600
        user.save()

    made = new_entry(document, None, CharacterClass)
    assert (made.category, made.most_levels, made.hit_die, made.attack) == ("prestige", 10, 10, "good")
    assert (made.good_saves, made.skill_points, made.tags) == (("fort", "will"), 4, ("proficient:martial",))
    assert made.class_skills == ("climb", "knowledge-nature", "jump", "survival")
    feats = Pick(id="endurance"), Pick(id="storm-sense")
    assert made.requires == Prerequisites(bab=5, feats=feats, ranks={"survival": 8})
    assert made.features[0].modifiers == (Modifier("resist.electricity", BonusType.UNTYPED, "5 * times", Op.FLOOR),)
    assert made.features[1].pools == (Pool(name="Thunderclap", size="1 + wis_mod"),)
    assert made.features[2] == Feature(name="Spells", levels=tuple(range(2, 11)), advances=("divine",))

    document.apply(read_character, character_file(levels="druid 7, stormwarden 4"))
    assert [document.sheet.stat(key).total for key in ("resist.electricity", "caster_level.druid")] == [10, 10]
    document.undo()
    document.undo()
    assert document.campaign.all(Homebrew) == []


def test_a_spell_takes_its_lists_by_class_name(form):
    user = form(Spell).type("Stone Heart\t\tAbjuration").press("+ Add a spell list").type("Cleric\t2").pause()
    assert user.dialog.draft.entry == Spell(name="Stone Heart", school="abjuration", levels={"cleric": 2})


def test_a_weapon_is_a_tick_and_a_few_fields(form):
    user = form(ItemKind).type("War pike").tab_to("Price (gp)").type("1,250.5").press("Is a weapon")
    user.tab_to("Proficiency").type("m\tt\t\t2d6\t19").pause()
    weapon = Weapon(proficiency="martial", effort="two-handed", damage="2d6", threat=19)
    assert (user.dialog.draft.entry.price, user.dialog.draft.entry.weapon) == (1250.5, weapon)


def test_a_creature_shows_its_own_numbers_and_takes_gear_as_players_say_it(form):
    user = form(Monster).type("Bog lurker").tab_to("Racial Hit Dice").type("4\t18")
    user.press("+ Add a natural weapon").type("Bite\t1d8").press("+ Add an item").type("+1 chain shirt\tw").pause()
    entry = user.dialog.draft.entry
    assert entry.attacks == (NaturalWeapon(name="Bite", damage="1d8"),)
    assert entry.gear[0].design == Design(item="chain-shirt", enhancement=1)
    assert "Hit points 18 Armor class 15" in user.sees(user.dialog.preview.trial_view)
    assert "Bite +7 (1d8+6)" in user.sees(user.dialog.preview.trial_view)


def test_a_spell_table_is_typed_as_it_is_read_pasted_or_copied(form, qtmodeltester):
    user = form(CharacterClass).press("Has its own spells").tab_to("Spells a day").type("31\n-20\n")
    user.paste("4\t3\t—\t1\n5 4").pause()
    assert user.dialog.draft.entry.casting.slots == ("3 1", "- 2 0", "4 3 - 1", "5 4")
    qtmodeltester.check(user.dialog.findChild(SpellGrid).model())
    user.tab_to("Spells a day: copy from a class").type("pal").pause()
    assert user.dialog.draft.entry.casting.slots == user.dialog.draft.library.classes["paladin"].casting.slots


def test_a_longer_number_is_entered_in_the_spell_table_once(qtbot):
    grid = SpellGrid([])
    qtbot.addWidget(grid)
    grid.show()
    qtbot.keyClick(grid, Qt.Key.Key_F2)
    qtbot.keyClicks(grid.indexWidget(grid.currentIndex()), "12\r")
    qtbot.waitUntil(lambda: grid.rows() == ["12"])
    assert grid.currentIndex().row() == 0


@pytest.mark.parametrize(
    ("keys", "field", "text"),
    [
        ("ac\t\t1 + levle", "Value", 'Unknown variable "levle"; did you mean "level"?'),
        ("Inititive\t\t1", "Changes", 'Unknown number "Inititive"; did you mean "Initiative"?'),
        ("ac\t\t1\t\twibble", "Only when", '"wibble" is not a tag'),
        ("ac\t", "Value", "Must be filled in."),
    ],
)
def test_a_fault_is_shown_under_its_field_and_saving_goes_there(form, keys, field, text):
    user = form(Feat).type("Odd").press("+ Add a modifier").type(keys).tab_to("On the lists")
    (note,) = notes(user)
    assert text in note.label.text()
    assert note.parent().isAncestorOf(note.culprit)
    user.save()
    assert user.dialog.isVisible()
    assert user.dialog.focusWidget().accessibleName() == field


def test_a_fault_shows_by_itself_as_it_is_typed_and_goes_when_mended(form, qtbot):
    user = form(Feat).tab_to("Base attack").type("x")
    qtbot.waitUntil(lambda: any(note.isVisible() for note in user.dialog.findChildren(Note)))
    assert [note.label.text() for note in notes(user)] == ["⚠ Must be a whole number."]
    user.type("\b3")
    assert notes(user) == []


def test_a_row_left_empty_does_not_count_and_a_removed_one_is_gone(form):
    user = form(Feat).type("Odd").press("+ Add a modifier").press("+ Add a modifier").type("hit p\t\tbad")
    assert len(notes(user)) == 1
    user.press("Remove from modifiers")
    assert (notes(user), user.dialog.draft.entry) == ([], Feat(name="Odd"))


def test_either_of_two_feats_can_be_required(form):
    user = form(Feat).press("+ Add a feat").type("Dodge or mobi\n").pause()
    assert user.dialog.draft.entry.requires.feats == (Pick(id="dodge|mobility"),)


def test_a_name_is_needed_and_must_not_be_anothers(form):
    user = form(Feat)
    user.save()
    assert user.dialog.isVisible()
    assert 'already the feat "Dodge"' in notes(user.type("dodge"))[0].label.text()


def test_leaving_what_was_typed_takes_a_second_escape(form):
    assert not form(Feat).type("⎋").dialog.isVisible()
    user = form(Feat).type("Odd\n⎋")
    assert user.dialog.isVisible()
    assert not user.type("⎋").dialog.isVisible()


def test_an_edit_keeps_the_id_and_shows_what_it_changes_for_one_who_has_it(document, typing):
    document.apply(read_character, character_file('feats = ["Improved Initiative"]'))

    @typing
    def _(user):
        user.type("Hair Trigger").tab_to("Value").type("6").pause()
        assert user.sees(user.dialog.preview.trial_view).strip() == "Bren, after this edit Initiative +4 → +6"
        user.save()

    assert edit_entry(document, None, document.library.feats["improved-initiative"]).id == "improved-initiative"
    assert document.sheet.stat("initiative").total == 6


def test_a_copy_is_a_new_entry_and_a_cancelled_one_is_nothing(document, typing):
    original = document.library.spells["haste"]
    typing(lambda user: user.type("⎋"))
    assert edit_entry(document, None, original, copy=True) is None
    typing(Typist.save)
    twin = edit_entry(document, None, original, copy=True)
    assert (twin.name, twin.id, twin.modifiers) == ("Haste 2", "haste-2", original.modifiers)
    assert document.library.spells["haste"] == original


def unfolded(widget):
    for form in (widget, *widget.findChildren(Form)):
        form.unfold(True)
    return widget


def samples(table, kind):
    """A few entries that between them fill in every field that any of the kind does."""
    seen, found = set(), []
    for entry in sorted(table.library.shelf(kind.type), key=lambda entry: -len(entry_fields(entry))):
        if not seen >= (filled := entry_fields(entry).keys()):
            seen |= filled
            found.append(entry)
    return found


@each_kind
def test_a_form_gives_back_the_entry_that_it_was_given(qtbot, kind):
    table = empty_table()
    for entry in samples(table, kind):
        form = FieldEditors(Draft(table, kind.type, entry)).form(kind.type, entry_fields(entry))
        qtbot.addWidget(form)
        form.unfold(True)
        assert msgspec.convert(form.value(), kind.type) == entry


@each_kind
def test_every_field_has_an_editor_with_a_name_and_fits_a_small_screen(form, kind):
    user = form(kind.type)
    dialog = user.dialog
    unfolded(dialog.form)
    assert set(dialog.form.editors) == set(kind.type.__struct_fields__) - {"id", "retired"}
    for control in dialog.form.findChildren(QAbstractButton):
        if control.text().startswith("+ Add") or control.isCheckable():
            control.click()
    unfolded(dialog.form)
    user.pause()
    controls = (QLineEdit, QComboBox, QPlainTextEdit, QAbstractItemView)
    stops = [w for w in dialog.findChildren(QWidget) if isinstance(w, controls) and w.isVisible()]
    assert [w for w in stops if w.focusPolicy() & Qt.FocusPolicy.TabFocus and not w.accessibleName()] == []
    assert dialog.form.minimumSizeHint().width() < 680
