"""What has changed on a character since a game night."""

from typing import NamedTuple

from models.campaign.chronicle import GameNight
from models.campaign.nights.snapshot import MONEY, Fact, Snapshot, gold_text, read_snapshot, snapshot_of, tracked
from models.campaign.table import Table
from models.creature.creature import Creature


class Difference(NamedTuple):
    section: str
    key: str
    label: str
    then: str
    now: str
    change: str  # "+2", "gained", "lost" or "changed"; none if it is the same


def snapshot_at(table: Table, night: GameNight | None, creature_id: str) -> Snapshot | None:
    """As a night began; or, with no night, now. None if the character was not there, or is not."""
    if night:
        return read_snapshot(table.blob(night.snapshots.get(creature_id, "")))
    return snapshot_of(table.sheet(creature_id)) if table.campaign.find(Creature, creature_id) else None


def characters(table: Table) -> dict[str, str]:
    """The names of all who have a history or will have, by id. One that is gone has the last name that it had."""
    names = {creature.id: creature.name for creature in tracked(table.campaign)}
    for night in reversed(table.campaign.all(GameNight)):
        for creature_id in (each for each in night.snapshots if each not in names):
            if creature := table.campaign.find(Creature, creature_id):
                names[creature_id] = creature.name
            elif snapshot := snapshot_at(table, night, creature_id):
                names[creature_id] = f"{snapshot.name} (removed)"
    return names


def compared(then: Snapshot, now: Snapshot) -> list[Difference]:
    """Every fact of either, a section at a time."""
    old, new = ({(fact.section, fact.key): fact for fact in each.facts} for each in (then, now))
    sections = list(dict.fromkeys(section for section, _ in (*new, *old)))
    facts = sorted((new | old | new).items(), key=lambda pair: sections.index(pair[1].section))
    return [
        Difference(*key, fact.label, _text(old.get(key)), _text(new.get(key)), _change(old.get(key), new.get(key)))
        for key, fact in facts
    ]


def _text(fact: Fact | None) -> str:
    return (fact.text or "yes") if fact else "—"


def _change(old: Fact | None, new: Fact | None) -> str:
    if old is None or new is None:
        return "gained" if new else "lost"
    if old.number is None or new.number is None:
        return "" if old.text == new.text else "changed"
    if not (step := new.number - old.number):
        return ""
    return ("+" if step > 0 else "−") + (gold_text(abs(step)) if new.section == MONEY else f"{abs(step):,}")
