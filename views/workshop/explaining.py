"""The numbers of a plan and of a job, each with where it comes from."""

from collections.abc import Iterator

from models.campaign.table import Table
from models.core.clock import DAY, WEEK, moment_text, span_text
from models.core.money import money_text
from models.core.words import capitalized, counted, percent
from models.crafting.checks import RAISE, parts_left
from models.crafting.job import Job
from models.crafting.mundane import craft_modifier
from models.crafting.plan import Plan
from models.crafting.rules import Recipe
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType
from views.explanation import Explanation, Section


def time_text(plan: Plan) -> str:
    if plan.recipe:
        return counted(plan.recipe.days, "day")
    if (rounds := plan.rounds()) is None:
        return "never"
    return f"{float(rounds / WEEK):,.1f} weeks" if rounds > WEEK else span_text(round(rounds))


def figures(plan: Plan) -> list[Explanation]:
    """Its costs, its time and its odds."""
    return list(_of_magic(plan.recipe) if plan.recipe else _of_craft(plan) if plan.parts else ())


def explain_plan(plan: Plan) -> Explanation:
    found = figures(plan)
    sections = tuple(
        Section(s.breakdown, f"{each.title} {each.total}", s.show) for each in found for s in each.sections
    )
    needs = (f"{each.text}: {each.note}" if each.note else each.text for each in plan.prerequisites)
    return Explanation(plan.name, "", sections, "\n".join([*filter(None, [plan.gear.kind.summary]), *needs]))


def explain_job(job_id: str, table: Table) -> Explanation:
    job = table.campaign.get(Job, job_id)
    paid = [("Gold", job.gold), *((name.title(), worth) for name, worth in job.resources.items())]
    sections = [Section(_sum(*paid), "Paid", money_text)]
    if job.xp:
        sections.append(Section(_sum(("XP", job.xp)), show=_number))
    text = [f"{counted(job.days, 'day')} of work in all."] * bool(job.days)
    if job.parts:
        raised = RAISE * job.method.raised
        left = ((f"{capitalized(p.name)}, DC {p.dc + raised}", n) for p, n in parts_left(job.parts, job.progress))
        modifier = craft_modifier(table.sheet(job.crafter), table.rulebook.outfitter.gear(job.design), job.method)
        sections += [
            Section(_sum(*left), "Progress still needed", money_text),
            Section(modifier, f"{table.library.skills[job.method.skill].name} {modifier.total:+}"),
        ]
        if job.due is not None:
            text.append(f"The check in hand is settled on {moment_text(job.due, table.campaign.calendar)}.")
    return Explanation(job.name, "", tuple(sections), " ".join(text))


def _of_magic(recipe: Recipe) -> Iterator[Explanation]:
    base = f"The base price of the magic is {money_text(recipe.base)}."
    gold = _sum(
        ("Magic supplies", recipe.supplies),
        ("Costly components", recipe.components),
        ("The masterwork item, bought", recipe.item_price),
    )
    yield Explanation("Gold", money_text(recipe.gold), (Section(gold, show=money_text),), base)
    xp = _sum(("A 25th of the base price", recipe.base_xp), ("The spells’ own cost", recipe.spell_xp))
    yield Explanation("XP", _number(recipe.xp), (Section(xp, show=_number),) * bool(recipe.xp), base)
    for name, worth in recipe.resources.items():
        yield Explanation(name.title(), money_text(worth), (), base)
    yield Explanation("Time", counted(recipe.days, "day"), (), f"{base} The caster level is {recipe.caster_level}.")


def _of_craft(plan: Plan) -> Iterator[Explanation]:
    odds, method = list(zip(plan.parts, plan.odds(), strict=True)), plan.method
    materials = Section(_sum(*((capitalized(part.name), part.materials) for part in plan.parts)), show=money_text)
    yield Explanation("Raw materials", money_text(plan.gold), (materials,), "A third of the price.")
    yield Explanation("Craft check", f"{plan.modifier.total:+}", (Section(plan.modifier),))
    for part, found in odds:
        text = f"Each check against DC {part.dc + RAISE * method.raised} succeeds with a chance of {found.success}, "
        text += f"and ruins half the materials with a chance of {found.ruin}."
        yield Explanation(f"Success: {part.name.removeprefix('the ')}", percent(found.success), (), text)
    spans = _sum(*((capitalized(part.name), round(found.rounds or 0)) for part, found in odds))
    unit = "day gives result × DC in copper" if method.daily else "week gives result × DC in silver"
    price = money_text(sum(part.price for part in plan.parts))
    text = f"A successful {unit}, until there is {price}. Double or triple what is needed ends the work early."
    yield Explanation("Expected time", time_text(plan), (Section(spans, show=_span),), text)
    ruined = _sum(*((capitalized(part.name), round(found.ruined)) for part, found in odds))
    if ruined.total:
        text = "Each failure by 5 or more costs half the raw materials again."
        yield Explanation("Expected waste", money_text(ruined.total), (Section(ruined, show=money_text),), text)


def _sum(*parts: tuple[str, int]) -> Breakdown:
    return itemized(Line(source, BonusType.BASE, value) for source, value in parts)


def _number(value: int) -> str:
    return f"{value:,}"


def _span(rounds: int) -> str:
    return f"{rounds / DAY:,.1f} days" if rounds > DAY else span_text(rounds)
