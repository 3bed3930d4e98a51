"""A fire to test with."""

from models.actions.fight.magic.spells import Casting, take_effect
from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.order.shorthand import deal, read_shorthand
from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import Deed
from models.campaign.routine import Target
from models.creature.repertoire import Version
from models.encounter.magic.onslaught import of_casting
from models.houserules.hazards.fire import RULE
from models.houserules.hazards.fire.editing import Drawing
from models.houserules.hazards.fire.terms import Terms
from models.houserules.switches import set_rule, settings_of
from tests.fight_builders import Arena


def block(width, height, left=0, top=0):
    return [(left + x, top + y) for y in range(height) for x in range(width)]


def wearing(*items, use="worn"):
    return "".join(f'[[gear]]\nitem = "{item}"\nuse = "{use}"\n' for item in items)


class Spell(Deed, frozen=True):
    caster: str
    spell: str
    targets: tuple[Target, ...] = ()
    kind = "test/fire spell"

    def play(self, play):
        onslaught = of_casting(play.sheet(self.caster), Version(self.spell), 0, 9, 15)
        take_effect(play, Casting(play.table.library.spells[self.spell], onslaught, self.targets))
        return "Cast"


class Burning(Arena):
    """Bren, who acts first, and timber that is alight."""

    def __init__(self, spots=((0, 0),), at=None, building="stone", gear="", rules=(), **grid):
        super().__init__("fire", *rules)
        self.bren = self.character(gear, levels="fighter 20")
        self.draw("arrange", building=building, **grid)
        self.draw("paint", spots, "floor", "timber")
        self.draw("light", spots)
        if at:
            self.draw("paint", [at], "floor", "masonry")
            self.draw("place", self.figure(self.bren).id, [at])

    @property
    def terms(self):
        return Terms.of(settings_of(self.table.campaign, RULE))

    def draw(self, stroke, *arguments, dice=(), **keywords):
        def action(table):
            return getattr(Drawing(table, self.terms, self.encounter), stroke)(*arguments, **keywords)

        return self.do(action, dice=dice)

    @property
    def scene(self):
        return Drawing(self.table, self.terms, self.encounter).scene

    @property
    def fire(self):
        return self.scene.fires[0]

    def at(self, x, y):
        return self.scene.site.at((x, y))

    def begin(self, *dice):
        self.do(set_initiative, [self.figure(self.bren).id], 30)
        self.play(StartFight(encounter=self.encounter), *dice)
        return self

    def fires_turn(self, *dice):
        self.next_turn()
        assert self.acting is None
        self.next_turn(*dice)

    def type(self, text):
        self.do(deal, (), read_shorthand(text), (self.fire.blaze.figure,))

    def keep_burning(self):
        self.do(set_rule, RULE, "burn-die", 1)
        return self

    def count(self, words):
        return sum(words in line for line in self.log)
