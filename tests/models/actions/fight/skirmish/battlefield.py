"""A fight that has units in it."""

from msgspec.structs import replace

from models.actions.fight.health.wounds import hurt
from models.actions.fight.magic.onslaughts import unleash
from models.actions.fight.order.shorthand import deal, read_shorthand
from models.actions.fight.play import Play
from models.actions.fight.setup.staging import add_monsters
from models.actions.fight.skirmish.mustering import as_units, prepare_battle
from models.actions.healing import mend_or_harm
from models.actions.units import add_army, add_monster_units
from models.campaign.routine import Target
from models.campaign.skirmish import unit_of
from models.core.change import Change
from models.core.prompt import Prompt
from models.creature.repertoire import Version
from models.encounter.harm import Harm, Portion
from models.encounter.magic.onslaught import of_casting
from models.encounter.records import FOES
from tests.fight_builders import Arena


class Field(Arena):
    def unit(self, name, side=FOES, hit_points=0):
        monster = self.table.library.creatures.find(name)
        unit = self.do(lambda t: as_units(t, add_monsters(t, self.encounter, monster, side=side))).put[0]
        if hit_points:  # with one Hit Die
            roll = hit_points - self.sheet(unit.id).modifier("con")
            self.do(lambda _: Change("", (replace(unit, rolls=(roll,)),)))
            assert self.shown(unit.id) == hit_points
        return unit.id

    def shown(self, creature):
        return self.sheet(creature).hit_points_left

    def pool(self, creature):
        return unit_of(self.table, creature).pool

    def run(self, step, *dice):
        def action(table):
            step(play := Play(table, Prompt(id="", text="", kind="", deed={})))
            return play.finished("Test")

        self.do(action, dice=dice)

    def blow(self, source, target, amount, **how):
        self.run(lambda play: hurt(play, Harm(target=target, source=source, portions=(Portion(amount),), **how)))

    def cast(self, caster, spell, target, *dice):
        entry = self.table.library.spells[spell]
        onslaught = of_casting(self.sheet(caster), Version(spell), 0, 5, 15)
        if entry.healing:
            self.run(lambda play: mend_or_harm(play, onslaught, entry.healing, [Target(target)]), *dice)
        else:
            self.run(lambda play: unleash(play, onslaught, [Target(target)]), *dice)

    def type(self, text, creature):
        self.do(deal, (creature,), read_shorthand(text))

    @property
    def names(self):
        return [self.fight.name(figure) for figure in self.fight.order]


def battle(**armies):
    field = Field()
    field.armies = [field.do(add_army, name).put[0].id for name in armies]
    for army, kinds in zip(field.armies, armies.values(), strict=True):
        for name, count in kinds.items():
            field.do(add_monster_units, army, field.table.library.creatures.find(name), count)
    field.encounter = field.do(prepare_battle, "Ford", field.armies).put[0].id
    return field
