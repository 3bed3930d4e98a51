"""The tags that hold for a creature, which conditions ask about."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from models.creature.alignment import alignment_words
from models.creature.bonds import armament
from models.creature.proficiency import is_proficient
from models.creature.sources import Source

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

_PROFICIENT = "has:proficient:"


def tags_of(source: Source) -> tuple[str, ...]:
    return _as_held(source.gives.tags, source.choice)


@lru_cache(maxsize=4096)
def _as_held(tags: tuple[str, ...], choice: str) -> tuple[str, ...]:
    return tuple(f"has:{tag.replace('{choice}', choice)}".lower() for tag in tags)


class Tags:
    """Those of one sheet, once found. It does not keep the sheet, which is then freed as soon as it is dropped."""

    def __init__(self) -> None:
        self._given: set[str] | None = None
        self._plain: set[str] | None = None

    def hold(self, sheet: Sheet, tag: str, given: set[str] | None = None) -> bool:
        """`given` stands in for the `has:` tags while the feats in force are still being settled."""
        if tag.startswith("has:"):
            given = self.given(sheet) if given is None else given
            if tag in given:
                return True
            return tag.startswith(_PROFICIENT) and is_proficient(sheet, tag.removeprefix(_PROFICIENT), given)
        if tag.startswith("load:"):
            return tag == f"load:{sheet.load.burden.counts_as}"
        if self._plain is None:
            self._plain = _plain_tags(sheet)
        return tag in self._plain

    def given(self, sheet: Sheet) -> set[str]:
        """The `has:` tags that its sources give at present."""
        if self._given is None:
            givers = [source for source in sheet.sources_in_force if source.gives.tags]
            # Those that need no condition come first, as a source's condition may ask about them.
            self._given = {tag for source in givers if not source.when for tag in tags_of(source)}
            for source in givers:
                if source.when and sheet.modifiers.judge(source):
                    self._given.update(tags_of(source))
        return self._given


def _plain_tags(sheet: Sheet) -> set[str]:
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
