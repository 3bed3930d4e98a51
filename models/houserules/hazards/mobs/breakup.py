"""A mob at 0 hit points breaks up, and its members may be brought into the fight one by one."""

from msgspec.structs import replace

from models.actions.fight.health.conditions import impose, take_stock
from models.actions.fight.moments import Wounded
from models.actions.fight.order.initiative import just_after
from models.actions.fight.play import Deed, Play, perform
from models.actions.fight.setup.staging import add_extras, unharmed
from models.campaign.fight import Fight, figure_in_fight
from models.core.dice import Dice
from models.core.words import listed
from models.creature.sheet import Sheet
from models.encounter.checks import stat_check
from models.encounter.harm import COHESION
from models.encounter.records import Figure
from models.encounter.vitality import UNCONSCIOUS, is_dead
from models.houserules.hazards.crowds.crowd import MOB

_DC = 10
_HIT_POINTS_LEFT = Dice(1, 4, -2)
SCATTER = "They scatter"


def _member(mob: Sheet) -> Sheet:
    """Unhurt, and with nothing on it that the fight brought."""
    name = mob.library.race(mob.creature.race).name
    record = replace(unharmed(mob.member.creature), name=name, master=None)
    return mob.but(record, effects=(effect for effect in mob.effects if not effect.passing))


def break_up(members: int, play: Play, wounded: Wounded) -> None:
    toll = wounded.toll
    sheet, mob = play.sheet(toll.harm.target), toll.harm.target
    was_whole = wounded.before > sheet.creature.nonlethal - toll.nonlethal
    if not (sheet.has(f"has:{MOB}") and was_whole and is_dead(sheet)):
        return
    lethal = toll.lethal > 0 and any(portion.type != COHESION for portion in toll.harm.portions)
    save = stat_check(_member(sheet), "save.fort", _DC)
    outcomes = [play.roll(save) for _ in range(members)]
    fallen = tuple(
        play.roll_dice(_HIT_POINTS_LEFT).total if lethal else None for outcome in outcomes if not outcome.success
    )
    standing = members - len(fallen)
    text = f"Of the members of {sheet.creature.name}, {standing} stand and {len(fallen)} lie unconscious"
    text += f", at {listed(str(left) for left in fallen)} hp." if lethal and fallen else "."
    saves = (f"{save.label} {outcome}: {'success' if outcome.success else 'failure'}" for outcome in outcomes)
    play.say(text, "\n".join(saves), mob)
    if figure_in_fight(play.table.campaign, mob):
        play.do(perform(play.table, OfferMembers(mob=mob, standing=standing, fallen=fallen)))


class OfferMembers(Deed, frozen=True):
    kind = "offer a mob's members"
    mob: str
    standing: int
    fallen: tuple[int | None, ...] = ()  # the hit points of each; None for one that is only knocked out

    def play(self, play: Play) -> str:
        name, everyone = play.name(self.mob), self.standing + len(self.fallen)
        ways = {SCATTER: 0}
        if self.standing:
            ways[f"Add the {self.standing} standing"] = self.standing
        if self.fallen:
            ways[f"Add all {everyone}"] = everyone
        count = ways[play.ask(f"{name} has broken up. Do its members stay in the fight?", ways, self.mob)]
        if not count or not (mob := figure_in_fight(play.table.campaign, self.mob)):
            play.say(f"The members of {name} scatter.", about=self.mob)
            return f"{name} scatters"
        added = add_extras(play.table, mob.encounter, _member(play.sheet(self.mob)), count, mob.side, rolled=False)
        play.do(added)
        figures = [record for record in added.put if isinstance(record, Figure)]
        for figure in reversed(figures):  # the mob has given their XP, and used their turn
            placed = replace(figure, hidden=mob.hidden, defeated=True, last_round=mob.last_round)
            play.put(just_after(Fight.now(play.table.campaign), placed, mob))
        for figure, left in zip(figures[self.standing :], self.fallen, strict=False):
            _lay_low(play, figure.creature or "", left)
        play.say(f"{count} of the members of {name} join the fight.", about=self.mob)
        return f"Add the members of {name}"


def _lay_low(play: Play, creature: str, left: int | None) -> None:
    sheet = play.sheet(creature)
    most = sheet.stat("hp").total
    if left is None:
        play.put(replace(sheet.creature, nonlethal=most + 1, nonlethal_since=play.table.campaign.now))
    else:
        play.put(replace(sheet.creature, damage=max(0, most - left)))
    if left is not None and left >= 0:
        impose(play, creature, UNCONSCIOUS)
    take_stock(play, creature)
