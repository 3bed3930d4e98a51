"""Fitting what was chosen into the places that could have held it.

A creature's record says which feats and ranks it has, but not when it took them. The build is legal if any order of
taking them is, and finding that order is a bipartite matching.
"""

from collections.abc import Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Matching(Generic[T]):
    """Numbered places, each with room for so many things. A thing once placed may be moved, but is never put out."""

    def __init__(self, room: Iterable[int]) -> None:
        self.room = list(room)
        self.held: list[list[tuple[T, tuple[int, ...]]]] = [[] for _ in self.room]

    def add(self, thing: T, places: tuple[int, ...]) -> bool:
        """Put a thing in one of these places, the first for choice. False if no moving of others makes room."""
        return self._add((thing, places), set())

    def remove(self, place: int, thing: T) -> None:
        self.held[place].remove(next(entry for entry in self.held[place] if entry[0] == thing))
        self.room[place] += 1

    def copy(self) -> "Matching[T]":
        twin = Matching[T](self.room)
        twin.held = [list(entries) for entries in self.held]
        return twin

    def placed(self) -> list[tuple[int, T]]:
        return [(place, thing) for place, entries in enumerate(self.held) for thing, _ in entries]

    def _add(self, entry: tuple[T, tuple[int, ...]], tried: set[int]) -> bool:
        places = [place for place in entry[1] if place not in tried]
        for place in places:
            if self.room[place] > 0:
                self.room[place] -= 1
                self.held[place].append(entry)
                return True
        tried.update(places)
        for place in places:
            for index, other in enumerate(self.held[place]):
                if not tried.issuperset(other[1]) and self._add(other, tried):
                    self.held[place][index] = entry
                    return True
        return False
