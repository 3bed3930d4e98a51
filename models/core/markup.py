"""Markdown as Muster reads it: no HTML, but tables, [[links]], %%passages for the GM%% and pictures that are blobs."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

SECRET_MARK = "%%"
SECRET = re.compile(r"%%(.*?)(?:%%|\Z)", re.DOTALL)  # one that is left open hides all the rest
LINK = re.compile(r"\[\[([^\[\]|\n]*[^\[\]|\s][^\[\]|\n]*)(?:\|([^\[\]\n]*))?\]\]")  # a name, and the words shown
PICTURE_ID = re.compile(r"blob-[0-9a-f]{32}")
_SECRET_LINES = re.compile(r"^[ \t]*(?:[-*+>] +|\d+[.)] +|#+ +)?\0[ \t]*(?:\n|\Z)", re.MULTILINE)
_DEEPEST = 100  # the parser drops all that follows deeper nesting, and by itself stops at a tenth list
_BAR = "\ue000"  # stands for the bar of a link, which would end a table's cell


def without_secrets(text: str) -> str:
    """What the players may read. It is cut from the source, so that no quirk of Markdown can let a secret through."""
    marked = SECRET.sub("\0", text.replace("\0", ""))
    return re.sub(r"(?<=\S) \0(?=[ .,;:!?])|\0", "", _SECRET_LINES.sub("", marked))


def link_names(text: str) -> list[str]:
    """The names between double brackets, each once."""
    return list(dict.fromkeys(link[1].strip() for link in LINK.finditer(text)))


def relinked(text: str, rename: Callable[[str], str]) -> str:
    """The text with another name in each link. The words after a bar stay."""

    def renamed(link: re.Match[str]) -> str:
        old = link[1].strip()
        return link[0].replace(old, rename(old), 1)

    return LINK.sub(renamed, text)


def linkable(name: str) -> str:
    """A name without the signs that would end a link."""
    return " ".join(name.translate(str.maketrans("[]|", "()/")).replace(SECRET_MARK, "%").split())


def picture_ids(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(PICTURE_ID.findall(text)))


def plain(text: str) -> str:
    """Roughly the words alone, on one line. Quick enough for a list of snippets, which parsing is not."""
    text = LINK.sub(lambda link: link[2] or link[1], text)
    text = re.sub(r"!?\[([^\[\]\n]*)\]\([^()\n]*\)", r"\1", text)
    return " ".join(re.sub(r"(?m)^[ \t]*(?:#+|[-+>]) |[*`|]|%%|~~|:?-{3,}:?", " ", text).split())


def tokens(text: str) -> list[Token]:
    """A link is a "wikilink" token, with the words shown as its content and the name as its info."""
    found = _parser().parse(LINK.sub(lambda link: link[0].replace("|", _BAR), text))
    for token in (each for block in found for each in (block, *(block.children or ()))):
        token.content = token.content.replace(_BAR, "|")
    return found


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # slow to import, and a start shows no Markdown

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "wikilink", _read_link)
    return parser


def _read_link(state: StateInline, silent: bool) -> bool:
    if not (link := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        name, _, words = link[1].partition(_BAR)
        token = state.push("wikilink", "", 0)
        token.info, token.content = name.strip(), words.strip() or name.strip()
    state.pos = link.end()
    return True
