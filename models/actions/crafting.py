"""Taking on jobs, and setting them aside. A change that takes one on has the job as its first record."""

from functools import partial

from msgspec.structs import replace

from models.actions.crafting_work import item_for, take_up
from models.actions.events import TimePassing
from models.actions.items import give_item, remove_item
from models.actions.ledger import change_xp, pay, receive
from models.actions.settle import settle
from models.actions.stacks import check_count, holding_of
from models.actions.steps import Action, in_one_step, led_by
from models.campaign.roster import player_side
from models.campaign.table import Table
from models.content.items import Use
from models.core.change import Change
from models.core.clock import DAY, YEAR, span_text
from models.core.errors import MusterError
from models.core.money import Coins
from models.core.words import listed
from models.crafting.job import Draw, Job, Method
from models.crafting.plan import Bench, Order, Plan
from models.crafting.rules import Resource
from models.crafting.schedule import forecasts, in_turn, is_begun, rounds_left
from models.gear.item import Item

LONGEST_WAIT = 5 * YEAR


def bench_of(table: Table, crafter_id: str) -> Bench:
    """The other player characters can lend a hand."""
    party = [table.sheet(each.id) for each in player_side(table.campaign) if each.id != crafter_id]
    return Bench(
        table.sheet(crafter_id),
        party,
        table.ruleset.crafting,
        lambda name, design: _resource(table, name).held(table, crafter_id, design),
    )


def plan_job(table: Table, crafter_id: str, order: Order) -> Plan:
    holding = holding_of(table, order.upgrading) if order.upgrading else None
    check_count(order.count, *([holding.item.count] if holding else []))
    plan = bench_of(table, crafter_id).plan(order, holding.gear if holding else None)
    promised = sum(job.count for job in table.campaign.where(Job, "upgrading", order.upgrading))
    if holding and promised + order.count > holding.item.count:
        return replace(plan, faults=(*plan.faults, f"{holding.name} is being worked on already"))
    return plan


def start_job(table: Table, crafter_id: str, order: Order) -> Change:
    """Everything is paid now. Work begins at once, or when the crafter's earlier jobs are done."""
    plan, name, waived = plan_job(table, crafter_id, order), table.creature(crafter_id).name, order.waived.strip()
    if plan.faults:
        raise MusterError(f"{plan.name}: {'; '.join(plan.faults)}")
    # A resource may count for more than is held, and so is left to refuse for itself.
    costs = plan.means[: len(plan.means) - len(plan.recipe.resources)] if plan.recipe else plan.means
    if missing := [each for each in (() if waived else plan.prerequisites) + costs if each.standing == "missing"]:
        needs = (f"{each.text} ({each.note})" if each.note else each.text for each in missing)
        raise MusterError(f"for {plan.name}, {name} lacks {listed(needs)}")
    job = _job(table, crafter_id, order, plan)
    reason = f"to make {job.name}"
    steps: list[Action] = [
        lambda _: Change("", (job,), log=table.log(_taken_on(name, job, plan, waived))),
        partial(pay, creature_id=crafter_id, copper=job.gold, reason=reason),
        partial(change_xp, creature_id=crafter_id, points=-job.xp, reason=reason),
        *(partial(_pay_resource, job_id=job.id, name=resource) for resource in job.resources),
        *(partial(_draw, draw=draw) for draw in job.draws),
        partial(take_up, crafter_id=crafter_id),
    ]
    return led_by(job.id, in_one_step(table, f"{name} takes on {job.name}", steps))


def pause_job(table: Table, job_id: str) -> Change:
    job = table.campaign.get(Job, job_id)
    paused = replace(job, paused=True, due=None, left=rounds_left(job, table.campaign.now))
    return _edited(table, paused, "sets aside")


def resume_job(table: Table, job_id: str) -> Change:
    """Ruined materials are paid for first."""
    job = table.campaign.get(Job, job_id)
    if job.upgrading and not item_for(table, job):
        raise MusterError(f"{job.name} cannot go on until the crafter has the item to work on")
    paid = pay(table, job.crafter, job.owed, f"for the ruined materials of {job.name}")
    return _edited(table.after(paid), replace(job, paused=False, owed=0), "goes back to").then(paid)


def set_method(table: Table, job_id: str, method: Method) -> Change:
    """It holds from the next check on."""
    job = table.campaign.get(Job, job_id)
    return Change(f"{job.name}: method", (replace(job, method=replace(method, skill=job.method.skill)),))


def abandon_job(table: Table, job_id: str, refund: bool | None = None) -> Change:
    """By default the costs come back if work has not begun, and are wasted if it has."""
    job = table.campaign.get(Job, job_id)
    refund = not is_begun(job, table.campaign.now) if refund is None else refund
    text, reason = f"{table.creature(job.crafter).name} abandons {job.name}", f"back from {job.name}"
    back: list[Action] = [
        partial(receive, creature_id=job.crafter, coins=Coins.worth(job.gold), reason=reason),
        partial(change_xp, creature_id=job.crafter, points=job.xp, reason=reason),
        *(partial(_refund_resource, job=job, name=name) for name in job.resources),
        *(partial(_put_back, crafter_id=job.crafter, draw=draw) for draw in job.draws),
    ]
    gone = Change("", deleted=(job,), log=table.log(f"{text}." if refund else f"{text}; what it cost is wasted."))
    return in_one_step(table, text, [lambda _: gone, *back * refund, partial(take_up, crafter_id=job.crafter)])


def work_until_done(table: Table, job_id: str) -> Change:
    """The clock runs until the job is finished or comes to a halt, for five years at most."""
    job, start = table.campaign.get(Job, job_id), table.campaign.now
    jobs = table.campaign.where(Job, "crafter", job.crafter)
    if job not in in_turn(jobs, start):
        raise MusterError(f"{job.name} is {'set aside' if job.paused else 'waiting for an item that is set aside'}")
    done = next(found.done for each, found in forecasts(table.sheet(job.crafter), jobs, start) if each is job)
    if done is None or done - start > LONGEST_WAIT:
        raise MusterError(f"{job.name} would {'never be done' if done is None else 'take more than five years'}")
    whole = Change("")
    while table.campaign.now - start <= 2 * LONGEST_WAIT:
        queue = in_turn(table.campaign.where(Job, "crafter", job.crafter), table.campaign.now)
        if all(each.id != job_id for each in queue) or queue[0].due is None:
            break
        step = settle(table, Change("", events=(TimePassing(queue[0].due),)))
        whole, table = whole.then(step), table.after(step)
    return replace(whole, label=f"Work for {span_text(table.campaign.now - start)} on {job.name}")


def _job(table: Table, crafter_id: str, order: Order, plan: Plan) -> Job:
    days = plan.recipe.days if plan.recipe else 0
    return Job(
        id=table.new_id(),
        crafter=crafter_id,
        name=plan.name,
        design=plan.design,
        count=plan.count,
        upgrading=order.upgrading,
        before=table.campaign.get(Item, order.upgrading).design if order.upgrading else None,
        gold=plan.gold,
        xp=plan.xp,
        resources=plan.recipe.resources if plan.recipe else {},
        choices=order.choices,
        draws=tuple(need.draw for need in plan.prerequisites if need.draw),
        days=days,
        left=days * DAY,
        parts=plan.parts,
        method=plan.method,
    )


def _taken_on(name: str, job: Job, plan: Plan, waived: str) -> str:
    helped = [f"{each.text}: {each.note}" for each in plan.prerequisites if each.standing == "helped"]
    notes = "; ".join([*helped, *[f"prerequisites waived: {waived}"] * bool(waived)])
    return f"{name} takes on {job.name}" + (f" ({notes})." if notes else ".")


def _edited(table: Table, job: Job, verb: str) -> Change:
    text = f"{table.creature(job.crafter).name} {verb} {job.name}"
    change = Change(text, (job,), log=table.log(f"{text}."))
    return change.then(take_up(table.after(change), job.crafter))


def _draw(table: Table, draw: Draw) -> Change:
    item = table.campaign.get(Item, draw.item)
    if table.library.items[item.design.item].charges:
        return Change("", (replace(item, charges_used=item.charges_used + draw.number),))
    return replace(remove_item(table, item.id, draw.number), log=())


def _put_back(table: Table, crafter_id: str, draw: Draw) -> Change:
    if not table.library.items[draw.design.item].charges:
        return replace(give_item(table, crafter_id, draw.design, draw.number, Use.CARRIED, reason="unused"), log=())
    item = table.campaign.find(Item, draw.item)
    return Change("", (replace(item, charges_used=max(0, item.charges_used - draw.number)),) if item else ())


def _resource(table: Table, name: str) -> Resource:
    if found := next((each for each in table.ruleset.crafting.resources if each.name == name), None):
        return found
    raise MusterError(f"no rule in force keeps {name.title()}; turn that rule on again first")


def _pay_resource(table: Table, job_id: str, name: str) -> Change:
    return _resource(table, name).pay(table, table.campaign.get(Job, job_id))


def _refund_resource(table: Table, job: Job, name: str) -> Change:
    return _resource(table, name).refund(table, job)
