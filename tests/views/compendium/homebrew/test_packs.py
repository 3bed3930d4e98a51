import pytest
from PySide6.QtWidgets import QFileDialog

from models.actions.homebrew import name_alone
from models.content.characters import Feat
from views.compendium.homebrew.packs import export_pack


@pytest.fixture
def export(document, monkeypatch):
    """What the window says after an export to this path."""
    said = []
    document.told.connect(said.append)
    document.refused.connect(said.append)

    def to(path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        export_pack(document, None)
        return said.pop()

    return to


def test_all_the_homebrew_is_written_as_a_pack(document, export, tmp_path):
    document.apply(name_alone, Feat, "Quick")
    document.apply(name_alone, Feat, "Slow")
    assert "Wrote 2 entries" in export(tmp_path / "mine")
    assert (tmp_path / "mine.toml").read_text().count("[[feat]]") == 2


def test_export_says_what_to_do_first_and_never_writes_over_the_campaign(document, export):
    assert "no homebrew yet" in export(document.path)
    document.apply(name_alone, Feat, "Quick")
    assert "the campaign itself" in export(document.path)
    assert document.path.read_bytes().startswith(b"SQLite")
