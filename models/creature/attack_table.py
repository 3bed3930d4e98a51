"""The attack table: the standard attacks, the user's own rows, and the rows that this creature makes different."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.content.magic import Status
from models.core.words import capitalized, uncapitalized
from models.creature.attacks import Attack, attack
from models.creature.creature import AttackRow, Grip
from models.creature.routine import shoots, wield
from models.creature.sheet import Sheet
from models.creature.situation import Assumed, Situation
from models.creature.sources import Source
from models.stats.condition import Clause, condition_holds, parse_condition

PROPOSED_AMOUNT = 5  # of Power Attack and its like, if the creature can go that far


class TableRow(Struct, frozen=True):
    row: AttackRow
    attack: Attack
    origin: Literal["standard", "own", "proposed"]
    circumstances: str  # its grip and situation in words; none for a weapon's plain use

    @property
    def title(self) -> str:
        """A name that stands alone, for print and the log."""
        return self.row.name or self.attack.name + (
            f" ({self.circumstances.lower().replace('(cl ', '(CL ')})" if self.circumstances else ""
        )


def row_of(found: Attack) -> AttackRow:
    return AttackRow(found.wielding.arm.key, found.kind, found.wielding.grip, beside=found.wielding.beside)


def attack_of(sheet: Sheet, row: AttackRow) -> Attack | None:
    """None if the creature no longer has the row's weapon."""
    sheet = sheet.under(row.situation)
    wielding = wield(sheet, row)
    return attack(sheet, wielding) if wielding else None


def table_row(sheet: Sheet, row: AttackRow, found: Attack, origin: Literal["standard", "own", "proposed"]) -> TableRow:
    wielding = found.wielding
    unusual_grip = wielding.grip is not wielding.arm.usual_grip(found.kind)
    phrases = (
        "thrown" if wielding.thrown and wielding.weapon.delivery == "melee" else "",
        str(wielding.grip) if unusual_grip else "",
        "secondary" if wielding.secondary else "",
        f"with {uncapitalized(wielding.ammunition.name)}" if wielding.ammunition else "",
        row.situation.describe(sheet.library),
    )
    return TableRow(row, found, origin, capitalized(", ".join(filter(None, phrases))))


def attack_table(sheet: Sheet, proposals: bool = True) -> list[TableRow]:
    """Each standard attack, followed by its weapon's own and proposed rows."""
    own = [table_row(sheet, row, found, "own") for row in sheet.creature.rows if (found := attack_of(sheet, row))]
    table: list[TableRow] = []
    for index, found in enumerate(sheet.attacks):
        plain = row_of(found)
        stored = next((mine for mine in own if _unnamed(mine.row) == plain), None)
        table.append(table_row(sheet, stored.row if stored else plain, found, "standard"))
        mine = [row for row in own if (row.row.arm, row.row.kind) == (plain.arm, plain.kind) and row is not stored]
        later = {row_of(other) for other in sheet.attacks[index + 1 :]}
        mine = [row for row in mine if row.row.grip is plain.grip or replace(plain, grip=row.row.grip) not in later]
        table += mine
        own = [row for row in own if row is not stored and row not in mine]
        if proposals and _is_favored(sheet, found):
            taken = {_unnamed(row.row) for row in table}
            table += [row for row in _proposals(sheet, found) if row.row not in taken]
    return table + own


def pinned_rows(sheet: Sheet) -> list[TableRow]:
    """What a printed sheet shows: every standard attack, and the rows that the user pinned."""
    return [row for row in attack_table(sheet, proposals=False) if row.origin == "standard" or row.row.pinned]


def open_situations(sheet: Sheet) -> list[Status]:
    """The situations and features that this creature can use."""
    pools = {pool.name.lower() for pool in sheet.pools} | {
        pool.key.removeprefix("pool.").replace("_", "-") for pool in sheet.pools
    }
    return [
        status
        for status in sheet.library.effects
        if status.category != "condition"
        and (status.category == "situation" or status.needs or status.pool.lower() in pools)
        and meets_needs(sheet, status)
    ]


def meets_needs(sheet: Sheet, status: Status) -> bool:
    return not status.needs or condition_holds(status.needs, sheet.has)


def most_amount(sheet: Sheet, status: Status) -> int:
    return sheet.modifiers.amount(Source(status.name, status, "effect"))


def situational_tags(sheet: Sheet) -> list[str]:
    """The foes and circumstances that any of this creature's modifiers or dice ask about."""
    conditions = (
        when.replace("{choice}", source.choice or "?")
        for source in sheet.sources
        for when in [given.when for given in source.gives.modifiers] + [given.when for given in source.gives.dice]
    )
    atoms = (atom for when in conditions for clause in parse_condition(when) for atom in clause.atoms)
    return sorted({atom.tag for atom in atoms if atom.kind in ("vs", "when", "for")})


def _unnamed(row: AttackRow) -> AttackRow:
    return replace(row, name="", pinned=False)


def _is_favored(sheet: Sheet, found: Attack) -> bool:
    """The attacks worth varying: the first of each kind, and any weapon whose own magic depends on the foe."""
    if found is next(other for other in sheet.attacks if other.kind == found.kind):
        return True
    holding = found.wielding.arm.holding
    if not holding:
        return found is sheet.attacks[-1] and bool(sheet.stat("unarmed_level").total)
    first_use = found is next(other for other in sheet.attacks if other.wielding.arm.holding is holding)
    return first_use and bool(found.openings) and bool(holding.gear.properties or holding.gear.kind.built_on)


def _proposals(sheet: Sheet, found: Attack) -> Iterator[TableRow]:
    plain, wielding = row_of(found), found.wielding
    rows = [replace(plain, situation=situation) for situation in _situations(sheet, found)]
    if not wielding.paired and not sheet.inventory.shields:
        grips = wielding.arm.grips(found.kind)
        ends = (Grip.MAIN_HAND, Grip.OFF_HAND) if wielding.weapon.other_end else ()
        rows[:0] = [replace(plain, grip=grip) for grip in grips if grip is Grip.TWO_HANDS or grip in ends]
    rows += [replace(plain, ammunition=h.item.id) for h in sheet.inventory if shoots(wielding, h)]
    for row in dict.fromkeys(rows):
        varied = attack_of(sheet, row)
        if varied and _figures(varied) != _figures(found):
            yield table_row(sheet, row, varied, "proposed")


def _figures(found: Attack) -> tuple[object, ...]:
    return found.bonuses, found.damage, found.extra, found.threat, found.multiplier


def _situations(sheet: Sheet, found: Attack) -> Iterator[Situation]:
    usable = open_situations(sheet)
    for status in usable:
        if status.needs or status.pool:
            amount = min(PROPOSED_AMOUNT, most_amount(sheet, status)) if status.category == "situation" else 0
            yield Situation(assumed=(Assumed(status.id, amount if status.amount else 0),))
    named = {f"when:{status.name.lower()}": status for status in usable}
    for clauses in found.openings:
        yield sum((_bringing_about(clause, named) for clause in clauses), Situation())
    for effect in sheet.effects:
        if not effect.active and not isinstance(sheet.library.lasting(effect.entry), Status):
            yield Situation(assumed=(Assumed(effect.entry, effect.level),))


def _bringing_about(clause: Clause, named: dict[str, Status]) -> Situation:
    tag = next((atom.tag for atom in clause.atoms if atom.wanted), None)
    if tag in named:
        return Situation(assumed=(Assumed(named[tag].id),))
    return Situation(tags=(tag,) if tag else ())
