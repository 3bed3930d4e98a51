"""Starting jobs, and seeing them through or giving them up."""

from models.actions import crafting, ledger
from models.content.items import Design
from models.core.money import Coins
from models.crafting.ideas import improvements
from models.crafting.job import Job, Method
from models.crafting.plan import Order


def _any_method(user):
    return Method(take_ten=user.maybe(), raised=user.maybe(0.2), daily=user.maybe(0.3))


def _start(user, who, order):
    user.do(ledger.receive, who, Coins(pp=user.number(1, 600)))
    purse, jobs = user.purse(who), len(user.campaign.all(Job))
    user.do(crafting.start_job, who, order)
    assert len(user.campaign.all(Job)) == jobs + 1
    assert user.purse(who) <= purse


def start_a_mundane_job(user):
    design = Design(
        item=user.one(["dagger", "longsword", "leather-armor", "shortbow", "acid"]), masterwork=user.maybe(0.2)
    )
    _start(user, user.who(), Order(design, user.number(1, 2), method=_any_method(user)))


def start_a_magic_job(user):
    spell = user.one(["bless", "magic-missile", "invisibility", "cure-light-wounds"])
    design = Design(item=user.one(["scroll", "potion", "wand"]), spell=spell)
    _start(user, user.hero().id, Order(design, waived=user.one(["", "a friend helps"])))


def start_an_upgrade(user):
    holding = user.holding(lambda holding: holding.item.design.masterwork)
    design = user.one(improvements(holding.item.design, holding.gear, user.table.rulebook.outfitter))
    user.do(ledger.change_xp, holding.item.holder, 400)
    _start(user, holding.item.holder, Order(design, upgrading=holding.item.id, waived="a friend helps"))


def pause_or_resume(user):
    job = user.record(Job)
    user.do(crafting.resume_job if job.paused else crafting.pause_job, job.id)


def change_the_method(user):
    if not any(job.parts for job in user.campaign.all(Job)):
        start_a_mundane_job(user)
    user.do(crafting.set_method, user.record(Job, lambda job: job.parts).id, _any_method(user))


def work_until_done(user):
    user.do(crafting.work_until_done, user.record(Job).id)


def abandon(user):
    job = user.record(Job)
    purse = user.purse(job.crafter)
    user.do(crafting.abandon_job, job.id, user.one([None, True, False]))
    assert not user.campaign.find(Job, job.id)
    assert user.purse(job.crafter) >= purse
