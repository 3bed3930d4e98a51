"""A question that someone at the table must answer before something can be finished."""

from typing import Any

from models.core.change import Record


class Prompt(Record, frozen=True, kw_only=True):
    """It holds all that is needed to play its deed again, with the same dice, as far as the question."""

    text: str
    creature: str = ""  # whose answer it is; none for the GM's
    options: tuple[str, ...] = ()  # the first is the usual answer
    span: tuple[int, int] | None = None  # the least and the most, if a number may be typed instead
    story: tuple[str, ...] = ()  # what has happened so far
    kind: str
    deed: dict[str, Any] = {}
    faces: tuple[int, ...] = ()  # d20s that were typed in beforehand
    rolled: tuple[int, ...] = ()
    answers: tuple[tuple[str, str], ...] = ()  # to the questions before this one
