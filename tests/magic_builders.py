"""Casting any spell in a test, with no slot to pay for it."""

from msgspec.structs import replace

from models.actions.fight.magic.spells import Casting, take_effect
from models.actions.fight.play import Deed
from models.campaign.routine import Target
from models.creature.repertoire import Version
from models.encounter.magic.onslaught import of_casting


class Invoke(Deed, frozen=True):
    kind = "invoke in a test"
    caster: str
    spell: str
    level: int
    targets: tuple[str, ...] = ()
    choice: str = ""
    spell_level: int = 1

    @classmethod
    def of(cls, caster, spell, level, *targets, **rest):
        return cls(caster=caster, spell=spell, level=level, targets=targets, **rest)

    def play(self, play):
        onslaught = of_casting(play.sheet(self.caster), Version(self.spell), 0, self.level, 15)
        onslaught = replace(onslaught, choice=self.choice, spell_level=self.spell_level)
        take_effect(play, Casting(play.table.library.spells[self.spell], onslaught, tuple(map(Target, self.targets))))
        return "Cast"


def effect_on(arena, creature, entry):
    return next(effect for effect in arena.sheet(creature).effects if effect.entry == entry)
