"""Short ways to stage a fight for a test, with dice that fall as the test says."""

from random import Random

from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.order.turns import NextTurn, StartFight
from models.actions.fight.play import answer, perform
from models.actions.fight.setup.staging import add_encounter, add_figures, add_monsters
from models.actions.settle import settle
from models.campaign.fight import Fight
from models.core.prompt import Prompt
from models.creature.creature import Creature
from models.encounter.records import FOES, PARTY, Encounter, Figure
from tests.builders import empty_table, with_character


class Loaded(Random):
    """Dice that fall as given, in order, and after that at the middle of their range, rounded down."""

    def __init__(self, *faces):
        super().__init__(1)
        self.faces = list(faces)

    def randint(self, a, b):
        face = self.faces.pop(0) if self.faces else (a + b) // 2
        assert a <= face <= b, f"a die of {a} to {b} cannot show {face}"
        return face


class Arena:
    """A table that moves on with each action, and its log. Creatures act in the order in which they are added."""

    def __init__(self, *rules, table=None):
        self.table, self.log = table or empty_table(*rules), []
        self.encounter = self.do(add_encounter, "Test").put[0].id

    def do(self, action, *arguments, dice=(), **keywords):
        self.table.dice = Loaded(*dice)
        change = settle(self.table, action(self.table, *arguments, **keywords))
        self.table = self.table.after(change)
        self.log += [line.text for line in change.log]
        return change

    def play(self, deed, *dice):
        return self.do(perform, deed, dice=dice)

    def character(self, body="", side=PARTY, **head):
        self.table, creature = with_character(body, table=self.table, **head)
        self.do(add_figures, self.encounter, [creature], side)
        return creature

    def monster(self, name, side=FOES):
        change = self.do(add_monsters, self.encounter, self.table.library.creatures.find(name), side=side)
        return next(record.id for record in change.put if isinstance(record, Creature))

    def start(self, flat_footed=False):
        """It is then the first creature's turn: in round 2, unless the others are to be flat-footed still."""
        for place, figure in enumerate(self.fight.figures):
            if figure.initiative is None:
                self.do(set_initiative, [figure.id], 20 - place)
        self.play(StartFight(encounter=self.encounter))
        while not flat_footed and self.fight.encounter.round < 2:
            self.next_turn()
        return self

    def next_turn(self, *dice):
        return self.play(NextTurn(), *dice)

    def answer(self, given="", *dice):
        return self.do(answer, self.prompt.id, str(given), dice=dice)

    @property
    def prompt(self):
        return next(iter(self.table.campaign.all(Prompt)), None)

    @property
    def fight(self):
        return Fight(self.table.campaign, self.table.campaign.get(Encounter, self.encounter))

    @property
    def acting(self):
        return self.fight.acting.creature

    def figure(self, creature) -> Figure:
        return self.fight.figure_of(creature)

    def sheet(self, creature):
        return self.table.sheet(creature)

    def damage(self, creature):
        return self.table.creature(creature).damage

    def effects(self, creature):
        return {effect.entry for effect in self.sheet(creature).effects if effect.active}
