import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
CONTENTS = ROOT / "docs" / "README.md"
PAGES = [ROOT / "README.md", *sorted(CONTENTS.parent.rglob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each relative link and picture."""
    for token in tokens(page):
        for child in token.children or ():
            address = child.attrs.get("href") or child.attrs.get("src")
            if address and ":" not in address:
                path, _, anchor = address.partition("#")
                yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    found = tokens(page)
    headings = (found[at + 1].content for at, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_anchor_resolves(page):
    broken = [(to, anchor) for to, anchor in links(page) if not to.exists() or (anchor and anchor not in anchors(to))]
    assert broken == []


def test_the_contents_list_every_page():
    assert set(PAGES) - {to for to, _ in links(CONTENTS)} <= {CONTENTS, ROOT / "README.md"}
