"""Which spells and slots milestones bring back."""

from msgspec.structs import replace

from models.actions.fight.play import Play
from models.actions.spells import with_repertoire
from models.creature.metamagic import version_name
from models.creature.repertoire import Extra, Prepared, Slot, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import Access, access_to, accesses, level_adjective
from models.houserules.resources.allowances import SpentSlot, regain_slot, spent_slot, spent_slots
from models.houserules.resources.milestones.terms import Terms


def shares(sheet: Sheet, terms: Terms, milestones: int) -> list[tuple[Access, int, int]]:
    """Each class and spell level, lowest first, with the slots that come back. Domain slots count with the rest."""
    found = []
    for access in () if sheet.rulebook.rules.spell_cost else accesses(sheet):
        extra = [each.slot.level for each in access.repertoire.extra]
        for level in sorted(access.slots):
            allowance = sum(map(access.capacity, access.slots_at(level))) - extra.count(level)
            found.append((access, level, terms.share(allowance, milestones)))
    return [each for each in found if each[2]]


class Recall:
    """One character's spells coming back. Without `choosing`, the highest do."""

    def __init__(self, play: Play, creature_id: str, terms: Terms, choosing: bool) -> None:
        self._play, self._who, self._terms, self._choosing = play, creature_id, terms, choosing

    def run(self, milestones: int) -> list[str]:
        """Gives what came back, in words."""
        sheet = self._play.sheet(self._who)
        if self._terms.by_level:
            return self._by_level(milestones * sheet.level)
        regained = (
            self._by_share(access.id, level, left)
            for access, level, count in shares(sheet, self._terms, milestones)
            for left in range(count, 0, -1)
        )
        return list(filter(None, regained))

    def _by_level(self, levels: int) -> list[str]:
        regained = []
        while open_ := [each for each in self._spent() if _weight(each) <= levels]:
            covered = sum(map(_weight, open_)) <= levels
            spent = self._pick(f"with {levels} spell levels left", open_[:1] if covered else open_)
            levels -= _weight(spent)
            regained.append(self._regain(spent))
        return regained

    def _by_share(self, class_id: str, level: int, left: int) -> str:
        open_ = [each for each in self._spent() if each.class_id == class_id and each.slot.level <= level]
        if self._terms.past_maximum and not open_:
            return self._add(class_id, Slot(level))
        if not open_:
            return ""
        what = f"for a {level_adjective(level)} slot"
        return self._regain(self._pick(what, open_[:1] if len(open_) <= left else open_))

    def _spent(self) -> list[SpentSlot]:
        return spent_slots(self._play.sheet(self._who))

    def _pick(self, what: str, open_: list[SpentSlot]) -> SpentSlot:
        options = {each.text: each for each in open_}
        return options[self._ask(f"What comes back to {self._play.name(self._who)} {what}?", list(options))]

    def _ask(self, question: str, options: list[str]) -> str:
        return self._play.ask(question, options, self._who) if self._choosing and len(options) > 1 else options[0]

    def _regain(self, spent: SpentSlot) -> str:
        self._play.do(regain_slot(self._play.table, self._who, spent))
        access, slot = self._access(spent.class_id), spent.slot
        if not spent.prepared or self._terms.spells == "cast":
            return spent.text
        version = self._spell_for(access, slot, spent.prepared)
        refilled = access.repertoire.replacing(Prepared(spent.prepared, slot), Prepared(version, slot))
        self._play.do(with_repertoire(access, refilled, ""))
        return spent_slot(access, slot, version).text

    def _add(self, class_id: str, slot: Slot) -> str:
        """A slot beyond the day's. One who prepares has a further copy of a spell in it."""
        access = self._access(class_id)
        repertoire = access.repertoire
        version = next((entry.version for entry in repertoire.prepared if entry.slot == slot), None)
        if version:
            version = self._spell_for(access, slot, version)
            repertoire = replace(repertoire, prepared=(*repertoire.prepared, Prepared(version, slot)))
        self._play.do(with_repertoire(access, replace(repertoire, extra=(*repertoire.extra, Extra(slot, version))), ""))
        return f"an extra {spent_slot(access, slot, version).text}"

    def _spell_for(self, access: Access, slot: Slot, usual: Version) -> Version:
        versions = [entry.version for entry in access.repertoire.prepared if not access.objection(entry.version, slot)]
        if self._terms.spells == "known":
            versions += (Version(spell.id) for spell in access.candidates(slot))
        highest_first = sorted(versions, key=lambda version: -access.slot_level(version, slot))
        options = {version_name(version, access.library): version for version in (usual, *highest_first)}
        return options[self._ask(f"Which spell does the {access.slot_name(slot)} come back with?", list(options))]

    def _access(self, class_id: str) -> Access:
        return access_to(self._play.sheet(self._who), class_id)


def _weight(spent: SpentSlot) -> int:
    return max(1, spent.slot.level)
