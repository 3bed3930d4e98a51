"""Playing out a deed step by step, as one Change.

A deed that needs an answer stops, and its only trace is a `Prompt`. Answering plays it again from the start with the
same dice, so no deed has to know how to resume.
"""

from collections.abc import Iterable
from copy import copy
from random import Random
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.parts import adjusted, parts
from models.actions.settle import settle
from models.campaign.fight import figure_in_fight, hidden_in
from models.campaign.table import Table
from models.core.change import Change, Event, LogLine, Record
from models.core.dice import Dice, Roll
from models.core.errors import MusterError
from models.core.names import choose
from models.core.prompt import Prompt
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.encounter.checks import FACES, Check, Outcome, dc_name
from models.encounter.records import Figure

V = TypeVar("V")
MUSTER_ROLLS = "Muster rolls"
YES, NO = "Yes", "No"
_DEEDS: dict[str, type["Deed"]] = {}


class Deed(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is to be done, in ids and plain values. A prompt stores it by its `kind`, which therefore never changes."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            _DEEDS[cls.kind] = cls

    def play(self, play: "Play") -> str:
        """Do it, and give the name of the step."""
        raise NotImplementedError


class _Unanswered(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class _Replay(Random):
    """Gives the dice that were rolled before a question, and then new ones."""

    def __init__(self, source: Random, before: Iterable[int]) -> None:
        self._source, self._before, self.rolled = source, iter(before), list[int]()

    def randint(self, a: int, b: int) -> int:
        face = next(self._before, None)
        self.rolled.append(face if face is not None and a <= face <= b else self._source.randint(a, b))
        return self.rolled[-1]


class Play:
    """A change in the making. `table` is always as the steps so far have left it."""

    def __init__(self, table: Table, so_far: Prompt) -> None:
        self._so_far = so_far
        self._dice = _Replay(table.dice, so_far.rolled)
        self.table = copy(table)
        self.table.dice = self._dice
        self._faces, self._answers = list(so_far.faces), list(so_far.answers)
        self._faces_attack = False  # the dice typed for a full attack are not for its target's saves
        self._answered: list[tuple[str, str]] = []
        self._records: dict[tuple[type[Record], str], tuple[Record, bool]] = {}  # each with whether it is kept
        self._log: list[LogLine] = []
        self._secrets: dict[int, set[str]] = {}  # by place in the log, the hidden figures that a line would give away
        self._before = table.campaign
        self.unasked = False  # while set, every question takes its usual answer, as when many rounds pass at once

    def sheet(self, creature_id: str) -> Sheet:
        return self.table.sheet(creature_id)

    def name(self, creature_id: str) -> str:
        return self.table.creature(creature_id).name

    # Changing things

    def do(self, change: Change, quietly: bool = False) -> None:
        """Take in an ordinary action's change, with all that follows from it."""
        change = settle(self.table, change) if change.events else change
        self._records |= {(type(record), record.id): (record, False) for record in change.deleted}
        self._records |= {(type(record), record.id): (record, True) for record in change.put}
        self._log += () if quietly else change.log
        if change.put or change.deleted:
            self.table = self.table.after(change)

    def put(self, *records: Record) -> None:
        self.do(Change("", records))

    def delete(self, *records: Record) -> None:
        self.do(Change("", deleted=records))

    def announce(self, event: Event) -> None:
        self.do(Change("", events=(event,)))

    def say(self, text: str, detail: str = "", about: str = "", hidden: bool = False, topic: str = "") -> None:
        """A line of the log. One that names a hidden figure or is `about` one is hidden, unless the deed reveals it."""
        campaign = self.table.campaign
        figure = figure_in_fight(campaign, about) if about else None
        subject = {figure.id} if figure and figure.hidden else set()
        self._secrets[len(self._log)] = subject | hidden_in(campaign, f"{text}\n{detail}")
        self._log.append(LogLine(campaign.now, text, hidden, detail, topic))

    @property
    def lines_said(self) -> int:
        return len(self._log)

    def sum_up(self, since: int, text: str) -> None:
        """One line in place of all but the first `since`, which become its detail. What is hidden stays apart."""
        lines = [replace(line, hidden=line.hidden or self._is_secret(n)) for n, line in enumerate(self._log)][since:]
        self._secrets = {place: figures for place, figures in self._secrets.items() if place < since}
        self._log[since:] = (line for line in lines if line.hidden or line.topic)
        self.say(text, "\n".join(line.text for line in lines if not line.hidden))

    def review(self, value: V) -> V:
        """Show a value to every hook for its type, which may roll, ask, act, and give back another in its place."""
        for value_type, hook in parts(self.table).hooks:
            if isinstance(value, value_type):
                value = value if (changed := hook(self, value)) is None else changed
        return value

    # Dice and questions

    def ask(self, text: str, options: Iterable[str], creature: str = "", span: tuple[int, int] | None = None) -> str:
        """One of the options, or a number within the span."""
        if self.unasked:
            return next(iter(options))
        if self._answers and self._answers[0][0] == text:
            self._answered.append(self._answers.pop(0))
            return self._answered[-1][1]
        raise _Unanswered(
            replace(
                self._so_far,
                text=text,
                creature=creature,
                options=tuple(options),
                span=span,
                story=tuple(line.text for line in self._log),
                rolled=tuple(self._dice.rolled),
                answers=tuple(self._answered),
            )
        )

    def agrees(self, text: str, creature: str = "", usually: bool = False) -> bool:
        return self.ask(text, (YES, NO) if usually else (NO, YES), creature) == YES

    def roll(self, check: Check, final: bool = False) -> Outcome:
        """The one way to roll a d20. A `final` check has been `adjusted` already. The caller says how it came out."""
        check = check if final else adjusted(self.table, check)
        if check.certain:
            return Outcome(check, (10,), ruling=True)
        return self.review(Outcome(check, tuple(self._d20(check) for _ in range(1 + abs(check.edge)))))

    def test(self, check: Check, against: str = "") -> Outcome:
        """Roll a save or a check, and log it."""
        outcome = self.roll(check)
        verdict = "" if check.dc is None else ": success" if outcome.success else ": failure"
        who, what = self.name(check.creature), outcome.check.label + (f" against {against}" if against else "")
        self.say(f"{who}, {what}: {outcome}{verdict}.", outcome.detail, check.creature, check.hidden)
        return outcome

    def roll_dice(self, dice: Dice, label: str = "", roller: str = "") -> Roll:
        """Any other dice. A player who rolls their own is asked what they came to."""
        if dice.count and dice.sides > 1 and self._rolls_own(roller):
            question = f"{self.name(roller)}, {label}: what does {dice.count}d{dice.sides} come to?"
            answer = self.ask(question, (MUSTER_ROLLS,), roller, (dice.count, dice.count * dice.sides))
            if answer != MUSTER_ROLLS:
                return Roll(dice, (int(answer),))
        return dice.roll(self._dice)

    def percent(self, chance: int) -> bool:
        """Whether something with this chance in 100 happens."""
        return chance >= 100 or (chance > 0 and self._dice.randint(1, 100) <= chance)

    def spoiler(self, misses: Iterable[tuple[str, int]]) -> str:
        """The cause of the first miss chance that comes up, if any does."""
        return next((cause for cause, chance in misses if self.percent(chance)), "")

    def confirms(self, attack: Check) -> bool:
        """Roll a final attack again, for a threat."""
        outcome = self.roll(replace(attack, kind="confirmation"), final=True)
        verdict = "a critical hit" if outcome.success else "an ordinary hit"
        self.say(f"To confirm: {outcome}, {verdict}.", outcome.detail, attack.creature)
        return outcome.success

    def _d20(self, check: Check) -> int:
        if self._faces and not (self._faces_attack and check.kind == "save"):
            self._faces_attack |= check.kind == "attack"
            return self._faces.pop(0)
        if not check.hidden and self._rolls_own(check.roller):
            what = f"{check.label} {check.bonus.total:+}"
            if check.score is not None and check.dc:
                what = f"{check.dc.total - 10:+} against {self.name(check.creature)}'s {check.label}"
            elif check.kind == "confirmation":
                what = f"to confirm with {what}"
            what += f" against {dc_name(check)} {check.dc.total}" if check.dc and check.score is None else ""
            answer = self.ask(f"{self.name(check.roller)}, {what}: the d20?", (MUSTER_ROLLS,), check.roller, (1, 20))
            if answer != MUSTER_ROLLS:
                return int(answer)
        return self._dice.randint(1, 20)

    def _rolls_own(self, creature_id: str) -> bool:
        creature = self.table.campaign.find(Creature, creature_id)
        return self.table.campaign.info.own_dice and creature is not None and creature.role == "pc"

    def finished(self, label: str) -> Change:
        records = self._records.values()
        put = tuple(record for record, kept in records if kept)
        deleted = tuple(r for r, kept in records if not kept and self._before.find(type(r), r.id))
        log = (replace(line, hidden=True) if self._is_secret(n) else line for n, line in enumerate(self._log))
        return Change(label, put, deleted, tuple(log))

    def _is_secret(self, place: int) -> bool:
        figures = (self.table.campaign.find(Figure, each) for each in self._secrets.get(place, ()))
        return any(figure is None or figure.hidden for figure in figures)


def perform(table: Table, deed: Deed, faces: Iterable[int] = ()) -> Change:
    """The deed done, or a prompt for its first question. `faces` are d20s that a player has rolled, in order."""
    faces = tuple(faces)
    if any(face not in FACES for face in faces):
        raise MusterError("a d20 shows 1 to 20; type the die as it fell, without its bonus")
    stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(deed))
    return _played(table, deed, Prompt(id=table.new_id(), text="", kind=deed.kind, deed=stored, faces=faces))


def answer(table: Table, prompt_id: str, given: str = "") -> Change:
    """Go on with a prompt's deed. Nothing given is its usual answer."""
    prompt, given = table.campaign.get(Prompt, prompt_id), given.strip()
    if prompt.span and given.removeprefix("-").isdecimal():
        least, most = prompt.span
        if len(given) > 10 or not least <= int(given) <= most:
            raise MusterError(f"the answer is a number from {least} to {most}, not {given}")
        given = str(int(given))
    elif given not in prompt.options:
        given = choose("answer", given, prompt.options) if given else prompt.options[0]
    parts(table)  # every deed of the SRD's is known once they are loaded
    if prompt.kind not in _DEEDS:
        raise MusterError("this question is from a house rule that is off; turn it on, or dismiss the question")
    gone = Change("", deleted=(prompt,))
    so_far = replace(prompt, answers=(*prompt.answers, (prompt.text, given)))
    played = _played(table.after(gone), msgspec.convert(prompt.deed, _DEEDS[prompt.kind]), so_far)
    return replace(gone.then(played), label=played.label)


def check_nothing_asked(table: Table) -> None:
    if asked := table.campaign.all(Prompt):
        raise MusterError(f"a question is waiting: {asked[0].text}")


def dismiss(table: Table, prompt_id: str) -> Change:
    """Drop a question, and with it all of its deed."""
    return Change("Dismiss a question", deleted=(table.campaign.get(Prompt, prompt_id),))


def _played(table: Table, deed: Deed, so_far: Prompt) -> Change:
    play = Play(table, so_far)
    try:
        return play.finished(deed.play(play))
    except _Unanswered as pause:
        return Change(pause.prompt.text, (pause.prompt,))
