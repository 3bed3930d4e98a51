"""Choosing feats for the slots that are free."""

from collections.abc import Iterator
from itertools import chain, islice

from msgspec.structs import replace

from models.advancement.arming import main_weapon, manner
from models.advancement.build import Build
from models.advancement.feats import FLAW, Slot
from models.advancement.style import Style, preferences
from models.content.characters import Feat
from models.content.entry import Prerequisites
from models.creature.creature import TakenFeat

WEAPON_FEATS = "weapon"  # among a style's feats


class FeatChooser:
    def __init__(self, build: Build, style: Style) -> None:
        self.build = build
        self.style = style
        self.history = build.history
        self.library = build.sheet.library
        self.weapon = main_weapon(build.sheet, style)
        self.taken = [replace(f, choice=f.choice or self._choice(self._entry(f))) for f in build.sheet.creature.feats]
        self._added: list[TakenFeat] = []

    def feats(self) -> tuple[TakenFeat, ...]:
        """Those that it has, and one for each free slot: first what its classes and feats ask for."""
        wanted = list(self._wanted()) if self.build.feats.free else []
        for slot in self.build.feats.free:
            if found := next((feat for feat in chain(wanted, self._any()) if self._fits(feat, slot)), None):
                self._added.append(found)
        return (*self.taken, *self._added)

    def _entry(self, feat: TakenFeat) -> Feat:
        return self.library.feats[feat.id]

    def _wanted(self) -> Iterator[TakenFeat]:
        liked = list(self._liked())
        for class_id in self.build.sheet.class_levels:
            requires = self.library.classes[class_id].requires
            yield from self._asked_by(requires, "", liked)
            yield from self._counted_by(requires, liked)
            conditions = " ".join(requires.conditions)
            for feat in liked:
                if any(f"has:{tag.replace('{choice}', feat.choice)}" in conditions for tag in self._entry(feat).tags):
                    yield feat
        for feat in self.taken:
            if not feat.reason:
                yield from self._asked_by(self._entry(feat).requires, feat.choice, liked)
        yield from liked

    def _liked(self) -> Iterator[TakenFeat]:
        for name in self.style.feats:
            names = preferences().weapon[manner(self.build.sheet, self.weapon)] if name == WEAPON_FEATS else (name,)
            for feat_id, _, choice in (each.partition(":") for each in names):
                if not (feat := self.library.feats[feat_id]).retired and self._is_of_use(feat):
                    yield TakenFeat(feat_id, choice or self._choice(feat))

    def _is_of_use(self, feat: Feat) -> bool:
        return "finesse" not in feat.tags or manner(self.build.sheet, self.weapon) == "finesse"

    def _asked_by(
        self, requires: Prerequisites, choice: str, liked: list[TakenFeat], within: tuple[str, ...] = ()
    ) -> Iterator[TakenFeat]:
        for pick in requires.feats:
            ids, wanted = pick.id.split("|"), pick.choice.replace("{choice}", choice)
            meeting = (f for f in (*self.taken, *liked) if f.id in ids and wanted in ("", f.choice))
            feat = next(meeting, None) or TakenFeat(ids[0], wanted or self._choice(self.library.feats[ids[0]]))
            if feat not in self.taken and feat.id not in within:
                yield from self._asked_by(self._entry(feat).requires, feat.choice, liked, (*within, feat.id))
                yield feat

    def _counted_by(self, requires: Prerequisites, liked: list[TakenFeat]) -> Iterator[TakenFeat]:
        """As many more feats of a kind as are asked for: those that it likes, then those that ask for nothing."""
        for kinds, number in requires.feat_counts.items():
            held = [TakenFeat(*feat) for feat in self.build.sheet.feats_in_force]
            plain = (f for f in self.library.feats if f.requires == Prerequisites())
            spare = (TakenFeat(feat.id, choice) for feat in plain for choice in feat.options or [self._choice(feat)])
            fitting = (f for f in dict.fromkeys((*held, *liked, *spare)) if self._entry(f).is_among(kinds))
            yield from (feat for feat in islice(fitting, number) if feat not in held)

    def _any(self) -> Iterator[TakenFeat]:
        """When nothing that it prefers fits: feats that change a number, then the rest."""
        plain = (f for f in self.library.feats if not f.requires.other and FLAW not in f.lists and not f.chooses)
        return (TakenFeat(feat.id) for feat in sorted(plain, key=lambda feat: not feat.modifiers))

    def _choice(self, feat: Feat) -> str:
        if feat.chooses == "weapon" and (not feat.options or self.weapon in feat.options):
            weapon = self.library.items[self.weapon].weapon
            return (weapon and weapon.family) or self.weapon
        if feat.chooses == "skill":
            ranks = self.build.sheet.half_ranks
            return max(ranks, key=ranks.__getitem__) if ranks else self.style.skills[0]
        return next(iter(feat.options), "")

    def _fits(self, feat: TakenFeat, slot: Slot) -> bool:
        entry, history = self._entry(feat), self.history
        if not slot.admits(entry) or feat in self._added or (entry.chooses and not feat.choice):
            return False
        if any((feat.id, feat.choice) == (other.id, other.choice) for other in self.taken):
            return False
        if (feat.id, feat.choice) in history.at(history.level).feats_in_force:
            return False
        past = history.at(slot.level)
        later = set(self.taken) - set(self.build.feats.held_at(slot.level))
        held = past.feats_in_force - {(f.id, f.choice) for f in later} | {(f.id, f.choice) for f in self._added}
        for pick in entry.requires.feats:
            wanted = pick.choice.replace("{choice}", feat.choice)
            if not any(other in pick.id.split("|") and wanted in ("", chosen) for other, chosen in held):
                return False
        return not history.lacked(past, replace(entry.requires, feats=()), feat.choice)
