"""Casting a spell from a slot or from an item: paying for it, and putting it on its targets."""

from collections.abc import Iterable

from msgspec.structs import replace

from models.actions.fight.magic.spells import Casting, take_effect
from models.actions.fight.play import Deed, Play
from models.actions.pools import spend
from models.actions.spell_costs import power_named, spent, used_up
from models.actions.spells import pay_for_spell
from models.campaign.fight import figure_in_fight
from models.campaign.routine import Cast, Target
from models.campaign.table import Table
from models.content.magic import Spell
from models.content.spell_levels import least_casting
from models.core.errors import MusterError
from models.core.names import choose
from models.core.words import listed
from models.creature import preparing
from models.creature.metamagic import version_name
from models.creature.repertoire import Prepared, Slot, Version
from models.creature.spell_access import Access, access_to
from models.creature.spell_items import Power, powers_of
from models.creature.spell_like import Innate, innate_spell
from models.creature.spell_list import ListedSpell, listed_spell
from models.encounter.magic.onslaught import Onslaught, metamagic_tags, of_casting
from models.gear.item import Item
from models.stats.breakdown import Breakdown


class CastSpell(Deed, frozen=True):
    kind = "cast spell"
    casting: Cast
    slot: Slot | None = None
    in_place_of: Prepared | None = None

    def play(self, play: Play) -> str:
        return self.cast(play)[0]

    def cast(self, play: Play) -> tuple[str, bool]:
        """The name of the step, and whether the spell came off."""
        table, casting = play.table, self.casting
        access, version = access_to(table.sheet(casting.caster), casting.character_class), casting.version
        repertoire, slot = spent(access, version, self.slot, self.in_place_of)
        found = listed_spell(access, version, slot)
        if found.problem:
            raise preparing.refusal(access, version, found.problem)
        targets = _targets(table, casting.caster, found.spell, casting.targets)
        choice = _choice(found.spell, casting.choice, targets)
        label = f"{access.sheet.creature.name} casts {found.name}"
        text = label + _particulars(table, choice, targets, found.caster_level, found.dc)
        slot_level, slotless = access.slot_level(version, slot), table.ruleset.creature.spell_cost
        if self.in_place_of and not slotless:
            text += f", in place of {version_name(self.in_place_of.version, table.library)}"
        elif slot.level > slot_level and not slotless:
            text += f", from a {access.slot_name(slot)}"
        play.say(f"{text}.", about=casting.caster)
        play.do(pay_for_spell(table, access, repertoire, slot_level))
        onslaught = onslaught_of(table, replace(casting, choice=choice), found)
        if _fumbles(play, access, found):
            return label, False
        take_effect(play, Casting(found.spell, onslaught, targets))
        return label, True


class UseSpellLike(Deed, frozen=True):
    kind = "use spell-like ability"
    casting: Cast

    def play(self, play: Play) -> str:
        table, casting = play.table, self.casting
        found = innate_spell(table.sheet(casting.caster), casting.version.spell)
        targets = _targets(table, casting.caster, found.spell, casting.targets)
        choice = _choice(found.spell, casting.choice, targets)
        if found.pool:
            play.do(spend(table, casting.caster, found.pool.key, 1), quietly=True)
        label = f"{play.name(casting.caster)} uses {found.spell.name}"
        play.say(f"{label}{_particulars(table, choice, targets, found.caster_level, found.dc)}.", about=casting.caster)
        onslaught = onslaught_of(table, replace(casting, choice=choice), found)
        take_effect(play, Casting(found.spell, onslaught, targets))
        return label


class UseItem(Deed, frozen=True):
    kind = "use item"
    item: str
    targets: tuple[Target, ...] = ()
    spell: str = ""
    choice: str = ""
    cost: int | None = None
    strike: int = 0

    def play(self, play: Play) -> str:
        table, cost = play.table, self.cost
        sheet = table.sheet(user := table.campaign.get(Item, self.item).holder)
        holding = next(holding for holding in sheet.fitted if holding.item.id == self.item)
        label, kind = f"{sheet.creature.name} uses {holding.name}", holding.gear.kind
        if (reason := sheet.suppression.of_item(holding)) and (kind.magic or powers_of(sheet, holding)):
            raise MusterError(f"{holding.name} is {reason}")
        if cost is not None and cost < 0:
            raise MusterError("using an item cannot cost less than nothing")
        if not (found := powers_of(sheet, holding)):
            if not (kind.charges or kind.consumable):
                raise MusterError(f"{holding.name} casts no spell and is not used up")
            play.say(f"{label}.", about=user)
            play.do(used_up(table, holding, 1 if cost is None else cost))
            return label
        power = power_named(table, found, self.spell)
        cost = power.cost if cost is None or not power.cost else cost
        targets = self.targets or ((Target(user),) if power.is_dose else ())
        if power.is_dose and len(targets) > 1:
            raise MusterError(f"{holding.name} is one dose, for one target")
        targets = _targets(table, user, power.spell, targets)
        choice = _choice(power.spell, self.choice, targets)
        text = label + ("" if holding.item.design.spell and not holding.item.name else f" to cast {power.spell.name}")
        play.say(f"{text}{_particulars(table, choice, targets, power.caster_level, power.dc)}.", about=user)
        onslaught = onslaught_of(table, Cast(user, Version(power.spell.id), choice=choice, strike=self.strike), power)
        onslaught = replace(onslaught, lasts=cost * power.rounds_a_use or None)
        take_effect(play, Casting(power.spell, onslaught, targets, from_item=True))
        table = play.table  # the last of an item takes with it what has just been laid on it
        play.do(spend(table, user, power.pool.key, cost) if power.pool else used_up(table, holding, cost), quietly=True)
        return label


def _fumbles(play: Play, access: Access, found: ListedSpell) -> bool:
    """SRD, "Arcane Spell Failure". Outside a fight, a caster is taken to have shed the armor first."""
    sheet, caster = access.sheet, access.sheet.creature.id
    stilled = "no-gestures" in metamagic_tags(found.version, sheet.library)
    gestures = "S" in found.spell.components.replace(",", " ").split() and not stilled
    if not (gestures and access.caster.casting.tradition == "arcane" and figure_in_fight(play.table.campaign, caster)):
        return False
    chance = sheet.stat("spell_failure").total
    if fumbled := play.percent(chance):
        play.say(f"{found.name} is lost to arcane spell failure ({chance}%).", about=caster)
    return fumbled


def onslaught_of(table: Table, casting: Cast, found: ListedSpell | Power | Innate) -> Onslaught:
    """SRD, "Staffs": of items, only one that its wielder casts from has the good of Spell Penetration."""
    sheet, level = table.sheet(casting.caster), max(1, found.caster_level.total)
    onslaught = of_casting(sheet, casting.version, casting.strike, level, found.dc.total)
    if isinstance(found, ListedSpell):
        spell_level = access_to(sheet, casting.character_class).spell_level(casting.version, found.slot)
    elif isinstance(found, Innate):
        spell_level = found.level
    else:
        spell_level = least_casting(found.spell, table.library, found.holding.item.design.spell_level)[0]
        if onslaught.penetration is not None and "wielder-casts" not in found.holding.gear.kind.tags:
            onslaught = replace(onslaught, penetration=level)
    return replace(onslaught, choice=casting.choice, spell_level=spell_level)


def is_personal(spell: Spell) -> bool:
    return spell.range.lower() == "personal"


def _targets(table: Table, caster_id: str, spell: Spell, given: Iterable[Target]) -> tuple[Target, ...]:
    """A personal spell is for its caster, who may share it with a familiar or companion."""
    targets = tuple(dict.fromkeys(given)) or ((Target(caster_id),) if is_personal(spell) else ())
    for target in targets:
        creature = table.creature(target.creature)
        if is_personal(spell) and caster_id not in (creature.id, creature.master):
            raise MusterError(f"{spell.name} is personal, and cannot be cast on {creature.name}")
        item = table.campaign.find(Item, target.on)
        if target.on and not (item and item.holder == creature.id):
            raise MusterError(f"{creature.name} no longer has the item for {spell.name}")
    return targets


def _choice(spell: Spell, choice: str, targets: tuple[Target, ...]) -> str:
    if spell.options and targets and not choice and len(spell.strikes) < 2:
        raise MusterError(f"{spell.name} needs a choice: {listed(spell.options, 'or')}")
    return choose(f"choice for {spell.name}", choice, spell.options) if spell.options and choice else choice


def _particulars(table: Table, choice: str, targets: tuple[Target, ...], level: Breakdown, dc: Breakdown) -> str:
    """Such as " on Bren and Ilsa (fire, caster level 5, DC 15)"."""
    choice = table.library.creatures[choice].name.lower() if choice in table.library.creatures else choice
    facts = (choice, f"caster level {level.total}", "" if dc.absent else f"DC {dc.total}")
    names = listed(dict.fromkeys(table.creature(target.creature).name for target in targets))
    return f"{f' on {names}' if names else ''} ({', '.join(filter(None, facts))})"
