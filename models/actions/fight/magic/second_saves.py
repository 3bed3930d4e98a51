"""What comes back after a while: poison's second save, a disease's daily one, and acid that burns on.

Each waits in an effect on its victim, and so shows on the board and the clock, and is cured by removing that.
"""

from functools import partial

import msgspec
from msgspec.structs import replace

from models.actions.fight.magic.results import Rolls, suffer
from models.actions.fight.play import Deed, Play, perform
from models.actions.steps import in_one_step
from models.campaign.fight import present_count
from models.campaign.table import Table
from models.content.entry import Result
from models.content.strikes import NOTHING, rounds_in
from models.core.change import Change
from models.core.clock import DAY, span_text
from models.creature.creature import Creature, Effect
from models.encounter.magic.exposure import exposure
from models.encounter.magic.onslaught import Onslaught
from models.encounter.vitality import is_dead

POISONED, DISEASED, LINGERING = "poisoned", "diseased", "lingering-harm"


class Sequel(Deed, frozen=True):
    kind = "sequel"
    onslaught: Onslaught
    target: str
    number: int = 1  # of its returns
    saves: int = 0  # made in a row

    def play(self, play: Play) -> str:
        """SRD, "Disease": the end of incubation allows no save, and each day after it does."""
        onslaught, attack = self.onslaught, self.onslaught.attack
        label = f"{onslaught.name} runs its course"
        if not play.table.campaign.find(Creature, self.target) or is_dead(play.sheet(self.target)):
            return label
        name, later = play.name(self.target), attack.later or NOTHING
        certain = not attack.save or (attack.incubates and self.number == 1 and attack.failed == NOTHING)
        again = replace(attack, touch="", attack_bonus=None, first_save=None, cases=(), halves=False, saved=NOTHING)
        again = replace(again, always=Result(), failed=later, dc=attack.later_dc or attack.dc, only="")
        user = onslaught.user if play.table.campaign.find(Creature, onslaught.user) else ""
        onslaught = replace(onslaught, attack=again, user=user, penetration=None)
        found = exposure(onslaught, None, play.sheet(self.target))
        if found.barred:
            play.say(f"{onslaught.name} does no more to {name}: {found.barred}.", about=self.target)
            return label
        saved = not certain and found.save is not None and play.test(found.save, onslaught.name).success
        suffer(Rolls(play, onslaught), found, saved)
        following = replace(self, number=self.number + 1, saves=self.saves + 1 if saved else 0)
        if attack.incubates and 0 < attack.saves_to_recover <= following.saves:
            play.say(f"{name} recovers from {onslaught.name.lower()}.", about=self.target)
        elif attack.incubates or self.number < int(attack.repeats):
            _wait(play, following, DAY if attack.incubates else None)
        return label


def set_sequel(play: Play, onslaught: Onslaught, target: str) -> None:
    """Each dose of poison has a second save of its own, but a disease is not caught twice."""
    effects = play.table.campaign.where(Effect, "creature", target)
    caught = any(effect.active and (effect.entry, effect.choice) == (DISEASED, onslaught.name) for effect in effects)
    if int(onslaught.attack.repeats) > 0 and not caught:
        _wait(play, Sequel(onslaught=onslaught, target=target))


def _wait(play: Play, sequel: Sequel, rounds: int | None = None) -> None:
    onslaught, campaign = sequel.onslaught, play.table.campaign
    if is_dead(play.sheet(sequel.target)):
        return
    attack = onslaught.attack
    rounds = rounds or max(1, rounds_in(attack.delay, onslaught.level, lambda d: d.roll(play.table.dice).total) or 1)
    effect = Effect(
        id=play.table.new_id(),
        creature=sequel.target,
        entry=DISEASED if attack.incubates else POISONED if "poison" in attack.descriptors else LINGERING,
        choice=onslaught.name,
        lasts=rounds,
        ends=campaign.now + rounds,
        count=present_count(campaign),
        passing=True,
        caster=onslaught.user,
        sequel=msgspec.json.decode(msgspec.json.encode(sequel)),
    )
    play.put(effect)
    if sequel.number == 1:
        when = ("in " if attack.incubates else "again in ") + span_text(rounds)
        text = f"{onslaught.name} strikes {play.name(sequel.target)} {when}."
        play.say(text, about=sequel.target, hidden=attack.incubates)


def play_out(table: Table, due: list[Effect]) -> Change:
    def step(table: Table, effect: Effect) -> Change:
        gone = Change("", deleted=(effect,))
        return gone.then(perform(table.after(gone), msgspec.convert(effect.sequel, Sequel)))

    return in_one_step(table, "", (partial(step, effect=effect) for effect in due))
