"""Through a Document, as the texts and their index are in the file."""

import pytest
from msgspec.structs import replace

from models.actions.creatures import edit_creature, remove_creature
from models.actions.journal.directory import Directory
from models.actions.journal.links import Draft, draft_of, follow, link_to, mentions
from models.actions.journal.notes import add_note, remove_note, rename_note, tag_note, write_note
from models.actions.journal.search import find_notes, tag_counts
from models.campaign.chronicle import Note
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError


def note(document, title, text="", links=()):
    made = document.apply(add_note, title).put[0]
    document.apply(write_note, made, Draft(text, tuple(links)))
    return made.id


def draft(document, note_id):
    return draft_of(Directory(document.table), document.campaign.get(Note, note_id))


def reached(document, note_id, name):
    return follow(Directory(document.table), name, draft(document, note_id).links)


def titles(document, typed="", tag=""):
    return [found.note.title for found in find_notes(Directory(document.table), typed, tag)]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("harrow ford", "note"),
        ("Ilsa", "character"),
        ("Raiders at the ferry", "encounter"),
        ("+1 mithral chain shirt", "item of Ilsa"),
        ("Fireball", "compendium spell"),
        ("dagger", "compendium item"),
    ],
)
def test_a_link_reaches_each_kind_of_thing(sample, name, kind):
    assert reached(sample, note(sample, "N", f"[[{name}]]"), name).kind == kind


@pytest.mark.parametrize("name", ["Harrow Ford", "Ilsa", "Raiders at the ferry", "+1 mithral chain shirt"])
def test_a_link_is_read_and_found_under_the_present_name(sample, name):
    linking = note(sample, "N", f"[[{name}]] and [[{name}|it]]")
    thing = reached(sample, linking, name).thing
    renamed = replace(thing, **{"title" if isinstance(thing, Note) else "name": "Zed [2]"})
    sample.apply(lambda table: Change("Rename", (renamed,)))
    assert draft(sample, linking).text == "[[Zed (2)]] and [[Zed (2)|it]]"
    assert reached(sample, linking, "Zed (2)").thing == renamed
    assert "N" in titles(sample, "zed")
    sample.apply(write_note, sample.campaign.get(Note, linking), draft(sample, linking))
    assert reached(sample, linking, "Zed (2)").thing == renamed


def test_two_things_of_one_name_are_told_apart(sample):
    directory = Directory(sample.table)
    wolf, tree = directory.named("Ash"), directory.target(sample.apply(add_note, "Ash").put[0])
    links = [link_to(wolf, ()), link_to(tree, [link_to(wolf, ())])]
    assert [link.written for link in links] == ["Ash", "Ash (note)"]
    linking = note(sample, "N", "[[Ash]] under [[Ash (note)]]", links)
    assert [reached(sample, linking, link.written) for link in links] == [wolf, tree]


def test_a_rename_onto_another_links_name_keeps_both(document):
    first, second = note(document, "A"), note(document, "B")
    linking = note(document, "N", "[[A]] [[B]]")
    document.apply(rename_note, first, "B")
    assert draft(document, linking).text == "[[B (note)]] [[B]]"
    assert [reached(document, linking, name).thing.id for name in ("B (note)", "B")] == [first, second]


def test_a_link_waits_for_a_removed_target_to_come_back(sample):
    linking = note(sample, "N", "[[Grusk]]")
    grusk = reached(sample, linking, "Grusk").thing.id
    sample.apply(edit_creature, grusk, "name", name="Gru")
    sample.apply(remove_creature, grusk)
    assert reached(sample, linking, "Grusk") is None
    sample.undo()
    assert draft(sample, linking).text == "[[Gru]]"


def test_a_link_written_before_its_note_survives_that_notes_rename(document):
    linking = note(document, "N", "[[the cave]]")
    cave = note(document, "The Cave")
    document.apply(rename_note, cave, "Grotto")
    assert draft(document, linking).text == "[[Grotto]]"


def test_typing_brings_back_a_note_that_was_removed_under_it(document):
    gone = document.apply(add_note, "N").put[0]
    document.apply(remove_note, gone.id)
    document.apply(write_note, gone, Draft("kept"))
    assert draft(document, gone.id).text == "kept"


def test_the_list_tags_and_backlinks_read_no_text(sample, monkeypatch):
    monkeypatch.delattr(Table, "blob")
    directory = Directory(sample.table)
    assert titles(sample, tag="threat") == ["The old bridge", "The Red Fang"]
    assert tag_counts(sample.campaign)["place"] == 3
    found = mentions(directory, directory.named("Harrow Ford").thing)
    assert [each.title for each in found] == ["Baron Aldric", "The mill", "The Red Fang"]


def test_a_tag_keeps_the_journals_spelling(sample):
    tagged = note(sample, "N")
    sample.apply(tag_note, tagged, " PLACE, #old  gods,, place")
    assert sample.campaign.get(Note, tagged).tags == ("place", "old gods")


def test_a_note_needs_a_title(document):
    with pytest.raises(MusterError, match="needs a title"):
        document.apply(rename_note, note(document, "N"), "  ")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("mage's", ["Tower"]),
        ("mage’s", ["Tower"]),
        ("half-elf", ["Éowen"]),
        ("+1", ["Tower"]),
        ("eowen", ["Éowen", "Tower"]),
        ("CAFÉ", ["Éowen"]),
        ("cafe", ["Éowen"]),
        ("ruin swo", ["Tower"]),
        ('"(* -', ["Éowen", "Market", "Tower"]),
        ("NOT half", []),
    ],
)
def test_search_reads_titles_tags_and_texts(document, typed, expected):
    document.apply(tag_note, note(document, "Tower", "The mage's +1 sword was Éowen's."), "ruin")
    note(document, "Éowen", "A half-elf who runs the café.")
    note(document, "Market", "Half price for an elf: 140 gp, or +10 to haggle.")
    assert titles(document, typed) == expected


def test_search_gives_the_words_around_the_match_and_forgets_old_text(document):
    changed = note(document, "N", "An old secret.")
    document.apply(write_note, document.campaign.get(Note, changed), Draft("Words " * 30 + "by the **wéir** today"))
    assert titles(document, "secret") == []
    assert find_notes(Directory(document.table), "weir")[0].snippet == "…Words by the wéir today"


def test_the_samples_links_all_lead_somewhere_but_one(sample):
    unbound = [link.written for each in sample.campaign.all(Note) for link in each.links if not link.target]
    assert unbound == ["the hermit's cave"]
