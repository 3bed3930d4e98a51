"""Links. A text keeps the names as they were written, and its Note says which thing each one means.

So a rename rewrites nothing: the text is put under the present names whenever it is read.
"""

from collections.abc import Iterable
from itertools import count

from msgspec import Struct

from models.actions.journal.directory import Directory, Target, Thing, name_key
from models.campaign.chronicle import Link, Note
from models.core.markup import link_names, linkable, relinked


class Draft(Struct, frozen=True):
    """A note's text as it is read and edited, with what its names mean."""

    text: str
    links: tuple[Link, ...] = ()


def draft_of(directory: Directory, note: Note) -> Draft:
    text = directory.table.blob(note.body).decode(errors="replace")
    renamed = {
        link: target for link in note.links if (target := directory.find(link.target)) and target.name != link.name
    }
    links, names = [link for link in note.links if link not in renamed], {}
    for old, target in renamed.items():
        links.append(link_to(target, links))
        names[old.written] = links[-1].written
    return Draft(relinked(text, lambda name: names.get(name, name)) if names else text, tuple(dict.fromkeys(links)))


def link_to(target: Target, others: Iterable[Link]) -> Link:
    """Under its own name, unless that means something else among the others: then "Ash (character)"."""
    taken = {name_key(link.written) for link in others if link.target not in ("", target.reference)}
    kind = linkable(target.kind)
    names = (f"{target.name} ({kind}{f' {n}' * (n > 1)})" if n else target.name for n in count())
    return Link(next(name for name in names if name_key(name) not in taken), target.reference, target.name)


def follow(directory: Directory, name: str, links: Iterable[Link]) -> Target | None:
    """What it is bound to; or, while that is gone, whatever has the name."""
    known = _known(name, links)
    return (directory.find(known.target) if known else None) or directory.named(name)


def bound(directory: Directory, draft: Draft) -> tuple[Link, ...]:
    """A link for each name in the text. One whose target is gone stays bound to it, as undo may bring that back."""

    def bind(name: str) -> Link:
        known = _known(name, draft.links)
        if known and directory.find(known.target):
            return Link(name, known.target, known.name)
        if target := directory.named(name):
            return Link(name, target.reference, target.name)
        return Link(name, known.target, known.name) if known else Link(name)

    return tuple(map(bind, link_names(draft.text)))


def mentions(directory: Directory, thing: Thing) -> list[Note]:
    """The other notes that link to it, by title."""
    target = directory.target(thing)
    wanted, key = target.reference, name_key(target.name)

    def reaches(link: Link) -> bool:
        if link.target == wanted or name_key(link.written) != key:
            return link.target == wanted
        found = follow(directory, link.written, [link])
        return found is not None and found.reference == wanted

    notes = (note for note in directory.table.campaign.all(Note) if note.id != thing.id)
    return sorted((note for note in notes if any(map(reaches, note.links))), key=lambda note: note.title.casefold())


def _known(name: str, links: Iterable[Link]) -> Link | None:
    key = name_key(name)
    return next((link for link in links if link.target and name_key(link.written) == key), None)
