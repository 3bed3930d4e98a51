"""Reading what was printed: its text, and where its marks lie."""

import pypdfium2

from views.printing.typesetting.marks import Group, Text

LONG_NAME = "Wolfeschlegelsteinhausen" * 21


def page_texts(data):
    document = pypdfium2.PdfDocument(data)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def text_of(printout):
    return " ".join(page_texts(printout.data))


def placed(marks, left=0, top=0, scale=1):
    """Each mark that is no group, with its place on the page and its scale."""
    for mark in marks:
        x, y = left + mark.x * scale, top + mark.y * scale
        if isinstance(mark, Group):
            yield from placed(mark.marks, x, y, scale * mark.scale)
        else:
            yield mark, x, y, scale


def extents(marks):
    """Each text's left, top, right and bottom, as far as its capitals reach."""
    return [
        (x, y - 0.72 * mark.style.size * scale, x + mark.style.width(mark.text.rstrip()) * scale, y, mark.text)
        for mark, x, y, scale in placed(marks)
        if isinstance(mark, Text) and mark.text.strip()
    ]


def words(pages):
    return " ".join(" ".join(found[4] for page in pages for found in extents(page)).split())


def faults(marks, left, top, right, bottom):
    """Text that strays from the area, or that runs into other text."""
    found = sorted(extents(marks), key=lambda extent: extent[1])
    strays = [e for e in found if e[0] < left - 0.5 or e[1] < top - 0.5 or e[2] > right + 0.5 or e[3] > bottom + 0.5]
    collisions = []
    for place, one in enumerate(found):
        for other in found[place + 1 :]:
            if other[1] >= one[3]:
                break
            if one[0] < other[2] - 0.1 and other[0] < one[2] - 0.1:
                collisions.append((one[4], other[4]))
    return strays + collisions


def page_faults(pages, paper):
    return [fault for page in pages for fault in faults(page, 33, 33, paper.width - 33, paper.height - 28)]
