"""Feat slots, and which feat fills which."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from models.advancement.finding import Finding, left_to_choose
from models.advancement.history import History
from models.advancement.matching import Matching
from models.content.characters import Feat
from models.content.entry import Prerequisites
from models.core.words import listed, ordinal
from models.creature.creature import TakenFeat
from models.creature.prerequisites import unmet
from models.creature.sources import choice_text, feat_name

FEAT_EVERY = 3
FLAW = "flaw"  # the list of feats that fill no slot, and give one


class Slot(Struct, frozen=True):
    level: int
    source: str = ""  # what gives it, if not the level itself
    feat_list: str = ""  # the only feats that it can hold

    def __str__(self) -> str:
        return f"{self.source}, {ordinal(self.level)} level" if self.source else f"{ordinal(self.level)} level"

    def admits(self, feat: Feat) -> bool:
        """A feat that is only a name may be on any list, for all that anyone here knows."""
        return not self.feat_list or self.feat_list in feat.lists or feat == Feat(id=feat.id, name=feat.name)


class FeatPlan:
    """The slots, and a way to have filled them. Feats are known by their places in the creature's record."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.library = history.library
        self.taken = history.creature.feats
        self.printed: set[int] = set()
        given_up = self._mark_printed()
        self.chosen = [index for index in range(len(self.taken)) if self._fills_slot(index)]
        self.slots = sorted(self._slots(given_up), key=lambda slot: (slot.level, not slot.feat_list))
        self._opens: dict[int, int] = {}
        self._matching = self._match()
        self.slot_of = {index: self.slots[place] for place, index in self._matching.placed()}
        self.free = [slot for slot, room in zip(self.slots, self._matching.room, strict=True) if room]
        self._put_prerequisites_first()

    def entry(self, index: int) -> Feat:
        return self.library.feats[self.taken[index].id]

    def name(self, index: int) -> str:
        return feat_name(self.entry(index), self.taken[index].choice, self.library)

    def held_at(self, level: int) -> tuple[TakenFeat, ...]:
        """The feats that it had by then. One without a slot is reported for that, and not a second time."""
        return tuple(f for i, f in enumerate(self.taken) if i not in self.slot_of or self.slot_of[i].level <= level)

    def objection(self, feat: Feat, choice: str = "") -> str:
        """Why this cannot be one more of its feats, as words that follow the name. Having no slot free is no reason."""
        history = self.history
        if (feat.id, choice) in history.sheet.feats_in_force and not feat.stacks and (choice or not feat.chooses):
            return "is already known"
        if lacking := unmet(history.sheet, feat.requires, choice):
            return f"needs {listed(lacking)}"
        return self._misfit(feat, choice) if self.free and FLAW not in feat.lists else ""

    def _misfit(self, feat: Feat, choice: str) -> str:
        """Why no free slot can hold it, even if the feats that are taken are moved about."""
        history = self.history
        open_at = {s.level: history.lacked(history.at(s.level), feat.requires, choice) for s in self.slots}
        places = tuple(n for n, slot in enumerate(self.slots) if slot.admits(feat) and not open_at[slot.level])
        if self._matching.copy().add(-1, places):
            return ""
        if fitting := [slot for slot in self.free if slot.admits(feat)]:
            level = fitting[-1].level
            return f"needs {listed(open_at[level])}, too late for the free slot at {ordinal(level)} level"
        return f"has no slot: it is not a {listed(dict.fromkeys(s.feat_list for s in self.free), 'or')} bonus feat"

    def findings(self) -> Iterator[Finding]:
        sheet, excused = self.history.sheet, {self.name(index) for index in self.printed}
        for name, lacking in sheet.lapsed_feats.items():
            if name not in excused:
                yield Finding("feats", f"{name} needs {listed(lacking)}")
        yield from (Finding("feats", text) for text in self._misnamed())
        unplaced = [index for index in self.chosen if index not in self.slot_of]
        yield from (Finding("feats", self._why_unplaced(index)) for index in unplaced)
        for feat_list, number in Counter(slot.feat_list for slot in self.free).items():
            yield left_to_choose("feats", number, f"{feat_list} bonus feat" if feat_list else "feat")

    def _mark_printed(self) -> int:
        """Note which feats the stat block gave, and count those of them that were given up."""
        block = self.history.printed
        waiting = Counter((pick.id, pick.choice) for pick in block.feats) if block else Counter()
        for index, feat in enumerate(self.taken):
            if waiting[feat.id, feat.choice]:
                waiting[feat.id, feat.choice] -= 1
                self.printed.add(index)
        return waiting.total()

    def _fills_slot(self, index: int) -> bool:
        return not (index in self.printed or self.taken[index].reason or FLAW in self.entry(index).lists)

    def _slots(self, given_up: int) -> Iterator[Slot]:
        history = self.history
        yield from [Slot(max(1, history.settled), "Stat block")] * given_up
        for index in range(len(self.taken)):
            if FLAW in self.entry(index).lists:
                yield Slot(1, self.name(index))
        thinks = history.at(history.level).score("int") is not None  # SRD, "Nonabilities": no feats without a mind
        for level, extra in enumerate(history.gains("feats"), 1):
            if level > history.settled and thinks:
                yield from [Slot(level)] * (level == 1 or level % FEAT_EVERY == 0)
                yield from [Slot(level, "Bonus feat")] * extra
        if history.settled == history.level > 0:
            own = history.sheet.stat("feats").total - history.at(history.level).stat("feats").total
            yield from [Slot(history.level, "Bonus feat")] * own
        for gained in history.features:
            if feat_list := gained.feature.bonus_feat:
                source = f"{gained.owner.name} bonus feat"
                yield from (Slot(level, source, feat_list) for level in gained.levels if level > history.settled)

    def opens(self, index: int) -> int:
        """The first level at which a feat's prerequisites were met. If they never were, that is reported instead."""
        if index not in self._opens:
            history, requires, choice = self.history, self.entry(index).requires, self.taken[index].choice

            def is_open(level: int) -> bool:
                return not history.lacked(history.at(level), requires, choice)

            levels = sorted({slot.level for slot in self.slots} | {history.level})
            anytime = requires == Prerequisites() or is_open(levels[0]) or not is_open(history.level)
            self._opens[index] = 0 if anytime else levels[bisect_left(levels, True, 1, key=is_open)]
        return self._opens[index]

    def _resting_on(self, requires: Prerequisites, choice: str = "") -> list[int]:
        """The chosen feats that meet these prerequisites."""
        found = []
        for pick in requires.feats:
            ids, wanted = pick.id.split("|"), pick.choice.replace("{choice}", choice)
            found += [i for i in self.chosen if self.taken[i].id in ids and wanted in ("", self.taken[i].choice)][:1]
        for kinds, number in requires.feat_counts.items():
            found += sorted((i for i in self.chosen if self.entry(i).is_among(kinds)), key=self.opens)[:number]
        for condition in requires.conditions:
            for index in self.chosen:
                tags = (tag.replace("{choice}", self.taken[index].choice) for tag in self.entry(index).tags)
                if any(f"has:{tag}" in condition.replace("{choice}", choice) for tag in tags):
                    found.append(index)
                    break
        return found

    def _deadlines(self) -> dict[int, int]:
        """The level by which each feat had to be taken, for a class that asks for it."""
        history, due = self.history, dict[int, int]()
        for class_id in history.sheet.class_levels:
            waiting = self._resting_on(self.library.classes[class_id].requires)
            while waiting:
                if (index := waiting.pop()) not in due:
                    due[index] = history.levels_in(class_id)[0] - 1
                    waiting += self._resting_on(self.entry(index).requires, self.taken[index].choice)
        return due

    def _places(self, index: int, by: int) -> tuple[int, ...]:
        feat, opens = self.entry(index), self.opens(index)
        return tuple(place for place, slot in enumerate(self.slots) if opens <= slot.level <= by and slot.admits(feat))

    def _match(self) -> Matching[int]:
        self._due, last = self._deadlines(), max(1, self.history.level)
        matching = Matching[int]([1] * len(self.slots))
        for index in sorted(self.chosen, key=lambda index: self._due.get(index, last)):
            if index not in self._due or not matching.add(index, self._places(index, self._due[index])):
                matching.add(index, self._places(index, last))
        # Bonus slots are filled first where they can be, which leaves free those that can hold anything.
        for place, index in matching.placed():
            by = max(self.slots[place].level, self._due.get(index, last))
            bonus = [p for p in self._places(index, by) if self.slots[p].feat_list and matching.room[p]]
            if bonus and not self.slots[place].feat_list:
                matching.remove(place, index)
                matching.add(index, (bonus[0], *self._places(index, by)))
        return matching

    def _put_prerequisites_first(self) -> None:
        slot_of = self.slot_of
        for _ in range(len(slot_of)):
            swapped = False
            for index in slot_of:
                for needed in self._resting_on(self.entry(index).requires, self.taken[index].choice):
                    early, late = slot_of[index], slot_of.get(needed)
                    if not late or not self.opens(needed) <= early.level < late.level:
                        continue
                    if early.admits(self.entry(needed)) and late.admits(self.entry(index)):
                        slot_of[index], slot_of[needed], swapped = late, early, True
            if not swapped:
                return

    def _why_unplaced(self, index: int) -> str:
        misfit = self._misfit(self.entry(index), self.taken[index].choice) if self.free else ""
        return f"{self.name(index)} {misfit or 'is one feat too many'}"

    def _misnamed(self) -> Iterator[str]:
        seen = set()
        for index, taken in enumerate(self.taken):
            feat, key = self.entry(index), (taken.id, taken.choice.lower())
            if index in self.printed:
                pass
            elif feat.chooses and not taken.choice:
                yield f"{feat.name} needs a {'choice' if feat.chooses == 'text' else feat.chooses} to be named"
            elif feat.options and key[1] not in (option.lower() for option in feat.options):
                yield f"{feat.name} cannot be taken for {choice_text(taken.choice, self.library)}"
            elif key in seen and not feat.stacks:
                yield f"{self.name(index)} is taken twice, and does not stack"
            seen.add(key)
