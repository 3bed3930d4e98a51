"""Making an item with the Craft skill: which Craft, at what DC, in which parts, and with what modifier."""

from typing import NamedTuple

from msgspec.structs import replace

from models.content.items import Use
from models.content.library import Library
from models.core.money import GP
from models.crafting.job import Method, Part
from models.creature.sheet import Sheet
from models.creature.situation import Situation
from models.gear.gear import Gear
from models.gear.price import cost
from models.stats.breakdown import Breakdown
from models.stats.modifier import BonusType
from models.stats.targets import key_part

CRAFT, ALCHEMY = "craft", "craft-alchemy"
MASTERWORK_DC = 20
COMPLEXITIES = {5: "Very simple", 10: "Typical", 15: "High-quality", 20: "Complex or superior"}
_WEAPON_DCS = {"simple": 12, "martial": 15, "exotic": 18}
_IMPROVISED = -2


class Trade(NamedTuple):
    skill: str
    dc: int


def trade_of(gear: Gear) -> Trade | None:
    """As the tag `craft:SKILL:DC` or the SRD's table says. None if it is for the GM to say."""
    for tag in (*gear.kind.tags, *gear.ordinary.tags):
        match tag.split(":"):
            case ["craft", skill, dc] if dc.isdecimal() and int(dc):
                return Trade(f"craft-{skill}", int(dc))
    if armor := gear.ordinary.armor:
        return Trade("craft-armorsmithing", 10 + max(0, armor.bonus))
    weapon = gear.weapon
    if not weapon or "splash" in weapon.traits:
        return None
    if "bow" in weapon.traits:
        return Trade("craft-bowmaking", 15 + 2 * gear.design.strength if weapon.strength == "rated" else 12)
    return Trade("craft-weaponsmithing", 15 if "crossbow" in weapon.traits else _WEAPON_DCS[weapon.proficiency])


def parts_of(gear: Gear, library: Library, dc: int, count: int = 1) -> tuple[Part, ...]:
    """The item and its masterwork component. A special material adds to the price of the first."""
    price = cost(gear, library).price
    fine = min(price.total, sum(_masterwork_price(part) for part in gear.parts if part.masterwork))
    standard = work = price.total - fine
    if gear.material and gear.material.masterwork == "multiplied":
        work = standard - (price.total - price.total // gear.material.price_factor)  # SRD, "Dragonhide": no slower
    parts = (
        Part("the item", work * count, dc, _third(standard * count)),
        Part("the masterwork", fine * count, MASTERWORK_DC, _third(fine * count)),
    )
    return tuple(part for part in parts if part.price > 0)


def is_metal(gear: Gear) -> bool:
    return gear.ordinary.made_of == "metal" and not (gear.material and gear.material.masterwork == "multiplied")


def has_tools(sheet: Sheet, skill: str) -> bool:
    """An alchemist buys what equipment is needed along with the materials."""
    return skill == ALCHEMY or any({f"tools:{CRAFT}", f"tools:{skill}"} & {*h.gear.kind.tags} for h in sheet.fitted)


def craft_modifier(sheet: Sheet, gear: Gear, method: Method) -> Breakdown:
    """At the bench: tools count wherever they are kept, and a spell that will run out does not."""
    tools = {h.item.id for h in sheet.fitted if not h.carried and any(t.startswith("tools:") for t in h.gear.kind.tags)}
    if tools or any(effect.ends is not None for effect in sheet.effects):
        items = tuple(replace(i, use=Use.CARRIED, container=None) if i.id in tools else i for i in sheet.items)
        effects = tuple(effect for effect in sheet.effects if effect.ends is None)
        sheet = Sheet(sheet.creature, items, effects, sheet.rulebook, master=sheet.master)
    tags = ("for:the tools' craft",) * (method.skill != ALCHEMY) + ("for:stone or metal",) * is_metal(gear)
    found = sheet.under(Situation(tags)).stat(f"skill.{key_part(method.skill)}")
    improvising = not (method.borrowed_tools or has_tools(sheet, method.skill))
    return found.plus("Improvised tools", _IMPROVISED * improvising, BonusType.CIRCUMSTANCE)


def _masterwork_price(gear: Gear) -> int:
    return GP * (6 if gear.ordinary.ammunition else 150 if gear.armor else 300)


def _third(price: int) -> int:
    return -(-price // 3)
