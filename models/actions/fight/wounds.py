"""Dealing damage and healing it. Every hit point that a creature loses or regains in play goes through here."""

from msgspec.structs import replace

from models.actions.fight.moments import Healed, Wounded
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play
from models.core import limits
from models.encounter.harm import Harm, Portion, Toll, through_defenses
from models.encounter.vitality import is_dead


def hurt(play: Play, harm: Harm) -> Toll:
    harm = play.review(adjusted(play.table, harm))
    toll = play.review(through_defenses(play.sheet(harm.target), harm))
    sheet = play.sheet(harm.target)
    creature = sheet.creature
    damage = min(creature.damage + toll.lethal, limits.NUMBER)
    play.put(replace(creature, damage=damage, nonlethal=min(creature.nonlethal + toll.nonlethal, limits.NUMBER)))
    play.say(f"{creature.name} takes {toll}.", about=creature.id)
    play.review(Wounded(toll, sheet.hit_points_left))
    return toll


def heal(play: Play, creature_id: str, amount: int, magical: bool = True, nonlethal_only: bool = False) -> int:
    """SRD, "Healing Nonlethal Damage": it removes as much of that too. Gives the points that did any good."""
    sheet = play.sheet(creature_id)
    creature = sheet.creature
    if is_dead(sheet):
        play.say(f"{creature.name} is dead, and cannot be healed.", about=creature_id)
        return 0
    damage = creature.damage if nonlethal_only else max(0, creature.damage - amount)
    healed = replace(creature, damage=damage, nonlethal=max(0, creature.nonlethal - amount))
    if gain := max(creature.damage - healed.damage, creature.nonlethal - healed.nonlethal):
        play.put(healed)
        play.say(f"{creature.name} heals {gain}.", about=creature_id)
        play.review(Healed(creature_id, gain, sheet.hit_points_left, magical))
    return gain


class ChangeHitPoints(Deed, frozen=True):
    """What the GM types on a row. Damage with no type is taken as it is typed."""

    kind = "change hit points"
    targets: tuple[str, ...]
    amount: int  # negative for damage
    type: str = ""
    counts_as: tuple[str, ...] = ()
    nonlethal: bool = False

    def play(self, play: Play) -> str:
        for target in self.targets:
            if self.amount < 0:
                portions, words = (Portion(-self.amount, self.type),), frozenset(self.counts_as)
                hurt(play, Harm(target=target, portions=portions, counts_as=words, nonlethal=self.nonlethal))
            else:
                heal(play, target, self.amount, nonlethal_only=self.nonlethal)
        who = play.name(self.targets[0]) if len(self.targets) == 1 else f"Each of {len(self.targets)}"
        return f"{who} takes {-self.amount} damage" if self.amount < 0 else f"{who} heals {self.amount}"
