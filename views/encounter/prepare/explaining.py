"""Where an encounter's level and its XP come from."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from models.advancement.experience import effective_level
from models.campaign.experience import all_ratings, heroes, xp_award
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.words import counted
from models.creature.challenge import challenge
from models.encounter.level import difficulty, encounter_level, party_level
from models.stats.breakdown import Breakdown, Line
from models.stats.modifier import BonusType
from views.explanation import Explanation, Section

_RULE = "One creature's level is its challenge rating. Twice as many add 2, and ratings below 2 simply add up."


def level_text(table: Table, fight: Fight) -> tuple[str, str]:
    """The level, and how hard that is for the party; either may be empty."""
    level = encounter_level(all_ratings(table, fight))
    party = [effective_level(table.sheet(each)) for each in heroes(fight)]
    return str(level or ""), difficulty(level, party) if level and party else ""


def explain_level(encounter_id: str, table: Table) -> Explanation:
    fight = Fight.of(table.campaign, encounter_id)
    (level, word), found = level_text(table, fight), Counter(all_ratings(table, fight))
    if not level:
        return Explanation("Encounter level", text="It has a level once it has a creature that is not friendly.")
    lines = (_foes_line(rating, number) for rating, number in sorted(found.items(), reverse=True))
    text = _RULE
    if word:
        party = [effective_level(table.sheet(each)) for each in heroes(fight)]
        usual = f"For {counted(len(party), 'character')} of these levels, EL {party_level(party)} is standard"
        text += f"\n\n{usual}, so this is {word}."
    return Explanation("Encounter level", level, (Section(Breakdown(0, tuple(lines)), "Foes", str),), text)


def _foes_line(rating: Fraction, number: int) -> Line:
    alone = f", alone EL {encounter_level([rating] * number)}" if number > 1 else ""
    return Line(f"of CR {rating}{alone}", BonusType.BASE, number)


def explain_award(creature_id: str, defeated: Sequence[Fraction], sharers: Sequence[str], table: Table) -> Explanation:
    award, sheet = xp_award(table, creature_id, defeated, sharers), table.sheet(creature_id)
    text = f"{sheet.creature.name}, at level {effective_level(sheet)}."
    return Explanation("XP", f"{award.total:,}", (Section(award, show=lambda value: f"{value:+,}"),), text)


def explain_xp(encounter_id: str, creature_id: str, table: Table) -> Explanation:
    """For defeating every foe."""
    fight = Fight.of(table.campaign, encounter_id)
    return explain_award(creature_id, all_ratings(table, fight), heroes(fight), table)


def explain_challenge(creature_id: str, table: Table) -> Explanation:
    found = challenge(table.sheet(creature_id))
    steps = "\n".join(f"{cause}: {rating}" for cause, rating in found.steps)
    return Explanation("Challenge rating", str(found), text=steps, creature=creature_id)
