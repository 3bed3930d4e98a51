"""Rolls that change nothing but the log."""

from models.campaign.table import Table
from models.core.change import Change, LogLine
from models.core.errors import MusterError
from models.creature.attack_odds import roll_attack
from models.creature.attack_table import attack_of, table_row
from models.creature.creature import AttackRow


def roll_row(table: Table, creature_id: str, row: AttackRow, armor_class: int) -> Change:
    from models.encounter.checks import part_lines  # the window starts without the rules of a fight

    sheet = table.sheet(creature_id)
    attack = attack_of(sheet, row)
    if attack is None:
        raise MusterError(f"{sheet.creature.name} no longer has that weapon")
    blows, title = roll_attack(attack, armor_class, table.dice), table_row(sheet, row, attack, "own").title
    total = f" {sum(blow.total for blow in blows)} damage in all." if sum(blow.hit for blow in blows) > 1 else ""
    text = f"{sheet.creature.name}, {title}, against AC {armor_class}: {'; '.join(map(str, blows))}.{total}"
    parts = ["To hit, at its best", *part_lines(attack.to_hit)]
    parts += [f"Damage, added to {attack.dice}", *part_lines(attack.damage_bonus)] if attack.dice else []
    line = LogLine(table.campaign.now, text, detail="\n".join(parts))
    return Change(f"{sheet.creature.name} rolls {title}", log=(line,))


def roll_check(table: Table, creature_id: str, key: str) -> Change:
    """A save, a skill, an ability check or initiative."""
    from models.actions.fight.checking import roll_at_once

    return roll_at_once(table, creature_id, key)
