"""The few lines that a downtime leaves in the log. All that happened on the way is the detail of the first."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.downtime.living import Living
from models.actions.health import is_slain
from models.campaign.records import Deadline
from models.campaign.roster import regulars
from models.campaign.table import Table
from models.core.change import LogLine
from models.core.clock import DAY, date_text, moment_text, span_text
from models.core.money import money_text
from models.core.words import counted, listed
from models.crafting.job import Job
from models.creature.creature import Creature, Effect
from models.encounter.unit import Unit

_MOST_DETAIL = 60  # lines
_TOLD = ("event", "made", "death")  # the topics whose lines are kept, for a recap
_LOSSES = ("diseased", "poisoned", "level-lost", "ability-drained")


def summary(
    before: Table, after: Table, livings: list[Living], log: list[LogLine], stop: Deadline | None
) -> tuple[LogLine, ...]:
    campaign, by_creature = after.campaign, {living.who: living for living in livings}
    until = moment_text(campaign.now, campaign.calendar)
    head = f"Downtime: {span_text(campaign.now - before.campaign.now)}, until {until}."
    head += " A deadline cuts it short." * bool(stop)
    detail = _detail(after, [line for line in log if not line.hidden])
    lines = [LogLine(campaign.now, head, detail=detail, topic="event")]
    for creature in regulars(campaign):
        if was := before.campaign.find(Creature, creature.id):
            news = [*_health(before, after, was), *_work(before, after, was), *_money(by_creature.get(was.id))]
            if news:
                lines.append(LogLine(campaign.now, f"{creature.name} {'; '.join(news)}.", creature.role != "pc"))
    if healed := sum(unit.lost for unit in before.campaign.all(Unit)) - sum(unit.lost for unit in campaign.all(Unit)):
        lines += after.log(f"The armies' troops regain {counted(healed, 'hit point')}.")
    events = Counter(replace(line, time=campaign.now) for line in log if line.topic in _TOLD)
    lines += (replace(line, text=line.text + f" (×{times})" * (times > 1)) for line, times in events.items())
    if secrets := [line for line in log if line.hidden and line.topic not in _TOLD]:
        lines.append(LogLine(campaign.now, "More happens unseen.", True, _detail(after, secrets)))
    return tuple(replace(line, hidden=line.hidden or campaign.info.hidden_clock) for line in lines)


def _detail(table: Table, log: list[LogLine]) -> str:
    """What happens again and again is told once."""
    times = Counter(line.text for line in log)
    days = {line.text: date_text(line.time // DAY, table.campaign.calendar) for line in reversed(log)}
    texts = [
        f"From {days[text]}, {n} times: {text}" if n > 1 else f"On {days[text]}: {text}" for text, n in times.items()
    ]
    more = len(texts) - _MOST_DETAIL
    return "\n".join(texts[:_MOST_DETAIL] + [f"And {more:,} more."] * (more > 0))


def _health(before: Table, after: Table, was: Creature) -> Iterator[str]:
    now = after.creature(was.id)
    old, new = ({e.id: e for e in t.campaign.where(Effect, "creature", was.id) if e.active} for t in (before, after))
    if (was, old) == (now, new):
        return
    if is_slain(after, after.sheet(was.id)):
        yield from ["dies"] * (not is_slain(before, before.sheet(was.id)))
        return
    abilities = sorted({*was.ability_damage, *now.ability_damage})
    gains = {"hp": was.damage - now.damage}
    gains |= {each.title(): was.ability_damage.get(each, 0) - now.ability_damage.get(each, 0) for each in abilities}
    for verb, sign in (("heals", 1), ("loses", -1)):
        if amounts := [f"{sign * points} {what}" for what, points in gains.items() if sign * points > 0]:
            yield f"{verb} {listed(amounts)}"
    if now.damage:
        yield f"is still {now.damage} hp down"
    if was.spent != now.spent or was.spells != now.spells:
        yield "regains daily uses"
    lasting = {_name(after, effect) for effect in new.values()}
    if ended := dict.fromkeys(name for effect in old.values() if (name := _name(after, effect)) not in lasting):
        yield f"sees the end of {listed(ended)}"
    if ills := [_name(after, e) for e in new.values() if e.entry in _LOSSES and e != old.get(e.id)]:
        yield f"is left with {listed(ills)}"


def _name(table: Table, effect: Effect) -> str:
    return (effect.choice if effect.sequel else table.library.lasting(effect.entry).name).lower()


def _work(before: Table, after: Table, was: Creature) -> Iterator[str]:
    for job in before.campaign.where(Job, "crafter", was.id):
        left = after.campaign.find(Job, job.id)
        if left and left.paused and not job.paused:
            yield f"leaves {job.name} unfinished"
        elif left and left.due is not None:
            yield f"has {job.name} in hand"


def _money(living: Living | None) -> Iterator[str]:
    if not living:
        return
    if living.days_in_bed:
        yield f"lies {counted(living.days_in_bed, 'day')} in bed"
    if living.days_tended:
        yield f"is tended for {counted(living.days_tended, 'day')}"
    if living.days_worked:
        yield f"earns {money_text(living.earned)}"
    if living.spent:
        yield f"pays {money_text(living.spent)} in upkeep"
    if living.days_unpaid:
        yield f"cannot pay for {counted(living.days_unpaid, 'day')}"
