"""Rolling what a spell heals, and giving it to its targets, or dealing it to those whom its energy harms."""

from collections.abc import Iterable
from functools import partial

from models.actions.creatures import DEAD_AT, change_hit_points
from models.actions.steps import in_one_step
from models.campaign.table import Table
from models.content.magic import Healing, Spell
from models.core.change import Change
from models.core.dice import parse_dice
from models.creature.repertoire import Version
from models.creature.sheet import Sheet
from models.creature.sources import Source


def heal(table: Table, caster: Sheet, version: Version, caster_level: int, targets: Iterable[str]) -> Change:
    """One roll serves every target. No save is rolled."""
    spell, creatures = table.library.spells[version.spell], dict.fromkeys(targets)
    if not spell.healing or not creatures:
        return Change("")
    source = Source(spell.name, spell, "effect", {"caster_level": caster_level})
    dice = parse_dice(spell.healing.dice or "0").plus(caster.modifiers.value(spell.healing.bonus, source))
    roll = dice.roll(table.dice)
    tags = {tag for feat_id in version.metamagic for tag in table.library.feats[feat_id].tags}
    amount = dice.count * dice.sides + dice.bonus if "maximizes" in tags else roll.total
    if "empowers" in tags and dice.count:  # SRD, "Maximize Spell": with both, the most and half of a roll
        amount += roll.total // 2
    text = f"{spell.name} rolls {roll}" + (f", which metamagic makes {amount}." if amount != roll.total else ".")
    steps = (
        partial(_receive, creature_id=each, spell=spell, healing=spell.healing, amount=max(0, amount))
        for each in creatures
    )
    return Change("", log=table.log(text) if dice.count else ()).then(in_one_step(table, "", steps))


def _receive(table: Table, creature_id: str, spell: Spell, healing: Healing, amount: int) -> Change:
    sheet = table.sheet(creature_id)
    left, living = sheet.hit_points_left, not sheet.has("has:unliving")
    reversed_ = sheet.has("has:healed-by-negative-energy") and healing.energy != "none"
    if not (living or reversed_) or left <= (DEAD_AT if living else 0):
        return Change("", log=table.log(f"{spell.name} does nothing to {sheet.creature.name}."))
    if (healing.energy == "negative") == reversed_:
        return change_hit_points(table, creature_id, amount)
    return change_hit_points(table, creature_id, -(min(amount, max(0, left - 1)) if healing.spares else amount))
