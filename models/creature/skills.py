"""Skill modifiers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from models.content.characters import Skill
from models.creature.abilities import ability_line
from models.creature.creature import GrantedRanks
from models.creature.proficiency import unfamiliar_armor
from models.stats.abilities import Ability
from models.stats.breakdown import ABSENT, Breakdown, Line, resolve
from models.stats.modifier import BonusType
from models.stats.targets import key_part

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def skill_key(entry: Skill) -> str:
    return f"skill.{key_part(entry.id)}"


def granted_ranks(sheet: Sheet) -> tuple[GrantedRanks, ...]:
    recorded = sheet.creature.granted_ranks
    return recorded and sheet.rulebook.rules.skill_list.grants(recorded, sheet.library)


def whole_ranks(sheet: Sheet) -> dict[str, int]:
    ranks = {skill_id: halves // 2 for skill_id, halves in sheet.half_ranks.items()}
    for grant in granted_ranks(sheet):
        ranks[grant.skill] = ranks.get(grant.skill, 0) + grant.ranks
    ranks |= sheet.rulebook.rules.skill_list.unlisted_ranks(sheet, ranks)
    for skill_id, number in list(ranks.items()):
        if family := sheet.library.skills[skill_id].family:
            ranks[family] = max(ranks.get(family, 0), number)
    return ranks


def own_ranks(sheet: Sheet, entry: Skill) -> list[Line]:
    """Half a rank does not improve a check."""
    bought = Line("Ranks", BonusType.RANKS, sheet.half_ranks.get(entry.id, 0) // 2)
    granted = [grant for grant in granted_ranks(sheet) if grant.skill == entry.id]
    return [bought, *[Line(f"Ranks: {grant.reason}", BonusType.RANKS, grant.ranks) for grant in granted]]


def can_try(sheet: Sheet, entry: Skill) -> bool:
    if entry.ability is None:
        return False
    if not entry.trained_only or sheet.half_ranks.get(entry.id, 0) >= 2:
        return True
    if (grants := granted_ranks(sheet)) and any(grant.skill == entry.id and grant.ranks for grant in grants):
        return True
    if sheet.rulebook.rules.skill_list.can_try_unlisted(sheet, entry):
        return True
    return not sheet.tags.isdisjoint((f"has:untrained:{entry.id}", f"has:untrained:{entry.family or entry.id}"))


def worth_listing(sheet: Sheet) -> list[Skill]:
    """The skills that a sheet shows: those it can try, but a specialty only if something sets it apart."""
    offered, granted = {entry.id for entry in sheet.library.skills}, {grant.skill for grant in granted_ranks(sheet)}
    return [
        entry
        for entry in sheet.library.skills.by_id.values()
        if entry.id in sheet.half_ranks
        or entry.id in granted
        or (
            entry.id in offered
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
    for part in sheet.rulebook.rules.skill_list.parts(entry):
        if ability and sheet.has(f"has:dex-for:{part}") and sheet.modifier("dex") > sheet.modifier(ability):
            return "dex"
    return ability


def skill(sheet: Sheet, key: str) -> Breakdown:
    return sheet.rulebook.rules.skill_list.total(sheet, sheet.library.skills[key.replace("_", "-")], _total)


def _total(sheet: Sheet, entry: Skill) -> Breakdown:
    ability = key_ability(sheet, entry)
    if ability is None:
        return ABSENT
    bonuses = sheet.lines(*skill_targets(entry, ability))
    return resolve(
        [*own_ranks(sheet, entry), ability_line(sheet, ability), *bonuses, *hindrance(sheet, entry, ability)]
    )


def skill_targets(entry: Skill, ability: Ability) -> tuple[str, ...]:
    return skill_key(entry), f"skill.{key_part(entry.family)}", f"skills.{ability}", "skill.*"


def hindrance(sheet: Sheet, entry: Skill, ability: Ability) -> list[Line]:
    """What armor and load take from it."""
    if times := entry.check_penalty:
        name = "Check penalty" + (f" × {times}" if times > 1 else "")
        return [Line(name, BonusType.UNTYPED, times * sheet.stat("check_penalty").total)]
    return list(unfamiliar_armor(sheet)) if ability in ("str", "dex") else []
