import shutil
from pathlib import Path

import pytest
import reportlab

from tests.views.printing.reading import text_of
from views.printing.paper import A4, LETTER, usual_paper
from views.printing.pdf import render
from views.printing.typesetting import fonts
from views.printing.typesetting.marks import Style
from views.printing.typesetting.text import label


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """An empty folder as the only one with fonts."""
    monkeypatch.setattr(fonts, "font_folders", lambda: [tmp_path])
    caches = (fonts._installed, fonts.font_for, fonts.unit_width)
    for cached in caches:
        cached.cache_clear()
    yield tmp_path
    for cached in caches:
        cached.cache_clear()


def line(text):
    return render([[label(40, 40, 500, text, Style(10))]], A4, text)


def test_a_letter_that_no_font_has_is_warned_of(installed):
    (installed / "broken.ttf").write_bytes(b"not a font")
    printout = line("Li 龍")
    assert text_of(printout) == "Li \N{REPLACEMENT CHARACTER}"
    assert printout.warnings == ("No installed TrueType font has 龍 (U+9F8D); \ufffd is printed instead.",)


def test_a_letter_that_the_typeface_lacks_comes_from_an_installed_font(installed, monkeypatch):
    shutil.copy(Path(reportlab.__file__).parent / "fonts" / "Vera.ttf", installed)
    monkeypatch.delitem(fonts.own_font(False).face.charToGlyph, ord("é"))
    printout = line("Renée")
    assert (text_of(printout), printout.warnings) == ("Renée", ())
    assert b"BitstreamVeraSans" in printout.data


def test_control_characters_and_loose_accents_print_cleanly(installed):
    printout = line("Rene\u0301e\x00of\tthe\u200b Vale\udcff")
    assert (text_of(printout), printout.warnings) == ("Renée of the Vale\ufffd", ())


def test_right_to_left_writing_is_warned_of(installed):
    assert "Right-to-left" in line("שלום").warnings[0]


@pytest.mark.parametrize(
    ("variables", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, LETTER),
        ({"LANG": "fr_CA"}, LETTER),
        ({"LANG": "en_GB.UTF-8"}, A4),
        ({"LANG": "C.UTF-8"}, A4),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, A4),
        ({"LC_ALL": "es_MX.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, LETTER),
    ],
)
def test_the_usual_paper_follows_the_locale(monkeypatch, variables, paper):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert usual_paper() is paper
