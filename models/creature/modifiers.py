"""Turning the modifiers that reach a number into lines: values worked out, and conditions judged."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from msgspec import Struct

from models.content.items import ItemKind, Material
from models.content.magic import Status
from models.core.cached import cached_property
from models.core.names import slug
from models.core.words import listed
from models.creature.sources import Source
from models.stats.abilities import ABILITIES
from models.stats.breakdown import Line
from models.stats.condition import Clause, Scope, parse_condition, tags_asked
from models.stats.formula import evaluate, parse_formula
from models.stats.modifier import Modifier, Op
from models.stats.targets import TAG_PHASES, Phase, key_part, phase_of, split_targets

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

# An item's modifiers to these reach that item alone, and do so whenever it is drawn.
_OF_ONE_WEAPON = frozenset(
    {"attack", "damage", "enhancement", "extra_attacks", "threat", "multiplier", "range", "damage_steps"}
    | {"attacks", "damage_multiplier"}
)


class Subject(Struct, frozen=True, gc=False, cache_hash=True):
    """The weapon, armor or speed that a number is about."""

    item: str = ""
    tags: frozenset[str] = frozenset()
    other_end: bool = False  # of a double weapon, whose ends are enchanted apart
    normal_speed: int | None = None  # what `base_speed` is to a bonus to this speed
    ammunition: str = ""  # the item that the weapon shoots

    def bears(self, source: Source) -> bool:
        """Whether a source that lies on one item lies on this."""
        if self.ammunition and source.on == self.ammunition:
            return True
        if source.end:
            return source.on == self.item and (source.end == "other") == self.other_end
        return source.on == self.item and (not self.other_end or _reaches_both_ends(source))


def _reaches_both_ends(source: Source) -> bool:
    """A material does; a property or a spell is on the first end unless it says otherwise."""
    return isinstance(source.gives, Material | ItemKind) or "both-ends" in source.gives.tags


class Verdict(Struct, frozen=True, gc=False):
    reason: str = ""  # why it does not count
    awaits: tuple[Clause, ...] = ()  # the situation in which it would

    def __bool__(self) -> bool:
        return not self.reason and not self.awaits

    @property
    def when(self) -> str:
        return _in_words(self.awaits)


@lru_cache(maxsize=1024)
def _in_words(clauses: tuple[Clause, ...]) -> str:
    return listed(map(str, clauses))


NO_SUBJECT = Subject()
_COUNTS = Verdict()
_ADD, _FEATS, _REST = Op.ADD, Phase.FEATS, Phase.REST  # bound once, as an enum's member is slow to look up
_Judged = dict[tuple[int, int], tuple[Line, Verdict]]  # by the identities of a source and its modifier


class ModifierIndex:
    """The modifiers of a sheet's sources by target, and the lines that have been made of them."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.judged: defaultdict[str, dict[Subject, _Judged]] = defaultdict(dict)
        self.by_target: dict[str, list[tuple[Source, Modifier]]] = {}
        self.giving_dice: list[Source] = []
        for source in sources:
            if source.gives.dice:
                self.giving_dice.append(source)
            for modifier in source.gives.modifiers:
                targets = modifier.target
                if source.choice:
                    targets = targets.replace("{choice}", key_part(slug(source.choice)))
                for target in split_targets(targets):
                    self.by_target.setdefault(target, []).append((source, modifier))

    @cached_property
    def _conditions(self) -> list[tuple[str, frozenset[str]]]:
        return [
            (target, tags_asked(source.condition(modifier.when)))
            for target, given in self.by_target.items()
            for source, modifier in given
            if modifier.when or source.when
        ]

    def swayed_by(self, tags: set[str]) -> set[str]:
        """The targets that have a modifier whose condition asks about one of these tags."""
        return {target for target, asked in self._conditions if not asked.isdisjoint(tags)}

    def rejudging(self, targets: set[str]) -> ModifierIndex:
        """An index that shares the lines of all the other targets with this one."""
        index = copy(self)
        index.judged = defaultdict(dict, {t: lines for t, lines in self.judged.items() if t not in targets})
        return index


def _is_general(source: Source, modifier: Modifier, subject: Subject) -> bool:
    return not (modifier.when or source.when) or subject.tags.isdisjoint(tags_asked(source.condition(modifier.when)))


class Modifiers:
    """A sheet's modifiers. The sheet keeps only the index: a cycle would leave it to the collector, which stalls."""

    __slots__ = ("_judged", "_sheet", "by_target", "giving_dice")

    def __init__(self, sheet: Sheet, index: ModifierIndex) -> None:
        self._sheet, self._judged = sheet, index.judged
        self.by_target, self.giving_dice = index.by_target, index.giving_dice

    def judged(self, targets: Iterable[str], subject: Subject) -> Iterable[tuple[Line, Verdict]]:
        """A modifier that names several of the targets counts once."""
        found: _Judged = {}
        for target in targets:
            if target in self.by_target:
                by_subject = self._judged[target]
                if (judged := by_subject.get(subject)) is None:
                    judged = by_subject[subject] = self._judge_target(target, subject)
                found = judged | found if found else judged
        return found.values()

    def _judge_target(self, target: str, subject: Subject) -> _Judged:
        of_one_weapon, phase = target.partition(".")[0] in _OF_ONE_WEAPON, phase_of(target)
        vetoes = self._sheet.rulebook.rules.vetoes
        judged: _Judged = {}
        general = self._general(target) if of_one_weapon and subject is not NO_SUBJECT and not vetoes else None
        for source, modifier in self.by_target[target]:
            confined, key = of_one_weapon and source.on != "", (id(source), id(modifier))
            if confined and not subject.bears(source):
                continue
            if general is not None and not confined and _is_general(source, modifier, subject):
                if key in general:
                    judged[key] = general[key]
            elif (verdict := self.judge(source, modifier.when, subject, phase, confined)) is not None:
                value = modifier.value
                if isinstance(value, str):
                    value = self.value(value, source, subject if modifier.op is _ADD else NO_SUBJECT)
                line = Line(
                    modifier.source.replace("{choice}", source.choice) or source.name,
                    modifier.type,
                    value,
                    modifier.op,
                    verdict.reason,
                    verdict.when if verdict.awaits and not verdict.reason else "",
                    modifier.force,
                )
                if vetoes and value > 0 and (reason := self._veto(source, target, subject)):
                    line, verdict = line.lost(reason), Verdict(reason)
                judged[key] = line, verdict
        return judged

    def _general(self, target: str) -> _Judged:
        """The lines that do not depend on the weapon, which would otherwise be made again for each."""
        by_subject = self._judged[target]
        if NO_SUBJECT not in by_subject:
            by_subject[NO_SUBJECT] = self._judge_target(target, NO_SUBJECT)
        return by_subject[NO_SUBJECT]

    def _veto(self, source: Source, target: str, subject: Subject) -> str:
        for veto in self._sheet.rulebook.rules.vetoes:
            if reason := veto(self._sheet, source, target, subject):
                return reason
        return ""

    def judge(
        self,
        source: Source,
        when: str = "",
        subject: Subject = NO_SUBJECT,
        phase: Phase = Phase.REST,
        drawn: bool = False,
    ) -> Verdict | None:
        """Whether something that a source gives counts now. None if it has nothing to do with this subject."""
        sheet = self._sheet
        reason = "" if drawn and source.origin == "item" and not source.suppressed else source.reason
        if source.needs_prerequisites and phase > _FEATS and (lacking := sheet.lapsed_feats.get(source.name)):
            reason = f"needs {listed(lacking)}"
        if not (when or source.when):
            return Verdict(reason) if reason else _COUNTS
        awaits = []
        for clause in parse_condition(source.condition(when)):
            if phase < _REST and any(TAG_PHASES.get(atom.kind, Phase.BUILD) >= phase for atom in clause.atoms):
                continue  # a feature's condition cannot be judged this early
            if clause.holds(sheet.has, subject.tags):
                continue
            if clause.scope is Scope.FILTER:
                return None
            if clause.scope is Scope.SITUATION:
                awaits.append(clause)
            elif not reason:
                text = str(clause)
                reason = text if text.startswith("not ") else f"only {text}"
        return Verdict(reason, tuple(awaits))

    def value(self, formula: int | str, source: Source, subject: Subject = NO_SUBJECT) -> int:
        if isinstance(formula, int):
            return formula
        return parse_formula(formula)(partial(self._variable, source, subject.normal_speed))

    def amount(self, source: Source) -> int:
        """The number that goes with an effect, held to the most that its entry allows."""
        given, status = source.variables.get("amount", 0), source.gives
        if not isinstance(status, Status) or status.most is None:
            return given or 1
        most = evaluate(status.most, lambda name: given if name == "amount" else self._variable(source, None, name))
        if status.category == "situation":
            return max(0, min(given or most, most))
        return given or max(1, most)

    def _variable(self, source: Source, normal_speed: int | None, name: str) -> int:
        sheet = self._sheet
        if name == "amount":
            return self.amount(source)
        if name in source.variables:
            return source.variables[name]
        family, _, key = name.partition(".")
        if key:
            entry_id = key.replace("_", "-")
            return sheet.class_levels.get(entry_id, 0) if family == "levels" else sheet.ranks(entry_id)
        if (ability := name.removesuffix("_mod")) in ABILITIES:
            return sheet.modifier(ability) if name != ability else sheet.score(ability) or 0
        match name:
            case "times":
                return 1
            case "rolled":
                return 0
            case "base_speed":
                return sheet.body.speed if normal_speed is None else normal_speed
            case "size":
                return sheet.size.steps
            case "bab" | "speed":
                return sheet.stat(name).total
        return sheet.level  # level, and class_level or caster_level where there is none
