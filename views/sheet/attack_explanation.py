"""What the side panel says of a row of the attack table."""

from fractions import Fraction

from models.campaign.table import Table
from models.core.words import capitalized
from models.creature.attack_odds import best_trade, odds
from models.creature.attack_table import attack_of, table_row
from models.creature.creature import AttackRow
from models.stats.odds import critical_chance, hitting_faces
from views.explanation import Explanation, Section


def percent(chance: Fraction) -> str:
    """Unrounded, unlike `words.percent`: a critical's chance comes in quarters of a percent."""
    return f"{float(chance * 100):g}%"


def tenths(value: Fraction) -> str:
    return f"{float(value):.1f}"


def explain_attack(creature_id: str, attack_row: AttackRow, target: str, table: Table) -> Explanation | None:
    """The whole row, with `target` as the number that the panel's modifier button is for."""
    sheet = table.sheet(creature_id)
    attack = attack_of(sheet, attack_row)
    if attack is None:
        return None
    sections = {
        "attack": Section(attack.to_hit, f"To hit {attack.bonuses_text}"),
        "damage": Section(attack.damage_bonus, f"Damage {attack.damage_text}"),
        "threat": Section(attack.threat_width, f"Threatens on {21 - attack.threat} of 20: {attack.critical_text}"),
    }
    shown = [sections[target], *(sections[name] for name in ("attack", "damage") if name != target)]
    facts = (
        f"{attack.kind} attack" + (f", range {attack.range} ft" if attack.range else ""),
        *attack.notes,
        *(f"{extra} on a critical" for extra in attack.critical_extra),
    )
    title, text = table_row(sheet, attack_row, attack, "own").title, capitalized("; ".join(facts)) + "."
    return Explanation(title, "", tuple(shown), text, creature_id, target, f"weapon:{attack.wielding.arm.id}")


def explain_odds(creature_id: str, attack_row: AttackRow, armor_class: int, table: Table) -> Explanation | None:
    sheet = table.sheet(creature_id)
    attack = attack_of(sheet, attack_row)
    if attack is None:
        return None
    expected = odds(attack, armor_class)
    lines = [
        f"{bonus:+} hits on {21 - hitting_faces(bonus, armor_class)} or more: {percent(chance)}, "
        f"of which {percent(critical_chance(bonus, armor_class, attack.threat))} is a critical."
        for bonus, chance in zip(attack.bonuses, expected.chances, strict=True)
    ]
    lines.append(f"\nA hit deals {attack.damage_text}. The full attack deals {tenths(expected.damage)} on average.")
    if trade := best_trade(sheet, attack_row, armor_class):
        lines.append(f"\n{trade.name} {trade.amount} deals the most: {tenths(trade.damage)}.")
    return Explanation(f"Against AC {armor_class}", tenths(expected.damage), text="\n".join(lines))
