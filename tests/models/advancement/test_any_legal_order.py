"""The record does not date ranks or feats, so whatever was legal level by level must be found legal as a whole."""

from random import Random

import pytest
from msgspec.structs import replace

from models.advancement.build import Build
from models.creature.creature import TakenFeat
from models.creature.prerequisites import unmet
from tests.builders import sheet_of

CLASSES = ("fighter", "rogue", "wizard", "ranger", "bard", "barbarian")
SKILLS = ("hide", "climb", "spellcraft", "spot", "ride", "tumble", "survival", "heal", "bluff", "concentration")
START = sheet_of("abilities = { str = 14, dex = 15, int = 13 }", race="dwarf")


def careers(seed):
    chance = Random(seed)
    for _ in range(25):
        classes = chance.sample(CLASSES, chance.randint(1, 3))
        yield chance, tuple(chance.choice(classes) for _ in range(chance.randint(1, 10)))


@pytest.mark.parametrize("seed", range(4))
def test_ranks_bought_level_by_level_can_be_paid_for(seed):
    for chance, levels in careers(seed):
        ranks, ever, liked = dict.fromkeys(SKILLS, 0), set(), chance.sample(SKILLS, len(SKILLS))
        for level, class_id in enumerate(levels, 1):
            entry = START.library.classes[class_id]
            ever.update(entry.class_skills)
            for _ in range((entry.skill_points + 1) * (4 if level == 1 else 1)):
                steps = {skill: 2 if skill in entry.class_skills else 1 for skill in liked}
                room = [s for s in liked if ranks[s] + steps[s] <= (level + 3) * (2 if s in ever else 1)]
                if room:
                    skill = chance.choice(room[:3])
                    ranks[skill] += steps[skill]
        build = Build(START.but(replace(START.creature, levels=levels, half_ranks=ranks)))
        assert [(levels, ranks, f.text) for f in build.skills.findings() if not f.unfinished] == []


@pytest.mark.parametrize("seed", range(2))
def test_feats_taken_level_by_level_all_find_a_slot(seed):
    plain = [feat for feat in START.library.feats if not feat.chooses and not feat.requires.other]
    for chance, levels in careers(seed):
        feats = []
        for slot in Build(START.but(replace(START.creature, levels=levels))).feats.slots:
            then = START.but(replace(START.creature, levels=levels[: slot.level], feats=tuple(feats)))
            free = [f for f in plain if slot.admits(f) and TakenFeat(f.id) not in feats and not unmet(then, f.requires)]
            feats.append(TakenFeat(chance.choice([f for f in free if f.requires.feats] or free).id))
        chance.shuffle(feats)
        build = Build(START.but(replace(START.creature, levels=levels, feats=tuple(feats))))
        assert [(levels, finding.text) for finding in build.feats.findings()] == []


@pytest.mark.parametrize(
    ("levels", "halves"),
    [
        ("ranger barbarian barbarian ranger ranger", (15, 16, 7, 0, 4, 3, 16, 16, 8, 0)),
        ("ranger ranger wizard ranger", (14, 14, 1, 13, 12, 3, 2, 13, 0, 12)),
    ],
)
def test_an_odd_half_rank_may_have_been_bought_between_whole_ones(levels, halves):
    ranks = dict(zip(SKILLS, halves, strict=True))
    build = Build(START.but(replace(START.creature, levels=tuple(levels.split()), half_ranks=ranks)))
    assert list(build.skills.findings()) == []
