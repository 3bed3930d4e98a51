"""Which of a creature's attacks serve for a maneuver, and the swings that they come to."""

from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.campaign.table import Table
from models.core.errors import MusterError
from models.creature.attack_table import attack_of, row_of
from models.creature.attacks import Attack
from models.creature.creature import AttackRow, Grip
from models.creature.sheet import Sheet
from models.creature.situation import Situation
from models.creature.sources import UNARMED
from models.encounter.swing import Swing

FIST = AttackRow(UNARMED)


def at_hand(sheet: Sheet, kind: str = "melee") -> dict[str, Attack]:
    """By arm, the usual one first: what it can strike with and need not draw."""
    found: dict[str, Attack] = {}
    for attack in sheet.attacks:
        holding = attack.wielding.arm.holding
        if attack.kind == kind and (not holding or holding.in_use):
            found.setdefault(attack.wielding.arm.key, attack)
    return found


def single_row(attack: Attack, *tags: str) -> AttackRow:
    """For one attack by itself, which takes no penalty for a second weapon."""
    row, arm = row_of(attack), attack.wielding.arm
    grip = arm.usual_grip(row.kind) if attack.wielding.paired else row.grip
    return replace(row, grip=grip, situation=Situation(tags))


def with_arm(sheet: Sheet, arm: str, *tags: str) -> Attack:
    """Its single attack with a weapon at hand. With no `arm`, that is its usual one."""
    melee = at_hand(sheet)
    known = (at_hand(sheet, "ranged") | melee).get(arm) if arm else next(iter(melee.values()), None)
    if not known and arm not in ("", UNARMED):
        raise MusterError(f"{sheet.creature.name} does not have that weapon in hand")
    found = attack_of(sheet, single_row(known, *tags) if known else replace(FIST, situation=Situation(tags)))
    assert found
    return found


def is_unarmed(attack: Attack) -> bool:
    return "unarmed" in attack.wielding.weapon.traits


def is_rake(attack: Attack) -> bool:
    natural = attack.wielding.arm.natural
    return natural is not None and natural.rake


def takes_both_hands(attack: Attack) -> bool:
    return attack.wielding.paired or attack.wielding.grip is Grip.TWO_HANDS


def swing_with(table: Table, attacker: str, target: str, row: AttackRow) -> Swing:
    return swings(table, Strike(attacker=attacker, target=target, row=row))[0]


def touch_with(table: Table, attacker: str, target: str, row: AttackRow = FIST) -> Swing:
    swing = swing_with(table, attacker, target, replace(row, situation=row.situation + Situation(("for:touching",))))
    return replace(swing, check=replace(swing.check, label="Touch attack"))
