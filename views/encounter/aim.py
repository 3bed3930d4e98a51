"""The attack that is being lined up: who makes it, with what, and in which situations. Nothing here is stored."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.aiming import first_amount, own_situations, shelters, usual_row
from models.actions.fight.attack.strike import Strike
from models.actions.fight.parts import adjusted
from models.campaign.table import Table
from models.content.magic import Status
from models.core.errors import MusterError
from models.creature.attack_table import most_amount
from models.creature.creature import AttackRow
from models.creature.routine import wield
from models.creature.sheet import Sheet
from models.creature.situation import Assumed, Situation
from models.encounter.hazard import Profile
from models.encounter.records import Figure
from views.encounter.situation_chips import assumed_in, without

# The situations that always have a switch, with their keys. A creature's own take the spare keys, in order.
_USUAL = {"melee": {"flanking": "L", "charging": "H"}, "ranged": {"within-30-ft": "L", "shooting-into-melee": "H"}}
_SHELTERS = {"cover": "V", "concealment": "B"}
_SPARE_KEYS = "PKY"


class Aim:
    """It lasts for one turn."""

    def __init__(self) -> None:
        self.other = ""  # the figure that attacks out of turn, if one does
        self.opportunity = False
        self._rows: dict[str, AttackRow] = {}  # by attacking figure
        self._covers: dict[str, Situation] = {}  # by target

    def row(self, table: Table, attacker: Figure) -> AttackRow | None:
        if not attacker.creature:
            return None
        sheet, chosen = table.sheet(attacker.creature), self._rows.get(attacker.id)
        return chosen if chosen and wield(sheet, chosen) else usual_row(sheet, attacker)

    def cover(self, target: Figure | None) -> Situation:
        return self._covers.get(target.id, Situation()) if target else Situation()

    def strike(self, table: Table, attacker: Figure | None, target: Figure | None) -> Strike:
        if attacker and not attacker.creature and (plan := adjusted(table, Profile(attacker)).plan):
            raise MusterError(plan)
        if not attacker or not attacker.creature:
            raise MusterError(f"{attacker.name} makes no attacks" if attacker else "it is nobody's turn")
        if not target or not target.creature or target.id == attacker.id:
            raise MusterError("select the target's row")
        if target.gone:
            raise MusterError(f"{table.creature(target.creature).name} has left the fight")
        return Strike(
            attacker=attacker.creature,
            target=target.creature,
            row=self.row(table, attacker),
            cover=self.cover(target),
            opportunity=self.opportunity,
        )

    def take_up(self, table: Table, attacker: Figure, row: AttackRow) -> None:
        """A plain weapon keeps the situation, if it is for the same kind of attack. A user's row brings its own."""
        before, own = self.row(table, attacker), table.creature(attacker.creature or "").rows
        keeps = before and not row.situation and before.kind == row.kind and before not in own
        self._rows[attacker.id] = replace(row, situation=before.situation) if before and keeps else row

    def toggle(self, table: Table, attacker: Figure, target: Figure | None, status: Status) -> None:
        if shelters(status):
            if target:
                self._covers[target.id] = _flipped(self.cover(target), Assumed(status.id))
        elif row := self.row(table, attacker):
            armor_class = table.sheet(target.creature).stat("ac").total if target and target.creature else 10
            amount = first_amount(table.sheet(attacker.creature or ""), status, row, armor_class)
            self._rows[attacker.id] = replace(row, situation=_flipped(row.situation, Assumed(status.id, amount)))

    def change_amount(self, table: Table, attacker: Figure, by: int) -> None:
        """Of the last situation switched on that has an amount. At nothing, it goes off."""
        row = self.row(table, attacker)
        for assumed in reversed(row.situation.assumed if row else ()):
            status = table.library.lasting(assumed.entry)
            if row and isinstance(status, Status) and status.amount:
                most = most_amount(table.sheet(attacker.creature or ""), status)
                level = min(assumed.level + by, max(1, most))
                situation = without(row.situation, status.id) + Situation(assumed=(replace(assumed, level=level),))
                self._rows[attacker.id] = replace(row, situation=situation if level else without(situation, status.id))
                return
        raise MusterError("switch on something that has an amount first, such as Power Attack")


def attacker_switches(sheet: Sheet, row: AttackRow) -> list[tuple[Status, str]]:
    own = sorted(own_situations(sheet, row.kind), key=lambda status: not status.name.startswith(_SPARE_KEYS[0]))
    keys = _USUAL[row.kind] | {status.id: key for status, key in zip(own, _SPARE_KEYS, strict=False)}
    return list(_switches(sheet, keys, row.situation))


def target_switches(sheet: Sheet, cover: Situation) -> list[tuple[Status, str]]:
    return list(_switches(sheet, _SHELTERS, cover))


def _switches(sheet: Sheet, keys: dict[str, str], situation: Situation) -> Iterator[tuple[Status, str]]:
    """Those with keys, and any other that is on."""
    for entry_id in dict.fromkeys((*keys, *(assumed.entry for assumed in situation.assumed))):
        if isinstance(status := sheet.library.lasting(entry_id), Status):
            yield status, keys.get(entry_id, "")


def _flipped(situation: Situation, assumed: Assumed) -> Situation:
    if assumed_in(situation, assumed.entry):
        return without(situation, assumed.entry)
    return situation + Situation(assumed=(assumed,))
