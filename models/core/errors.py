"""The one kind of error that is the user's to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class MusterError(Exception):
    """Bad input or a refused action. The message is shown as it is, so it names the cause in the user's words."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Prefix any MusterError raised inside with where it happened: a file, an entry, a field."""
    try:
        yield
    except MusterError as error:
        raise MusterError(f"{place}: {error}") from error
