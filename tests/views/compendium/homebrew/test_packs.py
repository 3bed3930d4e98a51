import pytest
from PySide6.QtWidgets import QFileDialog

from models.actions.homebrew import name_alone
from models.campaign.records import Homebrew
from models.content.characters import Feat
from views.compendium.homebrew.packs import export_pack, import_pack


@pytest.fixture
def told(answer):
    """The text of the next message to open."""
    texts = []

    def read(dialog):
        texts.append(dialog.text() if callable(dialog.text) else f"{dialog.text.text()} {dialog.notes.toPlainText()}")
        dialog.accept()

    def after(command, document, path):
        with pytest.MonkeyPatch.context() as patch:
            for asking in ("getOpenFileName", "getSaveFileName"):
                patch.setattr(QFileDialog, asking, lambda *_: (str(path), ""))
            answer(read)
            command(document, None)
        return texts.pop()

    return after


def test_an_exported_pack_is_imported_as_one_step(document, told, tmp_path):
    document.apply(name_alone, Feat, "Quick")
    document.apply(name_alone, Feat, "Slow")
    records = document.campaign.all(Homebrew)
    assert "Wrote 2 entries" in told(export_pack, document, tmp_path / "mine")
    document.undo()
    document.undo()
    assert "Imported 2 feats" in told(import_pack, document, tmp_path / "mine.toml")
    assert document.campaign.all(Homebrew) == records
    document.undo()
    assert document.campaign.all(Homebrew) == []


def test_what_is_kept_unknown_is_reported(document, told, tmp_path):
    (tmp_path / "p.toml").write_text('[[feat]]\nname = "Quick"\nbook = "<b>Mine"')
    assert 'unknown field "book"' in told(import_pack, document, tmp_path / "p.toml")


def test_a_bad_pack_changes_nothing(document, told, tmp_path):
    (tmp_path / "p.toml").write_text('[[feat]]\nname = "Quick"\n[[feat]]\nname = "Bad"\ngrants = ["nope"]')
    assert 'p.toml: feat "Bad": grants: unknown feat "nope"' in told(import_pack, document, tmp_path / "p.toml")
    assert document.campaign.all(Homebrew) == []


def test_export_says_what_to_do_first_and_never_writes_over_the_campaign(document, told):
    assert "no homebrew yet" in told(export_pack, document, document.path)
    document.apply(name_alone, Feat, "Quick")
    assert "the campaign itself" in told(export_pack, document, document.path)
    assert document.path.read_bytes().startswith(b"SQLite")
