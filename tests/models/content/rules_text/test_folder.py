import pytest

from models.content.library import Library
from models.content.rules_text import folder
from models.content.rules_text.cleaning import plain_text
from models.content.rules_text.folder import read_folder
from models.core import limits
from models.core.errors import MusterError

LIBRARY = Library()
PROSE = "Words enough to make a real paragraph of it. " * 6


@pytest.fixture
def read(tmp_path):
    def write_and_read(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_folder(tmp_path)

    return write_and_read


def words_of(section):
    return " ".join(plain_text(section.html).split())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# Combat\nFight.\n## Trip\nFall.\n### Again\nRise.\n\nGrapple\n-------\nHold."),
        ("a.HTM", "<h1>Combat</h1>Fight.<H2><a>Trip</a></H2><p>Fall.<h3>Again</h3>Rise.<h2>Grapple</h2>Hold."),
    ],
)
def test_a_file_is_cut_at_its_headings(read, name, text):
    assert [(*s.trail, s.title, words_of(s)) for s in read({name: text}).sections] == [
        ("Combat", "Fight."),
        ("Combat", "Trip", "Fall."),
        ("Combat", "Trip", "Again", "Rise."),
        ("Combat", "Grapple", "Hold."),
    ]


def test_a_file_with_no_heading_goes_by_its_name(read):
    assert [section.title for section in read({"notes/Our table.md": "No dice towers."}).sections] == ["Our table"]


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("**Level:** _wiz_ *1*", "<p><b>Level:</b> <i>wiz</i> <i>1</i></p>"),
        (r"\[Fire\] 2 \* 3 * 4 snake_case_name", "<p>[Fire] 2 * 3 * 4 snake_case_name</p>"),
        ("Meet <Bob> at R&D, x<y", "<p>Meet &lt;Bob&gt; at R&amp;D, x&lt;y</p>"),
        ("- a\n  1. b\n- c", '<ul><li>a<ol start="1"><li>b</ol><li>c</ul>'),
        (
            "| A | B |\n|---|:-:|\n| 1 | 2 |",
            "<table><tr><th>A</th><th>B</th></tr><tr><td>1</td><td>2</td></tr></table>",
        ),
        ("```\n# not <b>one\n```", "<pre># not &lt;b&gt;one</pre>"),
        ("> `a_b_`", "<blockquote><p><code>a_b_</code></p></blockquote>"),
        (
            '<table class="x"><caption>DCs</caption><tr><td colspan="2" width="9">5</td></tr></table>',
            '<p><b>DCs</b></p><table><tr><td colspan="2">5</td></tr></table>',
        ),
    ],
)
def test_markdown_keeps_its_form_and_all_its_words(read, markdown, html):
    assert read({"a.md": f"# Title\n{markdown}"}).sections[0].html == html


@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_nothing_that_loads_or_leads_away_is_kept(read, name):
    text = """<h1>T</h1><img src="map.png"><a href="next.html">next</a><script>hidden()</script>
        <style>p { color: white }</style><table background="map.png"><tr><td style="background: url(map.png)">cell"""
    (section,) = read({name: text}).sections
    assert "map.png" not in section.html
    assert "href" not in section.html
    assert words_of(section) == "next cell"


def test_a_markdown_image_or_link_leaves_its_words(read):
    (section,) = read({"a.md": "# T\n![A map](map.png) and [more](next.md)"}).sections
    assert section.html == "<p>A map and more</p>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_usual_encoding_is_read(read, encoding):
    (section,) = read({"a.md": "# Mage’s épée\r\n\r\n–2 to hit".encode(encoding)}).sections
    assert (section.title, words_of(section)) == ("Mage’s épée", "–2 to hit")


def test_a_page_is_read_in_the_encoding_that_it_declares(read):
    page = '<meta charset="windows-1251"><h1>Щит</h1>'
    assert read({"a.html": page.encode("cp1251")}).sections[0].title == "Щит"


def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_read(read, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    book = read({"a.md": "# Good", "big.md": "x" * 101, "picture.html": b"\x89PNG\0\0\0\0", "odd.html": "<![x <h1>"})
    assert book.sections[0].title == "Good"
    assert [why.partition(":")[0] for why in book.skipped] == ["big.md", "picture.html"]


def test_a_folder_that_will_not_do_is_refused_with_the_cause(read, tmp_path, monkeypatch):
    with pytest.raises(MusterError, match="is not a folder"):
        read_folder(tmp_path / "gone")
    with pytest.raises(MusterError, match="no Markdown or HTML"):
        read({"a.pdf": "# Title"})
    monkeypatch.setattr(folder, "MOST_FILES", 1)
    with pytest.raises(MusterError, match="1 files at most"):
        read({"a.md": "# A", "b.md": "# B"})


def test_each_term_of_a_glossary_is_a_section(read):
    names = ["Blinded", "Dazed", "Prone", "Shaken", "Sickened", "Stunned"]
    book = read({"a.md": "# Conditions\n\n" + "".join(f"**{name}:** {PROSE}\n\nMore.\n\n" for name in names)})
    assert [section.title for section in book.sections[0].children] == names
    assert words_of(book.about(LIBRARY.effects["shaken"])).endswith("More.")


def test_the_fields_of_a_spell_are_not_terms(read):
    fields = "".join(f"**{name}:** {PROSE}\n\n" for name in ("Level", "Range", "Area", "Time", "Save", "Cost"))
    assert len(read({"a.md": "".join(f"# Spell {n}\n\n{fields}" for n in range(4))}).sections) == 4


@pytest.mark.parametrize(
    ("shelf", "name", "title"),
    [
        ("feats", "Power Attack", "Power Attack [General]"),
        ("races", "Dwarf", "Dwarves"),
        ("spells", "Mass Bull's Strength", "Bull’s Strength, Mass"),
        ("creatures", "Old red dragon", "Red Dragon"),
        ("items", "Ring of protection +2", "Protection"),
        ("domains", "Air", "Air Domain"),
    ],
)
def test_an_entry_finds_the_section_of_its_name(read, shelf, name, title):
    book = read({"a.md": f"# Rings\n## Other\n## {title}\nText."})
    assert book.about(getattr(LIBRARY, shelf).find(name)).title == title


def test_a_section_about_another_kind_is_not_taken(read):
    book = read({"spells.md": "# Bane\n# Darkness", "magic-items.md": "# Bane"})
    assert book.about(LIBRARY.spells["bane"]).file == "spells.md"
    assert book.about(LIBRARY.properties["bane"]).file == "magic-items.md"
    assert read({"magic-items.md": "# Other"}).about(LIBRARY.properties["bane"]) is None


def test_a_whole_book_under_one_heading_is_cut_into_pages_and_loses_nothing(read):
    sections = read({"a.md": "# All\n" + f"{PROSE}\n\n" * 600}).sections
    assert [section.title for section in sections] == ["All", "All, page 2", "All, page 3"]
    assert sum(section.html.count(f"<p>{PROSE.strip()}</p>") for section in sections) == 600
