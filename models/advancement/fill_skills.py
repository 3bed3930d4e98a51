"""Spending the skill points that are left."""

from models.advancement.build import Build, skill_plan
from models.advancement.style import Style


def spend_the_rest(build: Build, style: Style) -> dict[str, int]:
    """Half ranks: what its classes ask for, then class skills, those it has begun first, and last cross-class ones."""
    plan, library = skill_plan(build.history), build.sheet.library
    ranks = dict(plan.bought)
    begun = sorted(ranks, key=lambda skill_id: -ranks[skill_id])
    others = (s.id for s in sorted(library.skills, key=lambda s: (bool(s.family), not s.trained_only)))
    liked = (plan.skill_list.bought_as(library.skills[skill_id]) for skill_id in style.skills)
    skills = [s for s in dict.fromkeys((*begun, *liked, *others)) if s in library.skills]
    skills = [s for s in skills if library.skills[s].ability and (s in ranks or not library.skills[s].specialties)]

    def raise_to(skill_id: str, halves: int, cross_class: bool) -> None:
        while plan.left and (has := ranks.get(skill_id, 0)) < halves:
            if not (bought := plan.buy(skill_id, has, cross_class)):
                return
            ranks[skill_id] = has + bought

    for class_id in build.sheet.class_levels:
        for wanted, least in plan.asked_by(class_id):
            for skill_id in [s for s in skills if wanted in (s, library.skills[s].family)][:1]:
                raise_to(skill_id, 2 * least, cross_class=True)
    for skill_id in filter(plan.is_class_skill, skills):
        raise_to(skill_id, plan.most(skill_id), cross_class=False)
    for skill_id in sorted(skills, key=plan.is_class_skill):
        raise_to(skill_id, plan.most(skill_id), cross_class=True)
    return ranks
