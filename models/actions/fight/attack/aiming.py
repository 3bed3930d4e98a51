"""What an attack starts from before the GM has said anything: the target, the weapon, and the situations on offer."""

from msgspec.structs import replace

from models.campaign.fight import Fight
from models.campaign.table import Table
from models.content.magic import Status
from models.creature.attack_odds import best_trade
from models.creature.attack_table import PROPOSED_AMOUNT, most_amount, open_situations, row_of
from models.creature.creature import AttackKind, AttackRow
from models.creature.routine import wield
from models.creature.sheet import Sheet
from models.creature.situation import Situation
from models.encounter.openings import SNEAK_ATTACK
from models.encounter.records import Figure
from models.encounter.vitality import is_out


def is_standing(table: Table, figure: Figure) -> bool:
    return bool(figure.creature and not figure.gone and not is_out(table.sheet(figure.creature)))


def likeliest_target(table: Table, fight: Fight, attacker: Figure) -> Figure | None:
    """Its last target, or else the first enemy in the order who is still standing. The hidden come last."""
    if (last := table.campaign.find(Figure, attacker.target)) and is_standing(table, last):
        return last
    enemies = [figure for figure in fight.order if not fight.are_allies(attacker, figure)]
    enemies.sort(key=lambda figure: figure.hidden)
    return next((figure for figure in enemies if is_standing(table, figure)), None)


def usual_row(sheet: Sheet, figure: Figure) -> AttackRow | None:
    """What it last attacked with. Feats such as Power Attack stay in use; a charge, a smite or a flank does not."""
    row = figure.row
    if row is None or wield(sheet, row) is None:
        return row_of(sheet.attacks[0]) if sheet.attacks else None
    if row in sheet.creature.rows:
        return row
    habits = {status.id for status in own_situations(sheet, row.kind) if not status.pool}
    return replace(row, situation=Situation(assumed=tuple(a for a in row.situation.assumed if a.entry in habits)))


def attacks_made(fight: Fight, figure: Figure) -> int:
    """Of a full attack that was left unfinished in this round; 0 if there is none to finish."""
    return figure.cut_short[1] if figure.cut_short and figure.cut_short[0] == fight.encounter.round else 0


def attack_situations(sheet: Sheet) -> list[Status]:
    """All that the attacker can be in."""
    return [status for status in open_situations(sheet) if status.category == "situation" and not shelters(status)]


def own_situations(sheet: Sheet, kind: AttackKind) -> list[Status]:
    """Those that its feats and features open to it, for this kind of attack."""
    other = "attack.ranged" if kind == "melee" else "attack.melee"
    own = (status for status in attack_situations(sheet) if status.needs and status.id != SNEAK_ATTACK)
    return [status for status in own if all(modifier.target != other for modifier in status.modifiers)]


def shelters(status: Status) -> bool:
    """Whether it is a situation of the target's, such as cover: it bears on being hit, and not on hitting."""
    families = {target.strip().partition(".")[0] for each in status.modifiers for target in each.target.split(",")}
    return status.category == "situation" and bool(families & {"ac", "miss_chance"}) and "attack" not in families


def first_amount(sheet: Sheet, status: Status, row: AttackRow, armor_class: int) -> int:
    """For Power Attack and its like, the amount that deals the most against this AC."""
    if not status.amount:
        return 0
    if (trade := best_trade(sheet, row, armor_class)) and trade.name == status.name:
        return max(1, trade.amount)
    return max(1, min(PROPOSED_AMOUNT, most_amount(sheet, status))) if status.needs else 1
