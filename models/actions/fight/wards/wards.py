"""Wards against damage: those that it wears down, and one that shares it with the caster."""

from collections.abc import Iterable

from msgspec.structs import replace

from models.actions.effects import switch_effect
from models.actions.fight.health.wounds import hurt
from models.actions.fight.moments import Wounded
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.core.words import counted
from models.creature.creature import Creature, Effect
from models.creature.wards import energy_wards, unit_of, wards
from models.encounter.harm import Harm, Portion, Stop, Toll, reduction_against
from models.encounter.vitality import is_dead, tags_of

_SHARES, _SHARED = "shares-wounds", "shared"


def wear_down(play: Play, overlapping: Iterable[tuple[Effect, int]], amount: int, hidden: bool = False) -> None:
    """Wards that overlap all take the blow. Each ends when it is used up."""
    for effect, left in overlapping:
        entry, name = play.table.library.lasting(effect.entry), play.name(effect.creature)
        unit, left = unit_of(entry), max(0, left - amount)
        play.put(replace(effect, left=left, unit=unit))
        state = f"has {counted(left, unit)} left" if left else "is used up"
        play.say(f"{name}'s {entry.name.lower()} {state}.", about=effect.creature, hidden=hidden)
        if not left:
            play.do(switch_effect(play.table, effect.id, False), quietly=True)


def _charge_wards(play: Play, wounded: Wounded) -> None:
    """A ward pays for damage reduction only if its own is the one that counts."""
    harm = wounded.toll.harm
    for stop in wounded.toll.stops:
        sheet = play.sheet(harm.target)
        if stop.key.startswith("ward:"):
            wear_down(play, energy_wards(sheet, stop.key.removeprefix("ward:")), stop.amount)
        elif stop.key.startswith("dr.") and (found := wards(sheet, "weapons")):
            givers = {part.source for part in reduction_against(sheet, harm, stop.key).parts}
            wear_down(play, (w for w in found if sheet.library.lasting(w[0].entry).name in givers), stop.amount)


def _split(play: Play, toll: Toll) -> Toll | None:
    """SRD, "Shield Other": the subject takes half, rounded down. What is passed on is not split again."""
    if _SHARED in toll.harm.counts_as or not play.sheet(toll.harm.target).has(f"has:{_SHARES}"):
        return None
    sheet = play.sheet(toll.harm.target)
    for effect in sheet.effects_at_work:
        caster = play.table.campaign.find(Creature, effect.caster) if _SHARES in tags_of(sheet, effect) else None
        if caster and caster.id != effect.creature and not is_dead(play.sheet(caster.id)):
            name = sheet.library.lasting(effect.entry).name.lower()
            halves = (("lethal", toll.lethal), ("nonlethal", toll.nonlethal))
            stops = (Stop(f"{_SHARED}:{kind}:{caster.id}", name, n - n // 2) for kind, n in halves if n)
            return Toll(toll.harm, toll.lethal // 2, toll.nonlethal // 2, (*toll.stops, *stops))
    return None


def _pass_on(play: Play, wounded: Wounded) -> None:
    for stop in wounded.toll.stops:
        if stop.key.startswith(f"{_SHARED}:"):
            _, kind, caster = stop.key.split(":", 2)
            portions, words = (Portion(stop.amount),), frozenset({_SHARED})
            hurt(play, Harm(target=caster, portions=portions, counts_as=words, nonlethal=kind == "nonlethal"))


PARTS = FightParts(hooks=((Toll, _split), (Wounded, _charge_wards), (Wounded, _pass_on)))
