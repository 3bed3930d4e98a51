"""Rolls that change nothing but the log."""

from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.attack_odds import D20, roll_attack
from models.creature.attack_table import attack_of, table_row
from models.creature.creature import AttackRow
from models.creature.labels import stat_label


def roll_row(table: Table, creature_id: str, row: AttackRow, armor_class: int) -> Change:
    sheet = table.sheet(creature_id)
    attack = attack_of(sheet, row)
    if attack is None:
        raise MusterError(f"{sheet.creature.name} no longer has that weapon")
    blows, title = roll_attack(attack, armor_class, table.dice), table_row(sheet, row, attack, "own").title
    total = f" {sum(blow.total for blow in blows)} damage in all." if sum(blow.hit for blow in blows) > 1 else ""
    text = f"{sheet.creature.name}, {title}, against AC {armor_class}: {'; '.join(map(str, blows))}.{total}"
    return Change(f"{sheet.creature.name} rolls {title}", log=table.log(text))


def roll_check(table: Table, creature_id: str, key: str) -> Change:
    """A save, a skill, an ability check or initiative."""
    sheet = table.sheet(creature_id)
    found, label = sheet.stat(key), stat_label(sheet, key)
    worse_of_two = key.partition(".")[0] in ("check", "initiative") and sheet.load.burden.disadvantage
    faces = D20.times(2 if worse_of_two else 1).roll(table.dice).faces
    die = f"the worse of {faces[0]} and {faces[1]}, " if worse_of_two else str(faces[0])
    text = f"{sheet.creature.name}, {label}: {min(faces) + found.total} ({die}{found.total:+})."
    return Change(f"{sheet.creature.name} rolls {label}", log=table.log(text))
