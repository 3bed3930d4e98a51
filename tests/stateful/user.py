"""Someone at the window who chooses at random. A move is a function that is given one."""

from models.campaign.desk import Number, OneOf, Tick
from models.campaign.roster import STASH
from models.core.errors import MusterError
from models.core.money import Coins
from models.creature.creature import Creature
from models.gear.item import Item

NAMES = ("Brannoc", "Ilsa", "the Gray Ford", "Ærin Þórsdóttir", "<b>R&D</b>", 'O\'Hara, "Red"', "100% {0}", "7", " ")


class GivenUp(Exception):
    """The move goes no further: there was nothing to choose from, or its action was refused."""


class User:
    def __init__(self, document, chance, apply):
        self.document, self.chance = document, chance
        self.do = apply  # runs an action and gives its change, or raises GivenUp

    @property
    def table(self):
        return self.document.table

    @property
    def campaign(self):
        return self.document.campaign

    @property
    def library(self):
        return self.document.library

    # Choosing

    def one(self, things):
        if not (things := list(things)):
            raise GivenUp
        return self.chance.choice(things)

    def some(self, things, most=3):
        things = list(things)
        self.one(things)
        return self.chance.sample(things, self.number(1, min(most, len(things))))

    def number(self, least, most):
        return self.chance.randint(least, most)

    def maybe(self, chance=0.5):
        return self.chance.random() < chance

    def name(self):
        return self.one(NAMES)

    def coins(self):
        return Coins(gp=self.number(1, 40), sp=self.one([0, 0, 7]))

    def record(self, record_type, fits=lambda record: True):
        return self.one(filter(fits, self.campaign.all(record_type)))

    def creature(self):
        return self.one(self.document.creatures(fighting=True))

    def sheet(self, fits=lambda sheet: True):
        """Select a creature. Half the time it is the one selected already, so that changes pile up on it."""
        everyone = [each.id for each in self.document.creatures(fighting=True)]
        self.chance.shuffle(everyone)
        if self.document.creature_id and self.maybe():
            everyone.insert(0, self.document.creature_id)
        for creature_id in everyone:
            if fits(sheet := self.table.sheet(creature_id)):
                self.document.select(creature_id)
                return sheet
        raise GivenUp

    def who(self):
        return self.sheet().creature.id

    def holding(self, fits=lambda holding: True):
        return self.one(filter(fits, self.sheet(lambda sheet: any(map(fits, sheet.fitted))).fitted))

    def hero(self):
        return self.record(Creature, lambda creature: creature.role == "pc")

    def stashed(self):
        return self.record(Item, lambda item: item.holder == STASH)

    def use(self, action, **given):
        """Fill in the form of a desk's action or a fight's move, read its outlook, and press its button."""
        values = {}
        for field in action.fields:
            if isinstance(field, OneOf):
                options = [option.value for option in field.options(self.table, values)]
                values[field.id] = given[field.id] if given.get(field.id) in options else self.one(options)
            elif isinstance(field, Number):
                values[field.id] = self.one([field.default, min(field.most, field.least + self.number(0, 20))])
            else:
                values[field.id] = self.maybe() if isinstance(field, Tick) else self.one([self.name(), "", "2d6"])
        self.read(action.foresee, values)
        return self.do(action.perform, values)

    def read(self, reader, *arguments):
        """What a form works out before anything is done."""
        try:
            return reader(self.table, *arguments)
        except MusterError:
            raise GivenUp from None

    # Reckoning, for a move's own assertions

    def purse(self, creature_id):
        return self.campaign.get(Creature, creature_id).coins.value

    def all_coins(self):
        return sum(creature.coins.value for creature in self.campaign.all(Creature))

    def all_items(self):
        return sum(item.count for item in self.campaign.all(Item))
