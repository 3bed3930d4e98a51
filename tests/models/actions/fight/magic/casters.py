"""A caster with one spell ready, and spells that need no slot."""

from models.actions.casting import cast
from models.actions.fight.magic.onslaughts import exposure_of
from models.actions.fight.magic.specials import Unleash
from models.campaign.routine import Cast, Target
from models.creature.repertoire import Version
from models.encounter.magic.onslaught import of_casting
from tests.fight_builders import Arena
from tests.spell_builders import effects_on


class Duel(Arena):
    """A caster with 18 in its casting score, who has one spell ready."""

    def __init__(self, spell, levels="wizard 10", feats="[]", body="", prepared=""):
        super().__init__()
        self.class_id, self.spell = levels.split()[0], self.table.library.spells.find(spell).id
        spells = f'spells = {{ {self.class_id} = ["{prepared or spell}"] }}'
        scores = "abilities = { int = 18, wis = 18 }"
        self.caster = self.character(f"{scores}\nfeats = {feats}\n{spells}\n{body}", name="Ilsa", levels=levels)

    def cast(self, *targets, dice=(), metamagic=(), heightened=0, strike=0):
        aimed = tuple(each if isinstance(each, Target) else Target(each) for each in targets)
        version = Version(self.spell, metamagic, heightened)
        return self.do(cast, Cast(self.caster, version, self.class_id, targets=aimed, strike=strike), dice=dice)

    def rounds_left(self, who):
        now = self.table.campaign.now
        return {entry: effect.ends and effect.ends - now for entry, effect in effects_on(self.table, who).items()}


def spell_at(arena, caster, spell, target, level=5):
    return exposure_of(arena.table, of_casting(arena.sheet(caster), Version(spell), 0, level, 15), target)


def unleash(arena, caster, spell, target, *dice, level=5):
    onslaught = of_casting(arena.sheet(caster), Version(spell), 0, level, 15)
    arena.play(Unleash(onslaught=onslaught, targets=(Target(target),)), *dice)
