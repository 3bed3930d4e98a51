"""Disarming, and snatching what a foe wears."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.fields import TARGET
from models.actions.fight.maneuvers.attempt import Attempt, Opposed, decide
from models.actions.fight.maneuvers.contests import Verdict, plus
from models.actions.fight.maneuvers.footing import pinners_of
from models.actions.fight.maneuvers.hands import drop, held, take
from models.actions.fight.maneuvers.maneuver import FLANKING, WHICH_ATTACK, choice, move
from models.actions.fight.maneuvers.weapons import at_hand, is_unarmed, with_arm
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Option, Tick
from models.campaign.table import Table
from models.core.errors import MusterError
from models.creature.attacks import Attack
from models.creature.sheet import Sheet
from models.creature.sources import UNARMED
from models.encounter.checks import Check
from models.encounter.vitality import can_act
from models.gear.inventory import Holding

_BY_EFFORT = {"light": ("Light weapon", -4), "one-handed": ("", 0), "two-handed": ("Two-handed weapon", 4)}
_WELL_SECURED = ("ring", "arms", "hands", "feet", "body", "torso")
_LOCKED = 10


def opposed_attack(sheet: Sheet, attack: Attack, foe: Sheet, by_effort: bool = True) -> Check:
    """SRD, "Disarm" and "Sunder": the weapon's heft counts, and 4 for each size by which one is the larger."""
    ids = sheet.creature.id, foe.creature.id
    check = Check(creature=ids[0], label=attack.name, bonus=attack.to_hit, opponent=ids[1])
    check = plus(check, *_BY_EFFORT[attack.wielding.effort if by_effort else "one-handed"])
    return plus(check, "Larger", 4 * max(0, sheet.size.steps - foe.size.steps))


def aimed_at(sheet: Sheet, item_id: str) -> Holding:
    holding = sheet.inventory.by_id.get(item_id)
    if not holding or not holding.carried:
        raise MusterError(f"{sheet.creature.name} does not have that item")
    return holding


def is_melee_weapon(sheet: Sheet, holding: Holding) -> bool:
    return holding.in_hand and not holding.gear.armor and holding.item.id in at_hand(sheet)


def is_fixed(holding: Holding) -> bool:
    """A gauntlet, or a suit of armor."""
    gear = holding.gear
    return gear.has_tag("fixed-to-hand") or bool(gear.armor and not gear.is_shield)


def _knack(check: Check, attack: Attack) -> Check:
    traits = attack.wielding.weapon.traits
    return plus(check, "Made to disarm", 4 if "disarm-4" in traits else 2 * ("disarm" in traits))


class Disarm(Opposed, frozen=True, kw_only=True):
    kind = "disarm"
    item: str
    weapon: str = ""
    loose: bool = False
    in_return: bool = False

    def plan(self, table: Table) -> Attempt:
        sheet, target = table.sheet(self.actor), table.sheet(self.target)
        attack, holding = with_arm(sheet, self.weapon, "for:disarm"), aimed_at(target, self.item)
        own = _knack(self.attack_roll(table, opposed_attack(sheet, attack, target)), attack)
        return Attempt(
            name="disarm",
            own=plus(own, "Poorly secured", 4 * (self.loose and not holding.in_hand)),
            against=(self._resistance(table, holding),),
            provokes=not sheet.has("has:improved-disarm"),
            foiled_by="damage",
            weapon=attack.wielding.weapon,
            aimed_at=holding.gear.weapon if holding.in_hand else None,
        )

    def _resistance(self, table: Table, holding: Holding) -> Check:
        sheet, target = table.sheet(self.actor), table.sheet(self.target)
        secured = holding.gear.is_shield or (holding.in_use and holding.gear.kind.slot in _WELL_SECURED)
        if is_fixed(holding):
            raise MusterError(f"{holding.name} cannot be taken from its wearer in a fight")
        if secured and not pinners_of(table, self.target):
            raise MusterError(f"{holding.name} is well secured; pin {target.creature.name} first")
        if is_melee_weapon(target, holding):
            attack = with_arm(target, self.item)
            check = opposed_attack(target, attack, sheet)
            check = _knack(check, attack) if self.in_return else check
        else:
            check = opposed_attack(target, with_arm(target, UNARMED), sheet, by_effort=False)
            check = plus(replace(check, label="Attack roll"), "Not a melee weapon", -4)
        locked = holding.in_hand and any(h.in_use and h.gear.has_tag("locks-weapon") for h in target.inventory.top)
        return plus(plus(check, "Locked gauntlet", _LOCKED * locked), "Well secured", 4 * secured)

    def win(self, play: Play, verdict: Verdict) -> str:
        actor, target = play.name(self.actor), play.name(self.target)
        name = aimed_at(play.sheet(self.target), self.item).name
        if is_unarmed(with_arm(play.sheet(self.actor), self.weapon)):
            take(play, self.actor, self.item)
            return self.told(play, f"{actor} takes {name} from {target}")
        drop(play, self.item)
        self.told(play, f"{name} falls at {target}'s feet")
        return f"{actor} disarms {target}"

    def lose(self, play: Play, attempt: Attempt) -> None:
        """The defender's own attempt risks nothing, and so is always made."""
        sheet, target = play.sheet(self.actor), play.sheet(self.target)
        used = with_arm(sheet, self.weapon).wielding.arm.holding
        if sheet.has("has:improved-disarm") or not is_melee_weapon(target, aimed_at(target, self.item)):
            return
        if not used or not is_melee_weapon(sheet, used) or is_fixed(used) or not can_act(target):
            return
        answer = Disarm(actor=self.target, target=self.actor, item=used.item.id, weapon=self.item, in_return=True)
        answer.told(play, f"{target.creature.name} tries to disarm {sheet.creature.name} in return")
        if (verdict := decide(play, answer.attempt(play.table))).won:
            answer.win(play, verdict)
        else:
            self.told(play, f"{sheet.creature.name} keeps hold of {used.name}")


def _snatchable(table: Table, sheet: Sheet) -> Iterator[Option]:
    hands = sorted(held(sheet), key=lambda holding: holding.gear.is_shield)
    others = (holding for holding in sheet.inventory.top if holding.carried and not holding.in_hand)
    return (Option(holding.item.id, holding.name) for holding in (*hands, *others) if not is_fixed(holding))


def _melee_weapons(table: Table, sheet: Sheet) -> list[Option]:
    names = {key: attack.name for key, attack in at_hand(sheet).items()} | {UNARMED: "Unarmed"}
    return [Option(*pair) for pair in names.items()]


PARTS = FightParts(
    moves=(
        move(
            Disarm,
            "Disarm",
            "In place of an attack, knock an item to the ground, or take it if you are unarmed.",
            TARGET,
            choice("item", "Of", _snatchable, "the target has nothing to take", of="target"),
            choice("weapon", "With", _melee_weapons, "choose who disarms"),
            Tick("loose", "A worn item that is poorly secured (+4)"),
            WHICH_ATTACK,
            FLANKING,
            when=lambda table, actor: not pinners_of(table, actor),
        ),
    )
)
