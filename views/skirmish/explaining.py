"""Units' and armies' numbers in the side panel. Each is asked for by id, so that it goes when its owner does."""

from msgspec.structs import replace

from models.campaign.armies import Standing, army_level, ratings_by_kind, roster, standing
from models.campaign.table import Table
from models.core.words import counted
from models.creature.labels import stat_text
from models.encounter.bands import Band, bands, usual_attacks
from models.encounter.level import encounter_level
from models.encounter.unit import MEMBERS, Army
from models.stats.breakdown import Line, itemized
from models.stats.modifier import BonusType
from views.explanation import Explanation, Section, explain_stat


def bands_of(unit: Standing) -> list[Band]:
    """One who stands alone has a single band, with no penalty."""
    return [Band(unit.sheet, unit.each, 1, 0)] if unit.unit.alone else bands(unit.sheet)


def present_band(unit: Standing) -> Band:
    return unit.band or bands_of(unit)[-1]


def _band(table: Table, unit_id: str, penalty: int | None) -> Band | None:
    """With no penalty given, the band that the unit is in."""
    unit = standing(table, unit_id)
    return present_band(unit) if penalty is None else next((b for b in bands_of(unit) if b.penalty == penalty), None)


def _circumstances(table: Table, unit_id: str, band: Band) -> str:
    alone = standing(table, unit_id).unit.alone
    return f"{band.sheet.creature.name}, {'standing alone' if alone else f'as a unit at {band.range_text} hp'}."


def explain_unit_stat(unit_id: str, penalty: int | None, key: str, table: Table) -> Explanation | None:
    if not (band := _band(table, unit_id, penalty)):
        return None
    unit, found, text = standing(table, unit_id), band.stat(key), _circumstances(table, unit_id, band)
    if key == "hp" and unit.unit.alone:
        text = f"{unit.name} has {unit.pool:,} left."
    elif key == "hp":
        text = (
            f"The hit points of one member. The unit’s pool is {MEMBERS} times as many: it has {unit.pool:,} left "
            f"of {unit.whole:,}, and so shows {unit.hit_points:,}."
        )
    return replace(explain_stat(band.sheet, key), total=stat_text(key, found), sections=(Section(found),), text=text)


def explain_unit_attack(unit_id: str, penalty: int | None, place: int, table: Table) -> Explanation | None:
    band = _band(table, unit_id, penalty)
    if not band or place >= len(attacks := usual_attacks(band.sheet)):
        return None
    attack = band.attack(attacks[place])
    sections = (
        Section(attack.to_hit, f"To hit {attack.bonuses_text}"),
        Section(attack.damage_bonus, f"Damage {attack.damage_text}"),
    )
    text = f"{_circumstances(table, unit_id, band)} A hit deals at least 1."
    return Explanation(attack.name, "", sections, text, band.sheet.creature.id, "attack")


def explain_band(unit_id: str, penalty: int | None, table: Table) -> Explanation | None:
    if not (band := _band(table, unit_id, penalty)):
        return None
    if standing(table, unit_id).unit.alone:
        return Explanation("Wound penalty", "0", text="Only a unit of five takes one.")
    dice = max(1, band.sheet.level)
    text = (
        f"{_circumstances(table, unit_id, band)} With {dice} HD, a unit has no penalty above {4 * dice} hp, and "
        f"takes another -1 on AC, attack and damage for each {dice} hp from there down."
    )
    return Explanation("Wound penalty", str(band.penalty), text=text)


def explain_level(army_id: str, table: Table) -> Explanation:
    army, units = table.campaign.get(Army, army_id), roster(table, army_id)
    kinds = "".join(
        f"\n{name} ×{troops:,}, CR {rating}: EL {encounter_level([rating] * troops)}"
        for name, rating, troops in ratings_by_kind(units)
    )
    text = (
        f"{army.name}, counting every troop on its feet. Twice as many add 2, except that ratings below 2 simply add "
        f"up. Engines and walls add nothing.\n{kinds}"
    )
    return Explanation("Encounter level", str(army_level(units)), text=text.strip())


def explain_strength(army_id: str, table: Table) -> Explanation:
    army, kinds = table.campaign.get(Army, army_id), dict[str, list[Standing]]()
    for each in (each for each in roster(table, army_id) if each.troops):
        kinds.setdefault(each.sheet.creature.name, []).append(each)
    pools = itemized(
        [
            Line(f"{name} ×{sum(each.troops for each in alike):,}", BonusType.BASE, sum(each.pool for each in alike))
            for name, alike in kinds.items()
        ]
    )
    troops = counted(sum(each.troops for alike in kinds.values() for each in alike), "troop")
    text = f"{army.name} has {troops} on their feet. Engines and walls are not counted."
    return Explanation("Hit points", f"{pools.total:,}", (Section(pools),), text)
