"""How a house rule declares itself. The Rules page, the command line and the manual are drawn from this."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from models.campaign.records import Setting
from models.campaign.ruleset import Ruleset
from models.content.entry import Entry
from models.content.library import Library, Shelf
from models.core.errors import MusterError, at
from models.core.names import choose, slug

Settings = Mapping[str, Setting]

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_LONGEST_TEXT = 500


class SettingSpec(Struct, frozen=True):
    """It has the type of its default: a tick, a number from `least` to `most`, one of `choices`, or free text."""

    id: str
    label: str
    default: Setting
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 100
    check: Callable[[str, Library], object] | None = None  # raises MusterError at text that the rule cannot read
    example: str = ""  # of free text

    @property
    def is_text(self) -> bool:
        return isinstance(self.default, str) and not self.choices

    def read(self, value: Setting, library: Library) -> Setting:
        text = str(value).strip().lower()
        if isinstance(self.default, bool):
            if text not in _YES + _NO:
                raise MusterError(f'{self.id} is true or false, not "{value}"')
            return text in _YES
        if isinstance(self.default, int):
            if not text.isdecimal() or len(text) > 10 or not self.least <= int(text) <= self.most:
                raise MusterError(f'{self.id} is a whole number from {self.least} to {self.most}, not "{value}"')
            return int(text)
        if self.choices:
            return choose(f"value of {self.id}", text, self.choices)
        written = " ".join(str(value).split())
        if len(written) > _LONGEST_TEXT:
            raise MusterError(f"{self.id} is at most {_LONGEST_TEXT} characters long")
        if self.check:
            with at(self.id):
                self.check(written, library)
        return written


def id_meant(name: str, *shelves: Shelf[Any]) -> str:
    """Of the entry that a setting names. One that has since been retired matches no name, but keeps its id."""
    return next((entry.id for shelf in shelves if (entry := shelf.match(name))), slug(name))


class HouseRule(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    topic: str
    help: str
    rulings: tuple[str, ...] = ()  # gaps in the rule as first published, and how Muster settles them
    credit: str
    settings: tuple[SettingSpec, ...] = ()
    replaces: tuple[str, ...] = ()  # in words; two rules that replace one thing exclude each other
    needs: tuple[str, ...] | Callable[[Settings], tuple[str, ...]] = ()  # ids of rules that must be on with it
    apply: Callable[[Ruleset, Settings], Ruleset]
    content: Callable[[Settings], tuple[Entry, ...]] = lambda settings: ()  # retired, not removed, while it is off

    @property
    def defaults(self) -> dict[str, Setting]:
        return {spec.id: spec.default for spec in self.settings}

    def needed(self, settings: Settings) -> tuple[str, ...]:
        return self.needs(settings) if callable(self.needs) else self.needs

    def setting(self, name: str) -> SettingSpec:
        if not self.settings:
            raise MusterError(f"{self.id} has no settings")
        found = choose(f"setting of {self.id}", name, (spec.id for spec in self.settings))
        return next(spec for spec in self.settings if spec.id == found)
