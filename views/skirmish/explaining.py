"""A unit's numbers in the side panel. Each is asked for by the unit's id, so that it goes when the unit does."""

from msgspec.structs import replace

from models.campaign.table import Table
from models.creature.labels import stat_text
from models.encounter.bands import Band, bands, usual_attacks
from models.encounter.unit import MEMBERS, Unit
from views.explanation import Explanation, Section, explain_stat


def _band(table: Table, unit_id: str, penalty: int | None) -> Band | None:
    """With no penalty given, the band of an unhurt unit."""
    found = bands(table.sheet(table.campaign.get(Unit, unit_id).creature))
    return next((band for band in found if penalty in (None, band.penalty)), None)


def _circumstances(band: Band) -> str:
    return f"{band.sheet.creature.name}, as a unit at {band.range_text} hp."


def explain_unit_stat(unit_id: str, penalty: int | None, key: str, table: Table) -> Explanation | None:
    if not (band := _band(table, unit_id, penalty)):
        return None
    found, text = band.stat(key), _circumstances(band)
    if key == "hp":
        text = f"The hit points of one member. The unit’s pool is {MEMBERS} times as many: {MEMBERS * found.total:,}."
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
    text = f"{_circumstances(band)} A hit deals at least 1."
    return Explanation(attack.name, "", sections, text, band.sheet.creature.id, "attack")


def explain_band(unit_id: str, penalty: int, table: Table) -> Explanation | None:
    if not (band := _band(table, unit_id, penalty)):
        return None
    dice = max(1, band.sheet.level)
    text = (
        f"{_circumstances(band)} With {dice} HD, a unit has no penalty above {4 * dice} hp, and takes another -1 on "
        f"AC, attack and damage for each {dice} hp from there down."
    )
    return Explanation("Wound penalty", str(penalty), text=text)
