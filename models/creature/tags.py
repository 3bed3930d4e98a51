"""The tags that hold for a creature, which conditions ask about."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from models.content.characters import Feat
from models.creature.alignment import alignment_words
from models.creature.bonds import armament
from models.creature.proficiency import is_proficient
from models.creature.sources import Source
from models.stats.condition import tags_asked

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

    def __init__(self, given: set[str] | None = None) -> None:
        self._given = given
        self._plain: set[str] | None = None

    def for_another_situation(self) -> Tags:
        return Tags(self._given)

    def hold(self, sheet: Sheet, tag: str, given: set[str] | None = None) -> bool:
        """`given` stands in for the `has:` tags while the feats in force are still being settled."""
        kind = tag[:4]
        if kind == "has:":
            if given is None:
                given = self._given or self.given(sheet)
            if tag in given:
                return True
            return _PROFICIENT in tag and is_proficient(sheet, tag.removeprefix(_PROFICIENT), given)
        if kind == "load":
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
        *situation_tags(sheet),
    }


def situation_tags(sheet: Sheet) -> set[str]:
    return sheet.rulebook.rules.foes(sheet.situation.all_tags(), sheet.rulebook.library)


def decides_what_is_had(sources: list[Source], tags: set[str]) -> bool:
    """Whether a feat's prerequisite asks about one of these tags, or the condition of a tag or a natural weapon."""
    for source in sources:
        gives = source.gives
        if source.when and (gives.tags or gives.attacks) and tags & tags_asked(source.condition()):
            return True
        asked = gives.requires.conditions if source.needs_prerequisites and isinstance(gives, Feat) else None
        if asked and any(tags & tags_asked(source.condition(when)) for when in asked):
            return True
    return False
