"""Reading Markdown. The HTML is all written here, so a text can name no file or address for Qt to load."""

import re
from collections.abc import Callable, Iterator
from html import escape

from markdown_it.tree import SyntaxTreeNode as Node
from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImage, QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from models.core.markup import PICTURE_ID, SECRET, tokens
from views.widgets.controls import label
from views.widgets.forms import FormDialog
from views.widgets.theme import colors

_OPENS, _CLOSES = "\u2e24", "\u2e25"  # stand for the marks around a secret; punctuation, so that emphasis holds
_WEB = re.compile(r"https?://", re.IGNORECASE)
_HEADINGS = {"h1": "h2", "h2": "h3", "h3": "h4", "h4": "h5"}  # Qt's first is larger than any title in the window
_MARGIN = 12


class MarkdownView(QTextBrowser):
    """`pictures` gives a blob by its id. With `leads`, which says whether a name is known, [[links]] are live."""

    followed = Signal(str)  # the name in a [[link]]

    def __init__(
        self,
        name: str,
        pictures: Callable[[str], bytes] = lambda _: b"",
        leads: Callable[[str], bool] | None = None,
        empty: str = "",
    ) -> None:
        super().__init__(openLinks=False)
        self.setPlaceholderText(empty)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setIndentWidth(22)
        self._pictures, self._leads = pictures, leads
        self._root, self._text, self._html = Node(), "", ""
        self._images: dict[str, QImage] = {}
        self._links: list[tuple[bool, str]] = []  # whether it is a [[link]], and its name or address
        self._secret = False
        self.anchorClicked.connect(self._follow)

    def show_text(self, text: str) -> None:
        if text != self._text:
            marked = SECRET.sub(rf"{_OPENS}\1{_CLOSES}", text.replace(_OPENS, "").replace(_CLOSES, ""))
            self._root, self._text = Node(tokens(marked)), text
            self._images = {source: image for source, image in self._images.items() if source in text}
        self._draw()

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Always an image: given nothing, Qt would look for a file."""
        image = self._images.get(QUrl(name).toString().partition("/")[0], QImage())
        if image.isNull():
            return QImage(1, 1, QImage.Format.Format_Alpha8)
        pixels = round(min(image.width(), self._room) * self.devicePixelRatio())
        return image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._images:
            self._draw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            self._draw()

    @property
    def _room(self) -> int:
        """As if the scroll bar showed, so that its coming and going resizes no picture."""
        return max(40, self.width() - 2 * _MARGIN - 16)

    def _draw(self) -> None:
        self._links, self._secret = [], False
        if (html := self._inside(self._root)) != self._html:
            self._html, place = html, self.verticalScrollBar().value()
            self.setHtml(html)
            self.verticalScrollBar().setValue(place)

    def _inside(self, node: Node) -> str:
        return "".join(map(self._element, node.children))

    def _element(self, node: Node) -> str:
        scheme = colors()
        match node.type:
            case "text":
                return self._words(node.content)
            case "softbreak" | "hardbreak":
                return "<br>"
            case "code_inline":
                return f"<code>{self._words(node.content)}</code>"
            case "fence" | "code_block":
                return f'<pre style="white-space: pre-wrap">{self._words(node.content.rstrip())}</pre>'
            case "wikilink" if self._leads:
                return self._link(node.info, self._words(node.content), known=self._leads(node.info))
            case "wikilink":
                return self._words(node.content)
            case "link" if _WEB.match(address := str(node.attrs["href"])):
                self._links.append((False, address))
                return f'<a href="link:{len(self._links) - 1}">{self._inside(node)} ↗</a>'
            case "image":
                return self._image(str(node.attrs["src"]), node.content)
            case "inline" | "link":
                return self._inside(node)
            case "paragraph" if node.hidden:
                return self._inside(node)
            case "paragraph":
                return f'<p style="margin: 4px 0 8px 0; line-height: {_leading(node)}%">{self._inside(node)}</p>'
            case "heading":
                tag = _HEADINGS.get(node.tag, "h5")
                return f'<{tag} style="margin: 12px 0 4px 0">{self._inside(node)}</{tag}>'
            case "blockquote":
                bar = f'<td width="3" bgcolor="{scheme.line}"></td><td style="padding-left: 10px">'
                row = f"<tr>{bar}{self._inside(node)}</td></tr>"
                return f'<table cellspacing="0" style="margin: 10px 0 6px 0">{row}</table>'
            case "table":
                return f'<table style="border-collapse: collapse; margin: 6px 0">{self._inside(node)}</table>'
            case "th" | "td":
                align = str(node.attrs.get("style", "left")).rpartition(":")[2]
                style = f"border-bottom: 1px solid {scheme.line}; padding: 3px 14px 3px 0"
                return f'<{node.tag} align="{align}" style="{style}">{self._inside(node)}</{node.tag}>'
            case "ordered_list":
                return f'<ol start="{int(node.attrs.get("start", 1))}">{self._inside(node)}</ol>'
            case "hr":
                return "<hr>"
        return f"<{node.tag}>{self._inside(node)}</{node.tag}>"

    def _words(self, text: str) -> str:
        return "".join(self._shaded(text))

    def _shaded(self, text: str) -> Iterator[str]:
        """A secret may run over many elements, so each stretch of it is shaded by itself."""
        for part in filter(None, re.split(f"([{_OPENS}{_CLOSES}])", text)):
            self._secret |= part == _OPENS
            html = {_OPENS: "<b>[GM only:</b> ", _CLOSES: "<b>]</b>"}.get(part) or escape(part)
            yield f'<span style="background-color: {colors().selection}">{html}</span>' if self._secret else html
            self._secret &= part != _CLOSES

    def _link(self, name: str, words: str, known: bool) -> str:
        self._links.append((True, name))
        style, sign = ("", "") if known else (f"color: {colors().dim}", "<sup>?</sup>")
        return f'<a href="link:{len(self._links) - 1}" style="{style}">{words}{sign}</a>'

    def _image(self, source: str, caption: str) -> str:
        if source not in self._images and PICTURE_ID.fullmatch(source):
            self._images[source] = QImage.fromData(self._pictures(source))
        image = self._images.get(source, QImage())
        if image.isNull():
            return self._words(f"[{caption or 'picture'}]")
        width = min(image.width(), self._room)  # in its address too, as Qt keeps what it has loaded
        return f'<img src="{source}/{width}" width="{width}" alt="{escape(caption)}">'

    def _follow(self, link: QUrl) -> None:
        inside, where = self._links[int(link.path())]
        if inside:
            self.followed.emit(where)
            return
        fields = [("Address", label(where, wrap=True))]
        FormDialog(self, "Leave Muster", fields, lambda: QDesktopServices.openUrl(where), "Open in the browser").run()


def _leading(paragraph: Node) -> int:
    """Qt stretches a line by its tallest part, which would leave a gulf under a picture."""
    return 100 if any(node.type == "image" for node in paragraph.walk()) else 120
