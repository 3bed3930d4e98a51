"""What the side panel and the pickers say about a spell and its numbers."""

from typing import Literal

from msgspec.structs import replace

from models.campaign.routine import Cast
from models.campaign.table import Table
from models.content.magic import Spell
from models.core.clock import span_text
from models.core.words import capitalized
from models.creature.metamagic import rounds_of
from models.creature.repertoire import Slot, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import access_to
from models.creature.spell_items import Power, powers
from models.creature.spell_list import ListedSpell, listed_spell
from views.explanation import Explainer, Explanation, Section, explain_stat

_KEYS = "Space casts or prepares it. Enter opens its compendium entry."


def spell_facts(spell: Spell) -> list[str]:
    costs = (
        f"{spell.material_cost:,} gp" if spell.material_cost else "",
        f"{spell.xp_cost:,} XP" * bool(spell.xp_cost),
    )
    facts = {
        "School": spell.school + f" ({', '.join(spell.descriptors)})" * bool(spell.descriptors),
        "Casting": ", ".join(filter(None, (spell.casting_time, spell.components, *costs))),
        "Range": spell.range,
        "Affects": spell.target,
        "Lasts": spell.duration,
        "Save": spell.save,
        "Resistance": spell.resistance,
    }
    return [f"{name}: {text}" for name, text in facts.items() if text]


def spell_details(spell: Spell) -> str:
    """For under a picker."""
    brief = " · ".join(filter(None, (spell.casting_time, spell.range, spell.duration, spell.save)))
    return f"{spell.summary}\n{brief}".strip()


def lasts_text(sheet: Sheet, version: Version, caster_level: int) -> str:
    """Worked out, where it is a set span."""
    printed = sheet.library.spells[version.spell].duration.partition(";")[0].removesuffix(" (D)").lower()
    rounds = rounds_of(sheet, version, max(1, caster_level))
    if rounds and printed.startswith(("1", "2", "3", "4", "5", "6", "7", "8", "9", "one")):
        return span_text(rounds)
    return printed.split(",")[0].replace("instantaneous", "instant")


def _as_it_is(table: Table, casting: Cast, slot: Slot | None = None) -> ListedSpell | Power | None:
    """The spell with its numbers as they are now. None if its item is no longer carried."""
    sheet = table.sheet(casting.caster)
    if not casting.item:
        return listed_spell(access_to(sheet, casting.character_class), casting.version, slot)
    wanted = (casting.item, casting.version.spell)
    return next((power for power in powers(sheet) if (power.holding.item.id, power.spell.id) == wanted), None)


def spell_explainer(casting: Cast, slot: Slot | None, number: Literal["", "DC", "caster level"] = "") -> Explainer:
    """Of the spell itself, or one of its numbers."""

    def explain(table: Table) -> Explanation | None:
        found = _as_it_is(table, casting, slot)
        if not found:
            return None
        name = found.spell.name if isinstance(found, Power) else found.name
        if not number:
            remark = found.caveat if isinstance(found, Power) else found.problem
            paragraphs = (remark and f"It {remark}.", found.spell.summary, "\n".join(spell_facts(found.spell)), _KEYS)
            return Explanation(name, text="\n\n".join(filter(None, paragraphs)))
        breakdown = found.dc if number == "DC" else found.caster_level
        if breakdown.absent:
            return Explanation(name, text="It allows no saving throw.")
        text = found.spell.save if number == "DC" else ""
        return Explanation(f"{name}, {number}", str(breakdown.total), (Section(breakdown),), text)

    return explain


def slots_explainer(creature_id: str, class_id: str, level: int) -> Explainer:
    """The sheet's number leaves out a domain or specialty slot, so that is added here."""

    def explain(table: Table) -> Explanation:
        access = access_to(table.sheet(creature_id), class_id)
        found = explain_stat(access.sheet, access.key("slots", level))
        if not (kind := access.extra_kind(level)):
            return found
        breakdown = found.sections[0].breakdown.plus(capitalized(f"{kind} slot"), 1)
        return replace(found, total=f"{found.total}+1", sections=(Section(breakdown),))

    return explain
