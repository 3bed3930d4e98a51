"""The tags that hold for a creature, which conditions ask about."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from models.creature.alignment import alignment_words
from models.creature.bonds import armament
from models.creature.proficiency import is_proficient
from models.creature.sources import Source

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def tags_of(source: Source) -> Iterator[str]:
    return (f"has:{tag.replace('{choice}', source.choice)}".lower() for tag in source.gives.tags)


class Tags:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._given: set[str] | None = None

    def hold(self, tag: str, given: set[str] | None = None) -> bool:
        """`given` stands in for the `has:` tags while the feats in force are still being settled."""
        if tag.startswith("has:"):
            given, subject = self.given if given is None else given, tag.removeprefix("has:proficient:")
            return tag in given or (subject != tag and is_proficient(self._sheet, subject, given))
        if tag.startswith("load:"):
            return tag == f"load:{self._sheet.load.burden.counts_as}"
        return tag in self._plain

    @property
    def given(self) -> set[str]:
        """The `has:` tags that its sources give at present."""
        if self._given is None:
            givers = [source for source in self._sheet.sources_in_force if source.gives.tags]
            # Those that need no condition come first, as a source's condition may ask about them.
            self._given = {tag for source in givers if not source.when for tag in tags_of(source)}
            for source in givers:
                if source.when and self._sheet.modifiers.judge(source):
                    self._given.update(tags_of(source))
        return self._given

    @cached_property
    def _plain(self) -> set[str]:
        sheet = self._sheet
        body, worn = sheet.body, sheet.fitted
        natures = (body.id, body.type.replace("-", " "), body.type, body.size, *body.subtypes, *armament(body))
        armor, shield = (pieces[0].gear.armor if pieces else None for pieces in (worn.suits, worn.shields))
        return {
            *(f"is:{nature.lower()}" for nature in (*natures, *alignment_words(sheet.shape.alignment))),
            f"armor:{armor.kind if armor else 'none'}",
            f"shield:{shield.kind.removesuffix(' shield') if shield else 'none'}",
            *(f"when:{sheet.library.lasting(effect.entry).name.lower()}" for effect in sheet.effects_in_force),
            *sheet.rulebook.rules.foes(sheet.situation.all_tags(), sheet.library),
        }
