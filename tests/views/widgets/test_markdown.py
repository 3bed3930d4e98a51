import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument

from views.widgets.markdown_editor import MarkdownEditor
from views.widgets.markdown_view import MarkdownView


@pytest.fixture
def view(qtbot):
    qtbot.addWidget(made := MarkdownView("Text", leads=lambda name: name == "Ford"))
    made.show()
    return made


def follow_first_link(qtbot, view):
    view.focusNextPrevChild(True)
    qtbot.keyClick(view, Qt.Key.Key_Return)


def test_angle_brackets_stay_text(view):
    view.show_text("Meet <Bob> at <b>noon</b> & <img src='x'>")
    assert view.toPlainText() == "Meet <Bob> at <b>noon</b> & <img src='x'>"


def test_a_local_picture_is_never_loaded(view, tmp_path):
    QImage(40, 40, QImage.Format.Format_RGB32).save(str(path := tmp_path / "a.png"))
    view.show_text(f"![map]({path})")
    assert view.toPlainText() == "[map]"
    assert view.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(str(path))).width() == 1


def test_secrets_and_links_to_nothing_are_marked_by_more_than_color(view):
    view.show_text("[[Ford]] [[Mill]] %%a **trap**%%")
    assert view.toPlainText() == "Ford Mill? [GM only: a trap]"


def test_a_link_is_followed_from_the_keyboard(qtbot, view):
    view.show_text("At [[Ford|the ford]]")
    with qtbot.waitSignal(view.followed) as followed:
        follow_first_link(qtbot, view)
    assert followed.args == ["Ford"]


def test_a_web_address_opens_only_when_the_user_agrees(qtbot, view, answer, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", (opened := []).append)
    view.show_text("[a file](/home/notes.txt) [a site](https://example.invalid/map)")
    answer(lambda dialog: dialog.reject(), lambda dialog: dialog.accept())
    follow_first_link(qtbot, view)
    assert opened == []
    qtbot.keyClick(view, Qt.Key.Key_Return)
    assert opened == ["https://example.invalid/map"]


def editor_storing(qtbot, store):
    qtbot.addWidget(editor := MarkdownEditor("Text", store))
    editor.show()
    return editor


def test_a_pause_stores_the_typing_once(qtbot):
    stored = []
    editor = editor_storing(qtbot, lambda text: stored.append(text) or True)
    editor.pause.setInterval(1)
    qtbot.keyClicks(editor, "abc")
    qtbot.waitUntil(lambda: not editor.unsaved)
    editor.hide()
    assert stored == ["abc"]


def test_refused_typing_is_kept(qtbot):
    editor = editor_storing(qtbot, lambda text: None)
    qtbot.keyClicks(editor, "abc")
    assert not editor.flush()
    editor.show_text("older")
    assert editor.toPlainText() == "abc"


def test_a_new_text_leaves_the_cursor_where_it_differs(qtbot):
    editor = editor_storing(qtbot, bool)
    editor.show_text("🐉 one, two\N{NO-BREAK SPACE}three")
    editor.show_text("🐉 one\N{NO-BREAK SPACE}three")
    editor.insertPlainText("!")
    assert editor.toPlainText() == "🐉 one! three"


def test_a_paragraph_is_marked_secret_and_open_again(qtbot):
    editor = editor_storing(qtbot, bool)
    editor.show_text("One\nTwo")
    editor.mark_secret()
    assert editor.toPlainText() == "One\n%%Two%%"
    editor.mark_secret()
    assert editor.toPlainText() == "One\nTwo"
