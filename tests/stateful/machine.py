"""Random moves from every page, with undo, redo and reopening, on a real document and its file.

A failure prints its steps as code, which does the same again when it is pasted into a test.
"""

import shutil
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from models.core.change import Change
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.exchange.sheet_json import sheet_json
from models.houserules.flipping import turn_rule
from models.houserules.registry import RULES
from models.store.campaign_file import read_with_log
from tests.stateful import checks
from tests.stateful.expected import Expected
from tests.stateful.moves import MOVES
from tests.stateful.moves.fight import next_turn
from tests.stateful.user import GivenUp, User
from views.document import Document

SEEDS = st.integers(0, 99)  # for larger ones, Hypothesis borrows numbers from whatever modules have been imported
TIMES = st.integers(1, 8)
MOVES_IN_A_VISIT = 3


class CampaignMachine(RuleBasedStateMachine):
    def __init__(self, sample_path, tally=None):
        super().__init__()
        self.tally = Counter() if tally is None else tally  # what took effect, by page and move
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(shutil.copy(sample_path, self.folder.name))
        records, log = read_with_log(self.path)
        self.expected = Expected(Change("", tuple(records), log=tuple(log)))
        self.seeds, self.pages_to_visit, self.sound = [], [], False
        self.seen = {}  # by creature, the sheet that was last checked
        self.open()

    def open(self):
        self.document = Document(self.path)

    def close(self):
        self.document.close()

    def turn_to(self, page, chance):
        """There is no window to turn."""

    def teardown(self):
        try:
            if self.sound:  # or else a second failure would hide the first
                self.check_all_sheets()
        finally:
            self.close()
            self.folder.cleanup()

    def chance(self, seed):
        """Of all the seeds so far, as Hypothesis likes to give one again."""
        self.seeds.append(seed)
        return Random(str(self.seeds))

    def make(self, page, move, chance):
        """Whether the move ran to its end and changed something."""
        self.document.table.dice, before = chance, self.expected.now
        with suppress(GivenUp):
            move(User(self.document, chance, self.apply))
            if self.expected.now is not before:
                self.tally[page, move.__name__] += 1
                self.check_a_changed_sheet()
                return True
        return False

    def apply(self, action, /, *arguments, **keywords):
        self.sound, before = False, self.document.campaign
        try:
            change = self.document.apply(action, *arguments, **keywords)
        except MusterError as refusal:
            assert type(refusal) is MusterError and "cannot be stored" not in str(refusal)
            self.tally["History", "refusal"] += 1
            checks.check_memory(self.document, self.expected)
            raise GivenUp from refusal
        self.tally["History", "change after undo"] += bool(change and self.expected.labels[1])
        self.expected.do(change)
        checks.check_memory(self.document, self.expected)
        checks.check_books(before, self.document.campaign)
        checks.check_sense(self.document.campaign)
        return change

    def check_a_changed_sheet(self):
        """Only one, as they are slow: the selected creature's if it has changed. The rest wait for the end."""
        table = self.document.table
        checks.check_makings(table)
        everyone = sorted(table.campaign.all(Creature), key=lambda each: each.id != self.document.creature_id)
        if sheet := next((s for each in everyone if (s := table.sheet(each.id)) is not self.seen.get(each.id)), None):
            checks.check_sheets(table, [sheet.creature.id])
            self.seen[sheet.creature.id] = sheet

    def check_all_sheets(self):
        """But for those whose records, and the rules, are still the sample's."""
        first, now = self.expected.stack[0].records, self.expected.now.records
        changes = "".join(f"{key}{texts}" for key, texts in checks.differences(now, first).items())
        everyone = self.document.campaign.all(Creature)
        changed = [each for each in everyone if each.id in changes or "Switch" in changes or "Homebrew" in changes]
        checks.check_sheets(self.document.table, [each.id for each in changed])
        checks.check_sheets(self.document.table, [each.id for each in changed if each.role == "pc"], sheet_json)

    def travel(self, way, times=1):
        for _ in range(times):
            place = self.expected.place
            getattr(self.document, way)()
            getattr(self.expected, way)()
            self.tally["History", way] += self.expected.place != place
            checks.check_memory(self.document, self.expected)

    def reopen(self):
        self.close()
        self.open()
        self.tally["History", "reopen"] += 1
        self.is_as_expected()

    def play(self, page, chance):
        self.turn_to(page, chance)
        for move in chance.choices(MOVES[page], k=MOVES_IN_A_VISIT):
            self.make(page, move, chance)

    # Every rule makes moves, as Hypothesis leaves some rules out of each game.

    @initialize(seed=SEEDS)
    def choose_house_rules(self, seed):
        chance = self.chance(seed)
        for rule_id in chance.sample(sorted(RULES), chance.choice([0, 4, 12])):
            self.apply(turn_rule, RULES[rule_id], True)

    @rule(seed=SEEDS)
    def visit(self, seed):
        """No page comes again before all have had their turn."""
        chance = self.chance(seed)
        self.pages_to_visit = self.pages_to_visit or chance.sample(list(MOVES), len(MOVES))
        self.play(self.pages_to_visit.pop(), chance)

    @rule(seed=SEEDS, times=TIMES)
    def visit_then_undo_and_redo_all_but_one(self, seed, times):
        self.visit(seed)
        self.travel("undo", times + 1)
        self.is_as_expected()
        self.travel("redo", times)

    @rule(seed=SEEDS, times=TIMES)
    def visit_then_undo_reopen_and_redo_half(self, seed, times):
        self.visit(seed)
        self.travel("undo", times)
        self.reopen()
        self.travel("redo", times // 2)

    @rule(seed=SEEDS)
    def visit_then_reopen(self, seed):
        self.visit(seed)
        self.reopen()

    @rule(seed=SEEDS, back=st.integers(1, 3), forward=st.integers(0, 3))
    def visit_then_fight_and_step_by_turns(self, seed, back, forward):
        self.visit(seed)
        self.make("Fight", next_turn, self.chance(seed))
        self.travel("undo_turn", back)
        self.travel("redo_turn", forward)

    @invariant()
    def is_as_expected(self):
        self.sound = False
        checks.check_memory(self.document, self.expected)
        checks.check_file(self.document, self.expected)
        self.check_a_changed_sheet()
        self.sound = True
