"""Bulk that a campaign keeps and does not load until it is wanted: the text of a note, a picture, a snapshot."""

from typing import Literal, Protocol

from models.core.change import LogLine, Record

BlobKind = Literal["text", "picture", "data"]  # text is UTF-8, and can be searched


class Blob(Record, frozen=True, kw_only=True):
    """Its id comes from its content, so it never changes, and undo need only point a record back at an older one.

    A change puts one and never deletes it. The file drops those that neither a record nor an undo step names.
    """

    kind: BlobKind
    data: bytes

    @classmethod
    def of(cls, content: str | bytes, kind: BlobKind = "text") -> "Blob":
        from hashlib import blake2b  # slow to import, and a start writes nothing

        data = content.encode(errors="replace") if isinstance(content, str) else content
        return cls(id=f"blob-{blake2b(data, digest_size=16, person=kind.encode()).hexdigest()}", kind=kind, data=data)


class Archive(Protocol):
    """What a campaign's file holds beside its records."""

    def blob(self, blob_id: str) -> Blob | None: ...

    def search(self, words: str) -> list[str]:
        """The ids of the texts that have words beginning with each of these, the best first."""

    def log_between(self, first: str, last: str = "") -> list[LogLine]:
        """Oldest first: the lines after the one that has the first mark, and before the one that has the last."""
