"""Who earns XP from an encounter, from whom, and how much."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from models.advancement.experience import effective_level, multiclass_penalty, xp_after_penalty
from models.campaign.campaign import Campaign
from models.campaign.fight import Fight
from models.campaign.records import LedgerEntry
from models.campaign.roster import party
from models.campaign.table import Table
from models.core.words import counted
from models.creature.challenge import challenge
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.encounter.bands import counts_for
from models.encounter.objects import is_object
from models.encounter.records import Figure
from models.encounter.vitality import is_dead
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType


def xp_ledger(campaign: Campaign, creature_id: str) -> list[LedgerEntry]:
    """Oldest first."""
    return [entry for entry in campaign.where(LedgerEntry, "creature", creature_id) if entry.account == "xp"]


def living_party(table: Table) -> list[Sheet]:
    return [sheet for each in party(table.campaign) if not is_dead(sheet := table.sheet(each.id))]


def is_summoned(figure: Figure) -> bool:
    return bool(figure.summoner)


def allies(fight: Fight) -> list[Creature]:
    """Those on a friendly side who could take a share. Companions and summons take none."""
    figures = (f for f in fight.figures if fight.encounter.side(f.side).friendly and not is_summoned(f))
    creatures = (fight.campaign.get(Creature, figure.creature) for figure in figures if figure.creature)
    return [creature for creature in creatures if not creature.master]


def heroes(fight: Fight) -> list[str]:
    """The player characters in it; or, until any is added, those of the campaign."""
    inside = [creature.id for creature in allies(fight) if creature.role == "pc" and creature.standing == "active"]
    return inside or [creature.id for creature in party(fight.campaign) if not fight.figure_of(creature.id)]


def foes(fight: Fight) -> list[str]:
    """The creatures on the sides that are not friendly, without their summons."""
    hostile = (figure for figure in fight.figures if not fight.encounter.side(figure.side).friendly)
    return [figure.creature for figure in hostile if figure.creature and not is_summoned(figure)]


def ratings(table: Table, fight: Fight, creature_ids: Iterable[str]) -> list[Fraction]:
    """A companion whose master is in the fight is a part of its master's challenge. A unit counts by members."""
    creatures = map(table.creature, creature_ids)
    counted_alone = (each for each in creatures if not (each.master and fight.figure_of(each.master)))
    sheets = (sheet for creature in counted_alone if not is_object(sheet := table.sheet(creature.id)))
    return [rating for sheet in sheets for rating in [challenge(sheet).rating] * counts_for(sheet)]


def all_ratings(table: Table, fight: Fight) -> list[Fraction]:
    """Of every foe, and of every hazard that a rule rates."""
    hazards = (rating for rate in table.ruleset.combat.parts.ratings for rating in rate(table, fight.encounter.id))
    return [*ratings(table, fight, foes(fight)), *hazards]


def xp_award(table: Table, creature_id: str, defeated: Sequence[Fraction], sharers: Sequence[str]) -> Breakdown:
    """One character's share for creatures of these challenge ratings, by the campaign's rules."""
    sheet, lines, notes = table.sheet(creature_id), [], []
    own = effective_level(sheet)
    level = table.ruleset.award_level(own, [effective_level(table.sheet(each)) for each in sharers] or [own])
    for rating, number in sorted(Counter(defeated).items(), reverse=True):
        points, remark = table.ruleset.xp_award(level, rating)
        what = f"{counted(number, 'creature')} of CR {rating}" + (f", {points:,} each" if number > 1 else "")
        lines.append(Line(what, BonusType.BASE, number * points))
        notes += [f"CR {rating} is {remark}."] if remark else []
    if any(table.ruleset.xp_award(level, rating) != table.ruleset.xp_award(own, rating) for rating in set(defeated)):
        notes.append(f"Shares are equal, as for level {level}.")
    whole = itemized(lines)
    share = whole.total // max(1, len(sharers))
    award = Breakdown(whole.total, whole.parts, notes=tuple(notes))
    award = award.plus(f"Shared among {len(sharers)}", share - whole.total)
    return award.plus(f"Multiclass penalty, {multiclass_penalty(sheet)}%", xp_after_penalty(sheet, share) - share)


def xp_awards(table: Table, creature_ids: Sequence[str], defeated: Sequence[Fraction]) -> dict[str, Breakdown]:
    return {each: xp_award(table, each, defeated, creature_ids) for each in creature_ids}
