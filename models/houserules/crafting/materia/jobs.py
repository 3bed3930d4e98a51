"""What a magic item costs in Materia, which stocks pay for it, and what the item remembers."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from models.actions.steps import in_one_step
from models.campaign.table import Table
from models.content.items import Design, ItemKind, Property
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import GP
from models.core.names import words
from models.core.words import listed
from models.crafting.job import Job, JobFinished
from models.crafting.rules import Recipe
from models.gear.item import Item
from models.houserules.crafting.materia.feats import band, in_place_of
from models.houserules.crafting.materia.stocks import Essence, Stock, gp, move
from models.houserules.rule import Settings

MATERIA = "materia"
FACTORS = {0: "Keep it back", 1: "At its worth", 2: "Double", 3: "Triple"}
Factors = Mapping[str, int]  # by the name of a type: how many times it counts


class Share(Struct, frozen=True):
    """What one stock gives toward a job."""

    essence: Essence
    spent: int
    factor: int

    def __str__(self) -> str:
        counted = f" at {FACTORS[self.factor].lower()}" if self.factor > 1 else ""
        return f"{gp(self.spent)} of {self.essence}{counted}"


class Payment(NamedTuple):
    shares: tuple[Share, ...]
    lacking: int


def recipe_of(settings: Settings, recipe: Recipe) -> Recipe:
    due = recipe.base // 2
    if settings["components"]:
        due += recipe.components + recipe.spell_xp * int(settings["xp-rate"]) * GP
        recipe = replace(recipe, components=0, spell_xp=0)
    return replace(
        recipe,
        feats=in_place_of(recipe.feats, recipe.caster_level),
        supplies=0,
        base_xp=0,
        days=(band(recipe.caster_level) + 1) * recipe.pieces,
        resources=recipe.resources | {MATERIA: due},
    )


def suggested(table: Table, essence: Essence, design: Design) -> tuple[int, str]:
    """A factor and the tag behind it: triple for an item's element or alignment, double for its name or school."""
    gear = table.rulebook.outfitter.gear(design)
    entries: list[ItemKind | Property] = [gear.kind, *(found for found, _ in gear.properties)]
    needed = (name for e in entries if e.magic for names in e.magic.spells for name in names.split("|"))
    spells = [table.library.spells[name] for name in (design.spell, *needed) if name]
    nature = [*(tag for spell in spells for tag in spell.descriptors), *(d.label for e in entries for d in e.dice)]
    kinship = [gear.name, *(spell.school for spell in spells)]
    for factor, texts in ((3, nature), (2, kinship)):
        known = {word.removesuffix("s") for text in texts for word in words(text)} - {"of", "the", "and"}
        for tag in essence.tags:
            if known.issuperset(word.removesuffix("s") for word in words(tag)):
                return factor, tag
    return 1, ""


def payment(table: Table, crafter: str, design: Design, due: int, factors: Factors) -> Payment:
    """What counts most goes first; then untyped Materia, as the rest may suit another item.

    A type that `factors` leaves out counts as Muster suggests.
    """
    rated = [(_factor(table, stock.essence, design, factors), stock) for stock in Stock.of(table.campaign, crafter)]
    shares = []
    for factor, stock in sorted(rated, key=lambda pair: (-pair[0], bool(pair[1].essence.name))):
        if factor and due > 0:
            shares.append(Share(stock.essence, min(stock.amount, -(-due // factor)), factor))
            due -= shares[-1].spent * factor
    return Payment(tuple(shares), max(0, due))


def _factor(table: Table, essence: Essence, design: Design, factors: Factors) -> int:
    if not essence.name:
        return 1
    factor = factors[essence.name] if essence.name in factors else suggested(table, essence, design)[0]
    if factor not in FACTORS:
        raise MusterError(f"Materia counts once, double or triple, and not {factor} times")
    return factor


def held(table: Table, crafter: str, design: Design) -> int:
    """With each type counting as Muster suggests."""
    return sum(stock.amount * _factor(table, stock.essence, design, {}) for stock in Stock.of(table.campaign, crafter))


def pay(table: Table, job: Job) -> Change:
    """The job's choice, if it has one, is `{"factors": ..., "quirk": ...}`. It gains the `shares` that were paid."""
    chosen, due = job.choices.get(MATERIA) or {}, job.resources[MATERIA]
    shares, lacking = payment(table, job.crafter, job.design, due, chosen.get("factors", {}))
    if lacking:
        name = table.creature(job.crafter).name
        raise MusterError(f"{job.name} takes {gp(due)} of Materia, and {name} is {gp(lacking)} short")
    paid = in_one_step(table, "", _moves(job, shares, -1, f"for {job.name}"))
    chosen = chosen | {"shares": msgspec.json.decode(msgspec.json.encode(shares))}
    return paid.then(Change("", (replace(job, choices=job.choices | {MATERIA: chosen}),)))


def refund(table: Table, job: Job) -> Change:
    return in_one_step(table, "", _moves(job, _shares(job), 1, f"back from {job.name}"))


def remember(table: Table, finished: JobFinished) -> Change:
    """An upgrade adds to what the item was made from."""
    item, job = table.campaign.find(Item, finished.item), finished.job
    if not item:
        return Change("")
    names = [*item.mark("made_from").split(" & "), *(share.essence.name for share in _shares(job))]
    quirk = (job.choices.get(MATERIA) or {}).get("quirk") or item.mark("quirk")
    marked = item.marked(made_from=" & ".join(dict.fromkeys(filter(None, names))), quirk=quirk)
    if marked == item:
        return Change("")
    if item.count <= job.count:
        return Change("", (marked,))
    rest = replace(item, count=item.count - job.count)  # it was added to a stack of its like
    return Change("", (rest, replace(marked, id=table.new_id(), count=job.count)))


def payment_text(found: Payment) -> str:
    spent = f"Spends {listed(map(str, found.shares))}." if found.shares else ""
    return f"{spent} {gp(found.lacking)} is lacking.".strip() if found.lacking else spent


def _shares(job: Job) -> list[Share]:
    return msgspec.convert((job.choices.get(MATERIA) or {}).get("shares", ()), list[Share])


def _moves(job: Job, shares: Iterable[Share], sign: int, reason: str) -> Iterator[partial[Change]]:
    for share in shares:
        why = f"{reason}, at {FACTORS[share.factor].lower()}" if share.factor > 1 and sign < 0 else reason
        yield partial(move, owner=job.crafter, essence=share.essence, amount=sign * share.spent, reason=why)
