"""Spending milestones: at any moment, or on the blow that would drop or kill a character."""

from msgspec.structs import replace

from models.actions.fight.health.afflictions import restore_ability, tally
from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.health.wounds import mend
from models.actions.fight.play import NO, Deed, Play, perform
from models.actions.health import is_slain
from models.actions.pools import spend
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted, listed
from models.creature.spell_access import level_adjective
from models.encounter.harm import Toll
from models.encounter.vitality import (
    ABILITY_DAMAGED,
    DEAD,
    current_hit_points,
    is_dead,
    temporary_hit_points,
)
from models.houserules.resources.allowances import daily_uses, left_in, spent_slots
from models.houserules.resources.milestones.earning import KEY
from models.houserules.resources.milestones.slots import Recall, shares
from models.houserules.resources.milestones.terms import Terms
from models.stats.abilities import ABILITIES

_SPARE = "temporary-hit-points"


class SpendMilestones(Deed, frozen=True):
    kind = "milestones/spend"
    creature: str
    count: int
    terms: Terms
    choosing: bool = False

    def play(self, play: Play) -> str:
        _check(play.table, self.creature, self.count)
        sheet = play.sheet(self.creature)
        label = _pay(play, self.creature, self.count)
        lift(play, self.creature, DEAD)
        amount = self.count * sheet.level
        mend(play, self.creature, amount, amount)
        if self.terms.past_maximum and (spare := amount - sheet.creature.damage) > 0:
            impose(play, self.creature, _SPARE, level=spare)
            play.say(f"{sheet.creature.name} gains {counted(spare, 'temporary hit point')}.", about=self.creature)
        _restore(play, self)
        return label


def _check(table: Table, creature_id: str, count: int) -> None:
    """Death can be taken back only if it came by wounds, and these milestones are enough."""
    sheet, held = table.sheet(creature_id), left_in(table, creature_id, KEY)
    name, left, dead_at = sheet.creature.name, current_hit_points(sheet), table.ruleset.combat.ends_at(sheet)
    if count > held:
        raise MusterError(f"{name} has {counted(held, 'milestone') if held else 'no milestones'}")
    if is_dead(sheet) and left > dead_at:
        raise MusterError(f"{name} is dead, and not of lost hit points")
    if is_slain(table, sheet) and left + count * sheet.level <= dead_at:
        raise MusterError(f"{name} would still be dead, at {left + count * sheet.level} hit points")


def _pay(play: Play, creature_id: str, count: int) -> str:
    label = f"{play.name(creature_id)} spends {'a milestone' if count == 1 else counted(count, 'milestone')}"
    play.do(spend(play.table, creature_id, KEY, count), quietly=True)
    play.say(f"{label}.", about=creature_id)
    return label


def _restore(play: Play, deed: SpendMilestones) -> None:
    """All but hit points."""
    who, terms = deed.creature, deed.terms
    for ability in ABILITIES:
        restore_ability(play, who, ability, deed.count)
    for pool in daily_uses(play.sheet(who)):
        play.do(spend(play.table, who, pool.key, -terms.share(pool.size, deed.count), terms.past_maximum))
    if regained := Recall(play, who, terms, deed.choosing).run(deed.count):
        play.say(f"{play.name(who)} regains {listed(regained)}.", about=who)


def spend_milestones(terms: Terms, table: Table, actor: str, count: int, choosing: bool = False) -> Change:
    return perform(table, SpendMilestones(creature=actor, count=count, terms=terms, choosing=choosing))


def outlook(terms: Terms, table: Table, actor: str, count: int, choosing: bool = False) -> str:
    _check(table, actor, count)
    sheet = table.sheet(actor)
    left, amount = sheet.hit_points_left, count * sheet.level
    gains = [f"Hit points {left} to {left + (amount if terms.past_maximum else min(amount, sheet.creature.damage))}"]
    for ability in ABILITIES:
        if lost := sheet.creature.ability_damage.get(ability, 0) + tally(table, actor, ABILITY_DAMAGED, ability).level:
            gains.append(f"{min(lost, count)} {ability.title()}")
    for pool in daily_uses(sheet):
        share = terms.share(pool.size, count)
        if (share := share if terms.past_maximum else min(share, pool.spent)) > 0:
            gains.append(f"{pool.name.lower()} ×{share}")
    spent = spent_slots(sheet)
    if terms.by_level and spent:
        gains.append(f"up to {counted(amount, 'spell level')}")
    elif not terms.by_level:
        slots = [
            f"{n} {level_adjective(level)}"
            for access, level, n in shares(sheet, terms, count)
            if terms.past_maximum or any(each.class_id == access.id and each.slot.level <= level for each in spent)
        ]
        gains += [f"slots, up to {listed(slots)}"] if slots else []
    return "; ".join(gains) + "."


def before_falling(terms: Terms, play: Play, toll: Toll) -> None:
    """The healing is credited ahead of the wound, so that the character never falls, and loses nothing by it."""
    who = toll.harm.target
    if not toll.amount or not (held := left_in(play.table, who, KEY)) or is_dead(sheet := play.sheet(who)):
        return
    if sheet.has("has:dies-of-any-damage"):  # which no healing forestalls
        return
    creature, level, had = sheet.creature, sheet.level, current_hit_points(sheet)
    dead_at = play.table.ruleset.combat.ends_at(sheet)
    left, bruises = had - toll.lethal, creature.nonlethal + toll.nonlethal
    kills, drops = left <= dead_at, had >= creature.nonlethal and left < bruises
    enough = [count for count in range(1, held + 1) if left + count * level > dead_at]
    if not (kills or drops) or not enough:
        return
    wounds = creature.damage + max(0, toll.lethal - temporary_hit_points(sheet))
    options = {f"Spend {count}: {left + min(wounds, count * level)} hp": count for count in enough}
    death = "die" if play.table.ruleset.combat.dies_outright else "save or die"
    fate = f"would {death if kills else 'fall'} at {left} hp"
    given = play.ask(f"{creature.name} {fate}. Spend milestones?", (*options, NO) if kills else (NO, *options), who)
    if given == NO:
        return
    lethal, nonlethal = (min(options[given] * level, amount) for amount in (wounds, bruises))
    _pay(play, who, options[given])
    play.say(f"{creature.name} heals {max(lethal, nonlethal)} as the blow lands.", about=who)
    _restore(play, SpendMilestones(creature=who, count=options[given], terms=terms, choosing=True))
    credited = replace(
        play.table.creature(who), damage=creature.damage - lethal, nonlethal=creature.nonlethal - nonlethal
    )
    play.put(credited if creature.nonlethal else replace(credited, nonlethal_since=play.table.campaign.now))
