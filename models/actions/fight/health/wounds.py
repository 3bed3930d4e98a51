"""Dealing damage and healing it. Every hit point that a creature loses or regains in play goes through here."""

from msgspec.structs import replace

from models.actions.fight.health.conditions import lift, take_stock
from models.actions.fight.moments import Healed, Healing, Wounded
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play
from models.actions.health import is_slain
from models.core import limits
from models.core.errors import MusterError
from models.encounter.harm import Harm, Portion, Toll, through_defenses
from models.encounter.hazard import Assault
from models.encounter.records import Figure
from models.encounter.vitality import UNTENDED, derived, tags_of, temporary_pools


def hurt(play: Play, harm: Harm) -> Toll:
    harm = play.review(adjusted(play.table, harm))
    toll = play.review(through_defenses(play.sheet(harm.target), harm))
    sheet = play.sheet(harm.target)
    spared = deduct(play, harm.target, toll.lethal, toll.nonlethal)
    shield = f", {spared} of it from temporary hit points" if spared else ""
    play.say(f"{sheet.creature.name} takes {toll}{shield}.", about=harm.target)
    take_stock(play, harm.target)
    play.review(Wounded(toll, sheet.hit_points_left, frozenset(derived(sheet))))
    return toll


def deduct(play: Play, creature_id: str, lethal: int, nonlethal: int = 0) -> int:
    """The bare loss, for a caller that takes stock afterwards. Gives the temporary hit points that it used up."""
    sheet, spared = play.sheet(creature_id), 0
    creature, pools = sheet.creature, sorted(temporary_pools(sheet), key=lambda pool: pool[0].ends or limits.NUMBER)
    for entry in dict.fromkeys(effect.entry for effect, _ in pools):  # those that would end soonest go first
        overlapping = [(effect, left) for effect, left in pools if effect.entry == entry]
        if taken := min(lethal - spared, max(left for _, left in overlapping)):
            play.put(*(replace(effect, lost=effect.lost + min(taken, left)) for effect, left in overlapping))
            gone = [e for e, left in overlapping if taken >= left and "ends-when-spent" in tags_of(sheet, e)]
            play.delete(*(effect for effect in gone if effect.passing))
            play.put(*(replace(effect, active=False, ends=None) for effect in gone if not effect.passing))
            spared += taken
    if sheet.has("has:turns-to-mist"):  # SRD, "Vampire": damage past 0 has no effect
        lethal = min(lethal, spared + max(0, sheet.hit_points_left))
    if nonlethal and not creature.nonlethal:
        creature = replace(creature, nonlethal_since=play.table.campaign.now)
    damage = min(creature.damage + lethal - spared, limits.NUMBER)
    play.put(replace(creature, damage=damage, nonlethal=min(creature.nonlethal + nonlethal, limits.NUMBER)))
    return spared


def heal(
    play: Play, creature_id: str, amount: int, magical: bool = True, nonlethal_only: bool = False, at_one: bool = False
) -> int:
    """SRD, "Healing Nonlethal Damage": it removes as much of that too. Gives the points that did any good."""
    if is_slain(play.table, play.sheet(creature_id)):
        play.say(f"{play.name(creature_id)} is dead, and cannot be healed.", about=creature_id)
        return 0
    healing = play.review(Healing(creature_id, 0 if nonlethal_only else amount, amount, at_one))
    return mend(play, creature_id, healing.lethal, healing.nonlethal, magical=magical)


def mend(play: Play, creature_id: str, lethal: int, nonlethal: int, how: str = "", magical: bool = False) -> int:
    """Heal the living of each kind of damage apart. Even one real hit point makes the dying stable."""
    sheet = play.sheet(creature_id)
    creature = sheet.creature
    lethal, nonlethal = min(max(0, lethal), creature.damage), min(max(0, nonlethal), creature.nonlethal)
    if gain := max(lethal, nonlethal):
        play.put(replace(creature, damage=creature.damage - lethal, nonlethal=creature.nonlethal - nonlethal))
        words = (creature.name, "heals", str(gain), "" if lethal else "nonlethal", how)
        play.say(f"{' '.join(filter(None, words))}.", about=creature_id)
        if lethal:
            lift(play, creature_id, UNTENDED)
        take_stock(play, creature_id, stable=lethal > 0 and (magical or play.table.ruleset.combat.any_healing_steadies))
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
    magical: bool = True  # if it is healing
    hazards: tuple[str, ...] = ()  # figures that have no creature
    at_one: bool = False  # of a unit, as a hero's blow or cure is

    def play(self, play: Play) -> str:
        healed = 0
        for target in self.targets:
            if self.amount < 0:
                portions, words = (Portion(-self.amount, self.type),), frozenset(self.counts_as)
                harm = Harm(target=target, portions=portions, counts_as=words, nonlethal=self.nonlethal)
                hurt(play, replace(harm, at_one=self.at_one))
            else:
                healed = heal(play, target, self.amount, self.magical, self.nonlethal, self.at_one)
        names = [*map(play.name, self.targets), *(play.table.campaign.get(Figure, each).name for each in self.hazards)]
        taken = [self.amount < 0 and play.review(Assault(each, -self.amount, self.type)).taken for each in self.hazards]
        if not self.targets and not any(taken):
            raise MusterError("select a creature first")
        who = names[0] if len(names) == 1 else f"Each of {len(names)}"
        if self.amount < 0:
            return f"{who} takes {-self.amount} {'nonlethal ' * self.nonlethal}damage"
        return f"{who} heals {healed if len(self.targets) == 1 else self.amount}"
