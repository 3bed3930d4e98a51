"""Rolling what a spell heals, and giving it to its targets, or dealing it to those whom its energy harms."""

from collections.abc import Sequence

from models.actions.fight.health.wounds import heal
from models.actions.fight.magic.onslaughts import unleash
from models.actions.fight.magic.results import Rolls
from models.actions.fight.play import Play
from models.actions.fight.skirmish.members import heals_one_member
from models.actions.health import is_slain
from models.campaign.routine import Target
from models.content.magic import Healing
from models.creature.sheet import Sheet
from models.encounter.magic.onslaught import Onslaught
from models.encounter.vitality import is_dead


def is_mended(sheet: Sheet, healing: Healing) -> bool | None:
    """False for one whom its energy harms, and None for one to whom it does nothing."""
    reversed_ = sheet.has("has:healed-by-negative-energy") and healing.energy != "none"
    if is_dead(sheet) or (sheet.has("has:unliving") and not reversed_):
        return None
    return (healing.energy == "negative") == reversed_


def mend_or_harm(play: Play, onslaught: Onslaught, healing: Healing, targets: Sequence[Target]) -> None:
    """One roll serves every target. Those whom it harms must be touched, and may resist and save."""
    rolls = Rolls(play, onslaught)
    for target in targets:
        sheet = play.sheet(target.creature)
        mended = is_mended(sheet, healing)
        if mended is None or is_slain(play.table, sheet):
            play.say(f"{onslaught.name} does nothing to {sheet.creature.name}.", about=target.creature)
        elif mended:
            amount = rolls.damage(onslaught.attack.failed.damage[0], label="")
            heal(play, target.creature, amount, at_one=heals_one_member(play.table, onslaught))
        else:
            unleash(play, onslaught, (target,), rolls)
