"""Skill ranks."""

from models.content.characters import Skill
from models.core.names import slug, words
from models.exchange.pcgen.draft import Draft

_MOST_RANKS = 1000


def read_skills(draft: Draft) -> None:
    halves: dict[str, int] = {}
    for line in draft.document.lines("SKILL"):
        bought = [line, *line.lists("CLASSBOUGHT")]  # the oldest files give the ranks in the line itself
        ranks = sum(each.number("RANKS", least=-_MOST_RANKS, most=_MOST_RANKS) for each in bought[1:] or bought)
        if (count := round(2 * ranks)) > 0:
            skill = find_skill(draft, line.head, line.line)
            halves[skill.id] = halves.get(skill.id, 0) + count
    draft.set(half_ranks=halves)


def class_skills(draft: Draft, class_name: str) -> tuple[str, ...]:
    """Those that the file shows to have been bought as class skills of a class."""
    found = (
        find_skill(draft, line.head, line.line).id
        for line in draft.document.lines("SKILL")
        for bought in line.lists("CLASSBOUGHT")
        if slug(bought.text("CLASS")) == slug(class_name) and bought.text("CLASSSKILL").upper() == "Y"
    )
    return tuple(dict.fromkeys(found))


def find_skill(draft: Draft, name: str, line: int) -> Skill:
    """From "Perform (Sing)", "Perform ~ Sing" or "Knowledge (Nobility)"."""
    skills = draft.lookup.library.skills
    if found := draft.library.skills.match(name):
        return found
    family_name, _, specialty = name.replace("~", "(").partition("(")
    family, specialty = draft.library.skills.match(family_name), specialty.strip(" )").lower()
    if not family or not family.specialties or not words(specialty):
        return family if family and family.ability is None else draft.placeholder(Skill, name, line, "with its ranks")
    wanted = {*words(specialty)} - {"and"}
    kin = [skill for skill in skills if skill.family == family.id and wanted <= {*words(skill.name)}]
    if len(kin) == 1:
        return kin[0]
    traits = {"ability": family.ability, "trained_only": family.trained_only, "family": family.id}
    full = f"{family.name} ({specialty})"[: len(name) + 2]
    return skills.match(full) or draft.placeholder(Skill, full, line, f"as a kind of {family.name}", **traits)
