"""Reading a record that names the SRD's skills by a shorter list."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from models.content.characters import Skill
from models.content.library import Library
from models.core.words import counted, listed
from models.creature.creature import Creature, GrantedRanks
from models.creature.sheet import Sheet
from models.creature.skill_list import Ranks, SkillList
from models.houserules.characters.short_skill_list.lists import EXTRA, OPEN_SKILLS, Outline
from models.houserules.characters.short_skill_list.totals import dropped_total, merged_total
from models.stats.breakdown import Breakdown, Line
from models.stats.modifier import BonusType, Modifier
from models.stats.targets import key_part, split_targets


class ShortList(SkillList):
    def __init__(self, name: str, outline: Outline, extra: bool, extra_bonus: int) -> None:
        self.name = name
        self.outline = outline
        self.extras = (EXTRA.id, *OPEN_SKILLS) if extra else ()  # families
        self._extra_bonus = extra_bonus
        self._dropped = {name: other for name, other in outline.dropped.items() if name not in self.extras}
        self._mergers = {name: each for each in outline.mergers for name in (each.skill.id, *each.parts)}
        self.merged = frozenset(self._mergers)

    def is_dropped(self, entry: Skill) -> bool:
        return entry.id in self._dropped or entry.family in self._dropped

    def offers(self, entry: Skill) -> bool:
        return self.bought_as(entry) == entry.id

    def bought_as(self, entry: Skill) -> str:
        if merger := self._mergers.get(entry.id):
            return merger.skill.id
        return self._dropped.get(entry.id, "") if self.is_dropped(entry) else entry.id

    def shown_as(self, entry: Skill) -> str:
        return self._mergers[entry.id].skill.name if entry.id in self._mergers else entry.name

    def parts(self, entry: Skill) -> tuple[str, ...]:
        merger = self._mergers.get(entry.id)
        return (entry.id, *merger.parts) if merger and merger.skill.id == entry.id else (entry.id,)

    def specialties(self, family: Skill, library: Library) -> list[Skill]:
        families = self.extras if family.id == EXTRA.id else (family.id,)
        return [skill for skill in library.skills if skill.family in families]

    def class_skills(self, ids: set[str]) -> set[str]:
        found = {name for name in ids if name not in self._mergers}
        for name, merger in self._mergers.items():
            if name in ids or (name.startswith("knowledge-") and "knowledge" in ids):
                found.add(merger.skill.id)
        found.update(name for name, others in self.outline.taught_with.items() if ids.intersection(others))
        if any(name.partition("-")[0] in self.extras for name in ids):
            found.add(EXTRA.id)
        return found

    def ranks(self, recorded: Ranks, library: Library) -> Ranks:
        found: Ranks = {}
        for skill_id, has in recorded.items():
            if not self.is_dropped(entry := library.skills[skill_id]):
                found[self.bought_as(entry)] = max(has, found.get(self.bought_as(entry), 0))
        return found

    def grants(self, recorded: tuple[GrantedRanks, ...], library: Library) -> tuple[GrantedRanks, ...]:
        """Of those in the parts of one skill, the largest."""
        kept = (grant for grant in recorded if not self.is_dropped(library.skills[grant.skill]))
        moved = (replace(grant, skill=self.bought_as(library.skills[grant.skill])) for grant in kept)
        return tuple({grant.skill: grant for grant in sorted(moved, key=lambda grant: grant.ranks)}.values())

    def filed(self, creature: Creature, library: Library) -> Creature:
        new = {merger.skill.id for merger in self.outline.mergers if merger.is_new} & creature.half_ranks.keys()
        if not new:
            return creature
        own = {name: has for name, has in self.ranks(creature.half_ranks, library).items() if name in new}
        old = {name: has for name, has in creature.half_ranks.items() if name not in new}
        return replace(creature, half_ranks=old, listed_ranks=creature.listed_ranks | {self.name: own})

    def unlisted_ranks(self, sheet: Sheet, ranks: Ranks) -> Ranks:
        creature, skills = sheet.creature, sheet.library.skills
        found = {name: ranks.get(merger.skill.id, 0) for name, merger in self._mergers.items()}
        found |= {name: ranks.get(other, 0) for name, other in self._dropped.items()}
        taken = {feat.id for feat in creature.feats}
        found |= {name: sheet.level + 3 for name, feat in self.outline.feats.items() if feat.id in taken}
        for name, halves in creature.half_ranks.items() if creature.stock else ():
            if self.is_dropped(skills[name]):
                found[name] = max(found.get(name, 0), halves // 2)
        return found

    def _is_waived(self, entry: Skill) -> bool:
        return not self.bought_as(entry) and entry.id not in self.outline.feats

    def can_try_unlisted(self, sheet: Sheet, entry: Skill) -> bool:
        return not self.offers(entry) and (self._is_waived(entry) or sheet.ranks(entry.id) > 0)

    def lacks(self, sheet: Sheet, entry: Skill, least: int) -> str:
        if self._is_waived(entry) or sheet.ranks(entry.id) >= least:
            return ""
        if feat := self.outline.feats.get(entry.id):
            taken = any(each.id == feat.id for each in sheet.creature.feats)
            return f"character level {least - 3}" if taken else f"the {feat.name} feat"
        return f"{sheet.library.skills[self.bought_as(entry)].name} {counted(least, 'rank')}"

    def synergies(self, entry: Skill) -> Iterator[Modifier]:
        merger = self._mergers.get(entry.id)
        own = {f"skill.{key_part(name)}" for name in merger.parts} if merger else set()
        for modifier in () if self.is_dropped(entry) else entry.synergies:
            if targets := [target for target in split_targets(modifier.target) if target not in own]:
                yield replace(modifier, target=", ".join(targets))

    def total(self, sheet: Sheet, entry: Skill, usual: Callable[[Sheet, Skill], Breakdown]) -> Breakdown:
        if merger := self._mergers.get(entry.id):
            found = merged_total(sheet, merger)
        elif self.is_dropped(entry):
            found = dropped_total(sheet, entry, self._stand_in(sheet, entry))
        else:
            found = usual(sheet, entry)
        return found if found.absent else replace(found, conditional=(*found.conditional, *self._help(sheet, entry)))

    def _stand_in(self, sheet: Sheet, entry: Skill) -> str:
        other, feat = self.bought_as(entry), self.outline.feats.get(entry.id)
        if sheet.creature.stock and sheet.creature.half_ranks.get(entry.id, 0) // 2 >= sheet.ranks(entry.id):
            return "Ranks"
        return f"Ranks in {sheet.library.skills[other].name}" if other else f"{feat.name} feat" if feat else "Ranks"

    def _help(self, sheet: Sheet, entry: Skill) -> Iterator[Line]:
        """What its Extras can give to another check, if the GM finds the two related."""
        known = (sheet.library.skills[name] for name in sheet.half_ranks if self.extras and sheet.ranks(name))
        extras = [skill for skill in known if skill.family in self.extras]
        if extras and self._extra_bonus and extras != [entry]:
            fields = listed(
                sorted(skill.name.partition("(")[2].removesuffix(")") or skill.name for skill in extras), "or"
            )
            yield Line(EXTRA.name, BonusType.SYNERGY, self._extra_bonus, when=f"when related to {fields}")
