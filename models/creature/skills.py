"""Skill modifiers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from models.content.characters import Skill
from models.creature.abilities import ability_line
from models.creature.proficiency import unfamiliar_armor
from models.stats.abilities import Ability
from models.stats.breakdown import ABSENT, Breakdown, Line, resolve
from models.stats.modifier import BonusType
from models.stats.targets import key_part

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def skill_key(entry: Skill) -> str:
    return f"skill.{key_part(entry.id)}"


def whole_ranks(sheet: Sheet) -> dict[str, int]:
    ranks = {skill_id: halves // 2 for skill_id, halves in sheet.creature.half_ranks.items()}
    for grant in sheet.creature.granted_ranks:
        ranks[grant.skill] = ranks.get(grant.skill, 0) + grant.ranks
    for skill_id, number in list(ranks.items()):
        if family := sheet.library.skills[skill_id].family:
            ranks[family] = max(ranks.get(family, 0), number)
    return ranks


def own_ranks(sheet: Sheet, entry: Skill) -> list[Line]:
    """Half a rank does not improve a check."""
    bought = Line("Ranks", BonusType.RANKS, sheet.creature.half_ranks.get(entry.id, 0) // 2)
    granted = (grant for grant in sheet.creature.granted_ranks if grant.skill == entry.id)
    return [bought, *(Line(f"Ranks: {grant.reason}", BonusType.RANKS, grant.ranks) for grant in granted)]


def can_try(sheet: Sheet, entry: Skill) -> bool:
    if entry.ability is None:
        return False
    if not entry.trained_only or any(line.value for line in own_ranks(sheet, entry)):
        return True
    return any(sheet.has(f"has:untrained:{name}") for name in (entry.id, entry.family) if name)


def worth_listing(sheet: Sheet) -> list[Skill]:
    """The skills that a sheet shows: those it can try, but a specialty only if something sets it apart."""
    return [
        entry
        for entry in sheet.library.skills.by_id.values()
        if entry.id in sheet.creature.half_ranks
        or any(grant.skill == entry.id for grant in sheet.creature.granted_ranks)
        or (
            not entry.retired
            and can_try(sheet, entry)
            and (not entry.family or skill_key(entry) in sheet.modifiers.by_target)
        )
    ]


def key_ability(sheet: Sheet, entry: Skill) -> Ability | None:
    ability = entry.ability
    if ability == "str" and sheet.score("str") is None:
        return "dex"
    if ability == "con" and sheet.score("con") is None:
        return "cha"  # SRD, the undead type: Concentration uses Charisma
    if ability and sheet.has(f"has:dex-for:{entry.id}") and sheet.modifier("dex") > sheet.modifier(ability):
        return "dex"
    return ability


def skill(sheet: Sheet, key: str) -> Breakdown:
    entry = sheet.library.skills[key.replace("_", "-")]
    ability = key_ability(sheet, entry)
    if ability is None:
        return ABSENT
    targets = (skill_key(entry), f"skill.{key_part(entry.family)}", f"skills.{ability}", "skill.*")
    lines = [*own_ranks(sheet, entry), ability_line(sheet, ability), *sheet.lines(*targets)]
    if times := entry.check_penalty:
        name = "Check penalty" + (f" × {times}" if times > 1 else "")
        lines.append(Line(name, BonusType.UNTYPED, times * sheet.stat("check_penalty").total))
    elif ability in ("str", "dex"):
        lines += unfamiliar_armor(sheet)
    return resolve(lines)
