"""The bonuses and MVP awards that the GM adds to equal shares."""

from collections.abc import Iterator
from functools import partial

from models.actions.ledger import change_xp
from models.advancement.experience import level_span
from models.campaign.desk import Heading, Line, Listing, Number, OneOf, Option, RuleAction, Text, Values
from models.campaign.experience import xp_ledger
from models.campaign.roster import party
from models.campaign.table import Table
from models.core import limits
from models.core.change import Change
from models.houserules.rule import Settings

_BONUS, _MVP = "bonus", "MVP"  # how the ledger's reason begins


def _members(table: Table, _: Values) -> Iterator[Option]:
    return (Option(each.id, each.name) for each in party(table.campaign))


def _usual_mvp(settings: Settings, table: Table, who: str) -> Values:
    return {"points": min(limits.NUMBER, max(1, level_span(table.sheet(who)) * int(settings["mvp"]) // 100))}


def _give(merit: str, table: Table, who: str, points: int, reason: str) -> Change:
    return change_xp(table, who, points, f"{merit}: {reason}" if reason else merit)


def _lines(table: Table) -> Iterator[Line]:
    for each in party(table.campaign):
        ledger = xp_ledger(table.campaign, each.id)
        bonuses, awards = ([e.amount for e in ledger if e.reason.partition(":")[0] == m] for m in (_BONUS, _MVP))
        cells = each.name, f"{sum(bonuses):,}", str(len(awards)), f"{sum(awards):,}"
        yield Line(each.id, cells, {"who": each.id}, dim=not (bonuses or awards))


def listing(settings: Settings) -> Listing:
    lacking = "the party has no characters yet"
    rest = Number("points", "XP", 100, 1, limits.NUMBER), Text("reason", "For")
    bonus = RuleAction(
        "Give bonus XP",
        "XP for one character, on top of the equal shares.",
        (OneOf("who", "Character", _members, lacking), *rest),
        partial(_give, _BONUS),
        button="Bonus",
    )
    mvp = RuleAction(
        "Give the MVP award",
        "XP for the night's most valuable player.",
        (OneOf("who", "Character", _members, lacking, partial(_usual_mvp, settings)), *rest),
        partial(_give, _MVP),
        button="MVP",
    )
    headings = Heading("Character"), *(Heading(title, 12, ">") for title in ("Bonus XP", "Times MVP", "MVP XP"))
    return Listing("Bonuses and MVP awards", headings, _lines, "Add characters to the party.", (bonus, mvp), "Bonuses")
