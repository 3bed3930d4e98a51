"""Jobs as the clock runs: checks, ruined materials, and the finished item. None of this may refuse."""

from functools import partial

from msgspec.structs import replace

from models.actions.health import is_slain
from models.actions.items import give_item
from models.actions.ledger import pay
from models.actions.stacks import parted
from models.actions.steps import in_one_step
from models.campaign.table import Table
from models.content.items import Use
from models.core.change import Change
from models.core.money import money_text
from models.crafting.checks import check_for, parts_left, progress, result, rounds_taken, ruins
from models.crafting.job import Check, Job, JobFinished
from models.crafting.mundane import craft_modifier
from models.crafting.schedule import in_turn, rounds_left
from models.creature.attack_odds import D20
from models.gear.item import Item


def end_stretches_due(table: Table) -> Change:
    due = [job for job in table.campaign.all(Job) if job.due is not None and job.due <= table.campaign.now]
    steps = (step for job in due for step in (partial(_end_stretch, job=job), partial(take_up, crafter_id=job.crafter)))
    return in_one_step(table, "", steps)


def take_up(table: Table, crafter_id: str) -> Change:
    """An idle crafter turns to the next job, or to the next check of the same one."""
    now = table.campaign.now
    job = next(iter(in_turn(table.campaign.where(Job, "crafter", crafter_id), now)), None)
    if not job or job.due is not None or is_gone(table, crafter_id):
        return Change("")
    if job.parts and not job.check:
        part, needed = parts_left(job.parts, job.progress)[0]
        modifier = craft_modifier(table.sheet(crafter_id), table.rulebook.outfitter.gear(job.design), job.method)
        if not progress(check_for(part, job.method, modifier.total, 10 if job.method.take_ten else 20)):
            text = f"{table.creature(crafter_id).name} sets aside {job.name}: no Craft check can succeed."
            halted = Change("", (replace(job, paused=True),), log=table.log(text))
            return halted.then(take_up(table.after(halted), crafter_id))
        face = 10 if job.method.take_ten else D20.roll(table.dice).faces[0]
        check = check_for(part, job.method, modifier.total, face)
        job = replace(job, check=check, left=rounds_taken(check, needed))
    return Change("", (replace(job, due=now + max(1, job.left), left=0),))


def is_gone(table: Table, creature_id: str) -> bool:
    return table.creature(creature_id).standing == "dead" or is_slain(table, table.sheet(creature_id))


def set_aside_for_the_dead(table: Table, job: Job) -> Change:
    """It can be resumed once its crafter is raised."""
    text = f"Work on {job.name} stops, as {table.creature(job.crafter).name} is dead."
    left = rounds_left(job, table.campaign.now)
    return Change("", (replace(job, paused=True, due=None, left=left),), log=table.log(text))


def item_for(table: Table, job: Job) -> Item | None:
    """The item that a job improves, whoever has it now; failing that, one like it that the crafter has."""
    named, own = table.campaign.find(Item, job.upgrading), table.campaign.where(Item, "holder", job.crafter)
    spare = (item for item in own if not table.campaign.where(Job, "upgrading", item.id))
    return next((i for i in (named, *spare) if i and i.design == job.before and i.count >= job.count), None)


def _end_stretch(table: Table, job: Job) -> Change:
    if is_gone(table, job.crafter):
        return set_aside_for_the_dead(table, job)
    rested = replace(job, due=None, check=None)
    if not job.check:
        return _finish(table, rested)
    change = _checked(table, rested, job.check)
    job = next(record for record in change.put if isinstance(record, Job))
    return change if parts_left(job.parts, job.progress) else change.then(_finish(table.after(change), job))


def _checked(table: Table, job: Job, check: Check) -> Change:
    crafter, (part, needed) = table.creature(job.crafter), parts_left(job.parts, job.progress)[0]
    roll = f"{result(check)} ({'takes 10' if check.taken else check.face}{check.modifier:+}) against DC {check.dc}"
    said = f"{crafter.name}, {table.library.skills[job.method.skill].name} for {job.name}: {roll}"
    if made := min(needed, progress(check)):
        so_far = f"{money_text(part.price - needed + made)} of {money_text(part.price)}"
        outcome = f"{part.name} is made" if made == needed else f"{part.name} stands at {so_far}"
        return Change("", (replace(job, progress=job.progress + made),), log=table.log(f"{said}; {outcome}."))
    if not ruins(check):
        return Change("", (job,), log=table.log(f"{said}; no progress."))
    said, owed = f"{said}; half the materials are ruined", part.materials // 2
    if owed > crafter.coins.value:
        halted = f"{said}, and work stops until there is {money_text(owed)} for more."
        return Change("", (replace(job, paused=True, owed=owed),), log=table.log(halted))
    paid = pay(table, job.crafter, owed, f"for the ruined materials of {job.name}")
    return Change("", (job,), log=table.log(f"{said}.")).then(paid)


def _finish(table: Table, job: Job) -> Change:
    name = table.creature(job.crafter).name
    if not job.upgrading:  # the design was legal when it was paid for, whatever the rules are now
        made = give_item(table, job.crafter, job.design, job.count, Use.CARRIED, reason="made")
    elif item := item_for(table, job):
        made = _improved(table, item, job)
    else:
        halted = f"{name} cannot finish {job.name}: the item is gone. The work waits for another like it."
        return Change("", (replace(job, paused=True),), log=table.log(halted))
    log, finished = table.log(f"{name} finishes {job.name}.", topic="made"), JobFinished(job, made.put[0].id)
    return replace(made, log=()).then(Change("", deleted=(job,), log=log, events=(finished,)))


def _improved(table: Table, item: Item, job: Job) -> Change:
    if item.count == job.count:
        return Change("", (replace(item, design=job.design),))
    split = parted(table, item, job.count)
    return replace(split, put=(replace(split.put[0], design=job.design), *split.put[1:]))
