"""One thing that is wrong with a build, or left to choose."""

from typing import Literal

from msgspec import Struct

from models.core.words import counted

Topic = Literal["abilities", "levels", "hit points", "increases", "skills", "feats", "choices", "spells", "gear"]


class Finding(Struct, frozen=True):
    topic: Topic
    text: str
    unfinished: bool = False  # only waits for a choice, and breaks no rule


def left_to_choose(topic: Topic, number: int, noun: str) -> Finding:
    return Finding(topic, f"{counted(number, noun)} left to choose", unfinished=True)
