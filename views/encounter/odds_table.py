"""The odds of the attack in hand: one attack, and each roll of the full attack."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Literal

from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.campaign.combat import Briefing
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import capitalized
from models.creature.attacks import Attack
from models.encounter.checks import FACES
from models.encounter.harm import guard
from models.encounter.swing import Swing
from views.document import Document
from views.encounter import briefing
from views.explanation import Explanation, Section
from views.sheet.attack_explanation import percent, tenths
from views.widgets.forms import sentence
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

Number = Literal["bonus", "ac", "chance", "damage"]
_COLUMNS = (
    Column("Attack"),
    Column("Roll", 3, ">"),
    Column("AC", 2, ">"),
    Column("Hits", 3, ">"),
    Column("Crit", 3, ">"),
    Column("Damage", 12, ">"),
    Column("Deals", 4, ">"),
)


class OddsTable(RowsView):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "Odds of the attack", _COLUMNS)
        self.setAlternatingRowColors(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 3)

    def show_nothing(self, why: str) -> None:
        self.empty = why
        self.set_columns(_COLUMNS)
        self.set_rows([])
        self.viewport().update()

    def show_briefing(self, table: Table, told: Briefing) -> None:
        self.empty = "Nobody has anything to roll."
        self.set_columns(briefing.COLUMNS)
        self.set_rows(briefing.rows_of(table, told))

    def show_strike(self, table: Table, single: Strike, made: int) -> Swing | None:
        """`made` attacks of the full attack are behind it. Gives the single attack, if there can be one."""
        full = replace(single, full=True, skip=made)
        try:
            first, rest = swings(table, single), () if single.opportunity else swings(table, full)
        except MusterError as error:
            self.show_nothing(sentence(str(error)))
            return None
        times = f" ×{len(first)}" * (len(first) > 1)  # a unit's members each make it
        rows = [_row(single, 0, one, one.attack.name + times, len(first) * one.expected_damage) for one in first[:1]]
        if len(rest) > max(1, len(first)) or (rest and made):
            deals = [swing.expected_damage for swing in rest]
            title = "Rest of the full attack" if made else "Full attack"
            total = Cell(tenths(sum(deals, Fraction())), bold=True)
            explain = partial(_explain_all, full, title)
            rows.append(Row("full", [Cell(title, bold=True), *[""] * 5, total], explain=explain))
            rows += [_row(full, n, swing, f"  {swing.attack.name}", deals[n]) for n, swing in enumerate(rest)]
        self.empty = "It can make no such attack."
        self.set_columns(_COLUMNS)
        self.set_rows(rows)
        return first[0] if first else None


def _whole_percent(chance: Fraction) -> str:
    """Only what is certain reads as 100%."""
    whole = round(chance * 100)
    return "–" if not chance else "<1%" if not whole else f"{min(whole, 100 if chance == 1 else 99)}%"


def _dice_alone(attack: Attack) -> str:
    """ "1d12+8+1d6": the column has no room to say what the extra dice are."""
    return "+".join(map(str, filter(None, (attack.damage, *(extra.dice for extra in attack.extra))))) or "—"


def _row(strike: Strike, place: int, swing: Swing, title: str, deals: Fraction) -> Row:
    explain, check = partial(explain_swing, strike, place), swing.check
    cells = [
        Cell(title, swing.attack.name, bold=not strike.full),
        Cell(f"{check.bonus.total:+}"),
        Cell(str(check.dc.total if check.dc else ""), explain=partial(explain, "ac")),
        Cell(_whole_percent(swing.hit_chance), explain=partial(explain, "chance")),
        Cell(_whole_percent(swing.critical_chance), explain=partial(explain, "chance")),
        Cell(_dice_alone(swing.attack), swing.attack.damage_text, explain=partial(explain, "damage")),
        Cell(tenths(deals), bold=not strike.full, explain=partial(explain, "damage")),
    ]
    return Row((strike.full, place), cells, explain=partial(explain, "bonus"))


def hindrances(swing: Swing) -> Iterator[str]:
    """What stands between a good roll and the damage on the dice."""
    yield from (f"{chance}% miss chance for {cause}" for cause, chance in swing.misses)
    yield from swing.notes
    yield from (f"advantage: {why}" for why in swing.check.advantage)
    yield from (f"disadvantage: {why}" for why in swing.check.disadvantage)
    for damage_type in dict.fromkeys(dice.type for dice in swing.dice(critical=False)):
        defense = guard(swing.defender, swing.harm, damage_type)
        for stop in defense.stops(4 * defense.soaks + 4):
            yield f"{stop.name} {stop.amount}" if stop.key == defense.key else stop.name
        if defense.regenerates and not swing.harm.nonlethal:
            yield "regeneration"
    if swing.fortification:
        yield "no vital spots" if swing.fortification == 100 else f"{swing.fortification}% fortification"


def explain_swing(strike: Strike, place: int, number: Number, table: Table) -> Explanation | None:
    swing = next(iter(swings(table, strike)[place:]), None)
    if swing is None or swing.check.dc is None:
        return None
    check, attack, target = swing.check, swing.attack, table.creature(strike.target).name
    bonus, armor = Section(check.bonus, f"To hit {check.bonus.total:+}"), Section(swing.check.dc)
    notes = [f"{capitalized(words)}." for words in dict.fromkeys(hindrances(swing))]
    if number == "ac":
        text = f"{target}, against this {'touch' if attack.touch else attack.kind} attack."
        return Explanation("Armor class", str(armor.breakdown.total), (armor,), text, strike.target, "ac")
    if number == "damage":
        text = "\n".join((f"On average, misses and criticals included, against {target}.", *notes))
        section = Section(attack.damage_bonus, f"A hit: {attack.damage_text}")
        return Explanation("Damage dealt", tenths(swing.expected_damage), (section,), text, strike.attacker, "damage")
    sections = bonus, replace(armor, heading=f"{target}: AC {armor.breakdown.total}")
    if number == "bonus":
        return Explanation(attack.name, f"{check.bonus.total:+}", sections, "", strike.attacker, "attack")
    least = next(face for face in FACES if check.succeeds(face))
    critical = f"A threat on {max(least, swing.threat)} or more, confirmed: {percent(swing.critical_chance)}."
    lines = f"It hits on {least} or more: {percent(check.chance())}.", *notes, critical * (swing.threat <= 20)
    return Explanation("Chance to hit", percent(swing.hit_chance), sections, "\n".join(filter(None, lines)))


def _explain_all(strike: Strike, title: str, table: Table) -> Explanation:
    found = swings(table, strike)
    lines = (
        f"{s.attack.name} {s.check.bonus.total:+}: {percent(s.hit_chance)} to hit, {tenths(s.expected_damage)}."
        for s in found
    )
    total = sum((swing.expected_damage for swing in found), Fraction())
    return Explanation(title, tenths(total), text="\n".join(("The damage that each deals on average.", *lines)))
