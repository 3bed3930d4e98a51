"""Skills that are trained or not, in place of skill points."""

from collections.abc import Iterator

from models.advancement.finding import Finding
from models.advancement.history import History
from models.advancement.skills import SkillPlan
from models.core.words import counted
from models.creature.skill_list import Training


class TrainingPlan(SkillPlan):
    """Each skill takes one point, and that buys the most ranks."""

    def __init__(self, history: History, training: Training) -> None:
        self._own = training.class_skills(history.sheet)
        self.allowed = training.count(history.sheet)
        self.trained = len(history.sheet.half_ranks)
        super().__init__(history)

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.trained)

    @property
    def overspent(self) -> int:
        return max(0, self.trained - self.allowed)

    def held_at(self, level: int) -> dict[str, int]:
        return self.bought  # the sheet of an earlier level gives each the most ranks of that level

    def buy(self, skill_id: str, has: int, cross_class: bool) -> int:
        if has or not self.left or not (cross_class or self.is_class_skill(skill_id)):
            return 0
        self.trained += 1
        return self.most(skill_id)

    def findings(self) -> Iterator[Finding]:
        if self.overspent:
            yield Finding("skills", f"{counted(self.overspent, 'skill')} too many trained")
        elif self.left:
            yield Finding("skills", f"{counted(self.left, 'skill')} left to train", unfinished=True)

    def _points(self) -> list[int]:
        return [self.allowed]

    def _cheap_dice(self, skill_id: str) -> tuple[int, ...]:
        return (0,) if {skill_id, self.library.skills[skill_id].family} & self._own else ()

    def _pay(self) -> None:
        """There is nothing to match: any point trains any skill."""
