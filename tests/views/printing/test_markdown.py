from io import BytesIO

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from models.core.blob import Blob
from views.printing.markdown import handout, markdown_blocks
from views.printing.paper import A4
from views.printing.typesetting.marks import Group, Text


def pages(text, pictures=lambda _: b""):
    return list(pypdfium2.PdfDocument(handout("Title", "Under", text, A4, pictures).data))


def printed(text):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages(text)).split())


def images(page):
    return [each for each in page.get_objects() if isinstance(each, pypdfium2.PdfImage)]


def png(size):
    Image.new("RGB", size, "red").save(output := BytesIO(), "png")
    return output.getvalue()


def test_every_kind_of_block_prints_its_words():
    text = "# Head\nMeet <Bob> at R&D\n\n3. three\n   - dot\n\n> said\n\n|a|b|\n|-|-:|\n|[[Ford|it]]|2|\n\n    code"
    assert "Head Meet <Bob> at R&D 3. three • dot said a b it 2 code" in printed(text)


def test_emphasis_sets_the_style():
    groups = [mark for mark in markdown_blocks("**a** *b* ~~c~~", 200).at(0, 0) if isinstance(mark, Group)]
    styles = {mark.text: mark.style for group in groups for mark in group.marks if isinstance(mark, Text)}
    assert (styles["a"].bold, styles["b"].slanted, styles["c"].struck, styles["b"].bold) == (True, True, True, False)


def test_a_secret_is_not_printed():
    assert "Under Open. Also open. Title" in printed("Open. %%Hidden\n\n# Plot%% Also open.")


def test_a_picture_prints_from_its_blob_and_never_from_a_file(tmp_path):
    blob = Blob.of(png((300, 3000)), "picture")
    (tmp_path / "a.png").write_bytes(blob.data)
    (page,) = pages(f"![map]({blob.id}) ![file]({tmp_path}/a.png)", {blob.id: blob.data}.get)
    assert len(images(page)) == 1
    assert "[file]" in page.get_textpage().get_text_range()


@pytest.mark.parametrize(
    "text",
    [
        "> " + "word " * 4000 + "END",
        "|a|b|\n|-|-|\n|x|" + "word " * 4000 + "END|",
        "|" + "word " * 4000 + "|b|\n|-|-|\n|x|END|",
        "|a" * 60 + "|\n" + "|-" * 60 + "|\n" + "|x" * 59 + "|END|",
        "".join(f"{'  ' * depth}- deep\n" for depth in range(15)) + "\nEND",
        "# Head\n" * 1500 + "END",
    ],
    ids=["quote", "cell", "heading of a table", "columns", "nesting", "headings"],
)
def test_what_outgrows_a_page_flows_on(text):
    assert "END" in printed(text)


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.lists(st.sampled_from([*"\n\n#>-*|`[]!( a", "1. ", "[[", "]]", "|-|\n", "~~"]), max_size=30).map("".join))
def test_no_markup_lets_a_secret_through(text):
    assert "zebra" not in printed(f"{text}%%zebra%%{text}")
