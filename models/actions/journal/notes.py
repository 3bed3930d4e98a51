"""Making, writing and removing notes."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from models.actions.journal.directory import Directory, name_key
from models.actions.journal.links import Draft, bound
from models.campaign.chronicle import Link, Note
from models.campaign.table import Table
from models.core.blob import Blob
from models.core.change import Change
from models.core.errors import MusterError
from models.core.markup import picture_ids

LONGEST_TITLE = 1000


def add_note(table: Table, title: str = "") -> Change:
    """The note is the first record put. Links that led nowhere and have its title now lead to it."""
    if not title.strip():
        taken = {note.title for note in table.campaign.all(Note)}
        title = next(name for n in count(1) if (name := f"New note{f' {n}' * (n > 1)}") not in taken)
    note = Note(id=table.new_id(), title=_checked(title))
    return Change(f"Add the note {note.title}", (note, *_awaiting(table, note)))


def write_note(table: Table, note: Note, draft: Draft, pictures: Iterable[Blob] = ()) -> Change:
    """A note that was removed while it was being typed in comes back, so that the typing is not lost."""
    before = table.campaign.find(Note, note.id)
    body, shown = Blob.of(draft.text), picture_ids(draft.text)
    written = replace(before or note, body=body.id, links=bound(Directory(table), draft), pictures=shown)
    blobs = (body, *(picture for picture in pictures if picture.id in shown))
    return Change(f"Write in {written.title}", (written, *blobs) if written != before else ())


def rename_note(table: Table, note_id: str, title: str) -> Change:
    note = table.campaign.get(Note, note_id)
    renamed = replace(note, title=_checked(title))
    if renamed == note:
        return Change("")
    others = (other for other in _awaiting(table, renamed) if other.id != note_id)
    return Change(f"Rename the note {note.title}", (renamed, *others))


def tag_note(table: Table, note_id: str, typed: str) -> Change:
    """Commas part the tags. One that the journal has already keeps its spelling."""
    note = table.campaign.get(Note, note_id)
    known = {tag.casefold(): tag for other in table.campaign.all(Note) if other is not note for tag in other.tags}
    names = filter(None, (" ".join(part.split()).lstrip("# ") for part in typed.split(",")))
    tags = tuple(dict.fromkeys(known.setdefault(name.casefold(), name) for name in names))
    return Change(f"Tag {note.title}", (replace(note, tags=tags),) if tags != note.tags else ())


def hide_note(table: Table, note_id: str, hidden: bool) -> Change:
    note = table.campaign.get(Note, note_id)
    label = f"Mark {note.title} GM only" if hidden else f"Open {note.title} to the players"
    return Change(label, (replace(note, hidden=hidden),) if hidden != note.hidden else ())


def remove_note(table: Table, note_id: str) -> Change:
    note = table.campaign.get(Note, note_id)
    return Change(f"Remove the note {note.title}", deleted=(note,))


def _checked(title: str) -> str:
    if not (title := " ".join(title.split())):
        raise MusterError("a note needs a title")
    if len(title) > LONGEST_TITLE:
        raise MusterError(f"a note's title can have {LONGEST_TITLE} characters at most")
    return title


def _awaiting(table: Table, note: Note) -> list[Note]:
    """The notes that have a link by its title to nothing, with that link bound to it."""
    directory = Directory(table)
    target = directory.target(note)
    key = name_key(target.name)

    def claimed(link: Link) -> Link:
        waits = name_key(link.written) == key and not directory.find(link.target)
        return Link(link.written, target.reference, target.name) if waits else link

    relinked = ((other, tuple(map(claimed, other.links))) for other in table.campaign.all(Note))
    return [replace(other, links=links) for other, links in relinked if links != other.links]
