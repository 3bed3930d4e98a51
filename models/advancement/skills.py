"""Skill points, and the cheapest way to have bought a creature's ranks with them.

SRD: a point buys a rank in a class skill of the class that gave the point, and half a rank in any other. The most
ranks are level + 3 in what is a class skill of any of the character's classes, and half that in the rest.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice

from models.advancement.finding import Finding
from models.advancement.history import History
from models.advancement.matching import Matching
from models.content.characters import Domain, Skill
from models.core.cached import cached_property
from models.core.words import counted, listed

FIRST_LEVEL_TIMES = 4
CLASS_SKILL = "class-skill:"
_MOST_TRIES = 16

Purchase = tuple[str, int, int]  # a skill, the half ranks that it then has, and how many of them the point bought


def ranks_text(halves: int) -> str:
    return f"{halves // 2 or ''}½" if halves % 2 else str(halves // 2)


class SkillPlan:
    def __init__(self, history: History) -> None:
        self.history = history
        self.library = history.library
        block = None if history.sheet.shape.remade else history.printed
        self.skill_list = history.sheet.rulebook.rules.skill_list
        self.bought = history.sheet.half_ranks
        printed = {skill: 2 * ranks for skill, ranks in block.ranks.items()} if block else {}
        self._printed = self.skill_list.ranks(printed, self.library)
        self._cheap: dict[str, tuple[int, ...]] = {}
        self.points = self._points()
        self.unpaid = Counter[str]()  # half ranks that no point could have bought
        self._matching = Matching[Purchase](())
        self._pay()

    @property
    def left(self) -> int:
        return sum(self._matching.room)

    def is_class_skill(self, skill_id: str) -> bool:
        return bool(self._cheap_dice(skill_id))

    def most(self, skill_id: str, level: int | None = None) -> int:
        """The most half ranks that can be bought by a level."""
        level = self.history.level if level is None else level
        cheap = self._cheap_dice(skill_id)
        return max((level + 3) * (2 if cheap and cheap[0] < level else 1), self._printed.get(skill_id, 0))

    def asked_by(self, class_id: str) -> list[tuple[str, int]]:
        """The whole ranks that a class requires, in the skills in which they are bought."""
        asked = self.library.classes[class_id].requires.ranks.items()
        return [(name, n) for skill, n in asked if (name := self.skill_list.bought_as(self.library.skills[skill]))]

    def held_at(self, level: int) -> dict[str, int]:
        """The half ranks that it can have had at a level."""
        late = Counter[str]()
        for die, (skill_id, _, halves) in self._matching.placed():
            late[skill_id] += halves * (die >= level)
        return {skill: min(halves - late[skill], self.most(skill, level)) for skill, halves in self.bought.items()}

    def buy(self, skill_id: str, has: int, cross_class: bool) -> int:
        """Spend one more point, and say how many half ranks it bought. This changes the plan, and not the creature."""
        if has + 2 <= self.most(skill_id) and self._place((skill_id, has + 2, 2)):
            return 2
        return int(cross_class and has < self.most(skill_id) and self._place((skill_id, has + 1, 1)))

    def findings(self) -> Iterator[Finding]:
        skills = self.library.skills
        for skill_id, halves in self.bought.items():
            if halves > (most := self.most(skill_id)) and skills[skill_id].ability:
                kind = "" if self.is_class_skill(skill_id) else " for a cross-class skill"
                has = f"{skills[skill_id].name} has {ranks_text(halves)} ranks"
                yield Finding("skills", f"{has}, over the most of {ranks_text(most)}{kind}")
        if self.unpaid and self.left:
            names = listed(skills[skill_id].name for skill_id in self.unpaid)
            early = f"the {counted(self.left, 'skill point')} left came too early to buy ranks so high"
            yield Finding("skills", f"{names} cannot be paid for: {early}")
        elif self.unpaid:
            yield Finding("skills", f"{counted(self.overspent, 'skill point')} too many spent")
        elif self.left:
            yield Finding("skills", f"{counted(self.left, 'skill point')} left to spend", unfinished=True)

    @property
    def overspent(self) -> int:
        """How many more points it would take to pay for everything."""
        return sum((halves + 1) // 2 if self.is_class_skill(s) else halves for s, halves in self.unpaid.items())

    def _points(self) -> list[int]:
        """For each Hit Die. A change in Int is not retroactive, and magic that raises it gives no points."""
        history = self.history
        if not history.level:
            return []
        points = [0] * history.level
        if history.settled < history.level and history.at(history.level).score("int") is not None:
            modifiers, extra = history.by_level(lambda past: past.modifier("int")), history.gains("skill_points")
            for die in range(history.settled, history.level):
                each = max(1, history.dice[die].skill_points + modifiers[die])
                points[die] = max(0, each * (1 if die else FIRST_LEVEL_TIMES) + extra[die])
        given_up = sum(max(0, halves - self.bought.get(skill, 0)) for skill, halves in self._printed.items())
        points[max(0, history.settled - 1)] += given_up // 2
        return points

    @cached_property
    def _class_skills(self) -> list[set[str]]:
        """For each Hit Die. What a class's domain or option adds counts for that class alone."""
        history = self.history
        of_class: dict[str, set[str]] = {class_id: set() for class_id in history.sheet.class_levels}
        for owner, part, levels in history.parts:
            if owner.id in of_class:
                reached = (feature for feature in part.features if min(feature.levels, default=1) <= len(levels))
                of_class[owner.id].update(_tagged(tag for gives in (part, *reached) for tag in gives.tags))
                of_class[owner.id].update(part.class_skills if isinstance(part, Domain) else ())
        others = (source for source in history.sheet.sources if source.origin != "class" and not source.reason)
        always = set(_tagged(tag.replace("{choice}", s.choice) for s in others for tag in s.gives.tags))
        named = ({*die.class_skills, *of_class.get(die.id, ()), *always} for die in history.dice)
        return [self.skill_list.class_skills(ids) for ids in named]

    def _cheap_dice(self, skill_id: str) -> tuple[int, ...]:
        if skill_id not in self._cheap:
            skill: Skill = self.library.skills[skill_id]
            known = enumerate(self._class_skills)
            self._cheap[skill_id] = tuple(die for die, ids in known if skill_id in ids or skill.family in ids)
        return self._cheap[skill_id]

    def _first_die(self, skill_id: str, halves: int) -> int:
        """The first Hit Die at which so many half ranks are allowed. Ranks over the most are charged to the last."""
        if not self.library.skills[skill_id].ability:
            return 0
        cheap, first = self._cheap_dice(skill_id), halves - 4
        if cheap:
            first = min(first, max(cheap[0], (halves + 1) // 2 - 4))
        return max(0, min(first, self.history.level - 1))

    @cached_property
    def _due(self) -> dict[str, tuple[int, int]]:
        """For a skill that a class asks for: the half ranks, and how many Hit Dice came before that class."""
        history, due = self.history, dict[str, tuple[int, int]]()
        bought = sorted(self.bought.items(), key=lambda pair: -pair[1])
        for class_id in history.sheet.class_levels:
            for wanted, ranks in self.asked_by(class_id):
                best = next((s for s, _ in bought if wanted in (s, self.library.skills[s].family)), wanted)
                due.setdefault(best, (2 * ranks, history.levels_in(class_id)[0] - 1))
        return due

    def _deadline(self, purchase: Purchase) -> int | None:
        skill_id, has, halves = purchase
        asked, by = self._due.get(skill_id) or self._due.get(self.library.skills[skill_id].family) or (0, 0)
        return by if has - halves < asked else None

    def _is_due(self, purchase: Purchase) -> bool:
        return bool(self._due) and self._deadline(purchase) is not None

    def _place(self, purchase: Purchase, in_time: bool = True) -> bool:
        skill_id, has, halves = purchase
        first = self._first_die(skill_id, has)
        end = (in_time and self._due and self._deadline(purchase)) or self.history.level
        dice = self._cheap_dice(skill_id) if halves == 2 else range(end)
        return self._matching.add(purchase, tuple(die for die in dice if first <= die < end))

    def _urgency(self, purchase: Purchase) -> tuple[bool, int, int]:
        skill_id, has, _ = purchase
        return self._is_due(purchase), self._first_die(skill_id, has), self._first_die(skill_id, has - 1)

    def _pay(self) -> None:
        """An odd half rank may have been a skill's last or an earlier one, so a near miss is tried the other ways."""
        odd = [skill for skill, has in self.bought.items() if has % 2 and self.is_class_skill(skill)]
        tries = []
        ways = ((early, at_change) for early in _subsets(odd) for at_change in (False, True)[: 1 + bool(early)])
        for early, at_change in islice(ways, _MOST_TRIES):
            self._matching, self.unpaid = Matching[Purchase](self.points), Counter()
            self._pay_all(set(early), at_change)
            tries.append((self._matching, self.unpaid))
            if self.unpaid.total() > 2 * len(odd) + 2 or not self.unpaid:
                break
        self._matching, self.unpaid = min(tries, key=lambda tried: tried[1].total())

    def _pay_all(self, early_half: set[str], at_change: bool) -> None:
        """First what a class asks for, then the ranks that opened latest: whole for a point, or else in halves."""
        wanted: list[Purchase] = []
        wholes = Counter[str]()
        for skill_id, has in self.bought.items():
            start = self._printed.get(skill_id, 0)
            reach = min(has, start + 2 * (sum(self.points) + 1))  # past this, no point is left to try
            self.unpaid += Counter({skill_id: has - reach})
            wholes[skill_id], odd = divmod(max(0, reach - start), 2)
            if odd and skill_id in early_half:  # as if it had the whole rank, and one half is let off below
                reach += 1
            elif odd:
                wanted.append((skill_id, reach, 1))
            wanted += [(skill_id, halves, 2) for halves in range(start + 2, reach + 1, 2)]
        # Of two that are as urgent, the one that may yet be let off a half gives way.
        for purchase in sorted(wanted, key=lambda p: (*self._urgency(p), p[0] not in early_half, p[1]), reverse=True):
            skill_id, halves = purchase[0], _in_halves(purchase)
            # With `at_change`, the odd half is the last that it had before the skill became a class skill.
            straddles = len({self._first_die(*half[:2]) for half in halves}) > 1
            let_off = at_change and straddles and skill_id in early_half
            if purchase[2] == 2 and wholes[skill_id] and not let_off and self._place(purchase):
                wholes[skill_id] -= 1
                continue
            if skill_id in early_half and not self._is_due(purchase):
                early_half.remove(skill_id)
                del halves[0]
            for half in halves:
                if not (self._place(half) or (self._is_due(half) and self._place(half, in_time=False))):
                    self.unpaid[skill_id] += 1


def _subsets(skills: list[str]) -> Iterator[tuple[str, ...]]:
    """All of them first, which is most often the cheapest."""
    return (some for size in range(len(skills), -1, -1) for some in combinations(skills, size))


def _in_halves(purchase: Purchase) -> list[Purchase]:
    skill_id, has, halves = purchase
    return [(skill_id, has - step, 1) for step in range(halves)]


def _tagged(tags: Iterator[str]) -> Iterator[str]:
    return (tag.removeprefix(CLASS_SKILL) for tag in tags if tag.startswith(CLASS_SKILL))
