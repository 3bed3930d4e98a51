"""Trained skills: no points to count, only skills to tick."""

from functools import partial

from msgspec.structs import replace

from models.advancement.history import History
from models.advancement.skills import CLASS_SKILL
from models.campaign.ruleset import Ruleset
from models.content.characters import Domain
from models.creature.sheet import Sheet
from models.creature.skill_list import Ranks, Training
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _class_skills(sheet: Sheet) -> set[str]:
    """From the record alone, since a sheet's sources wait on its ranks for their synergies."""
    history = History(sheet)
    found = {skill_id for die in history.dice for skill_id in die.class_skills}
    tags = [tag.replace("{choice}", f.choice) for f in sheet.creature.feats for tag in sheet.library.feats[f.id].tags]
    tags += (tag for gained in history.features for tag in gained.feature.tags)
    for _, part, _ in history.parts:
        tags += part.tags
        found.update(part.class_skills if isinstance(part, Domain) else ())
    found.update(tag.removeprefix(CLASS_SKILL) for tag in tags if tag.startswith(CLASS_SKILL))
    return sheet.rulebook.rules.skill_list.class_skills(found)


def _printed(history: History) -> Ranks:
    halves = {skill_id: 2 * ranks for skill_id, ranks in history.printed.ranks.items()} if history.printed else {}
    return history.sheet.rulebook.rules.skill_list.ranks(halves, history.library)


def _ranks(sheet: Sheet, recorded: Ranks) -> Ranks:
    if not recorded:
        return {}
    history, own = History(sheet), _class_skills(sheet)
    printed = _printed(history)

    def halves(skill_id: str) -> int:
        if skill_id in printed and history.settled == history.level:
            return printed[skill_id]
        is_own = skill_id in own or sheet.library.skills[skill_id].family in own
        return max((history.level + 3) * (2 if is_own else 1), printed.get(skill_id, 0))

    return {skill_id: halves(skill_id) for skill_id in recorded}


def _count(racial: bool, sheet: Sheet) -> int:
    history = History(sheet)
    printed = len(_printed(history))
    if history.settled == history.level or (own := history.at(history.level)).score("int") is None:
        return printed
    first = sheet.library.classes[sheet.creature.levels[0]] if sheet.creature.levels else history.dice[0]
    extra = racial and own.stat("skill_points").total > 0
    return max(printed, max(1, first.skill_points + own.modifier("int")) + extra)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    training = Training(_ranks, partial(_count, bool(settings["racial"])), _class_skills)
    return replace(ruleset, creature=replace(ruleset.creature, trained_skills=training))


RULE = HouseRule(
    id="trained-skills",
    name="Trained skills",
    topic="Characters and the campaign",
    help=(
        "There are no skill points: a skill is trained or it is not. Tick skills on the Skills tab, and they rise "
        "with each level by themselves. A skill that already has any ranks counts as trained."
    ),
    rulings=(
        "A trained skill has the most ranks allowed: level + 3 in a class skill of any of the character's classes, "
        "and half that in another.",
        "A character trains as many skills as their first class has points a level, plus their Int modifier without "
        "magic, and at least one. A creature with no class goes by its type.",
        "A stock monster keeps its printed ranks until it gains Hit Dice or levels. Then those skills are trained.",
        "Ticks are kept apart from ranks bought with points, which return when the rule is off.",
    ),
    credit=PLAYTEST,
    settings=(SettingSpec("racial", "A race with extra skill points, as humans have, trains one more skill", False),),
    apply=_apply,
)
