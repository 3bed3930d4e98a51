"""Poison on a weapon: laying it on, and what comes of the next attack. SRD, "Perils of Using Poison"."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.ammunition import next_shot
from models.actions.fight.fields import ACTOR
from models.actions.fight.magic.specials import ride
from models.actions.fight.moments import Struck
from models.actions.fight.play import Deed, Play, perform
from models.actions.items import remove_item
from models.campaign.combat import FightParts, Move
from models.campaign.desk import OneOf, Option, RuleAction, Values
from models.campaign.table import Table
from models.content.items import ItemKind
from models.core.errors import MusterError
from models.creature.creature import Effect
from models.creature.sheet import Sheet
from models.encounter.checks import stat_check
from models.encounter.magic.arsenal import Special
from models.encounter.magic.onslaught import Onslaught
from models.encounter.swing import Swing
from models.gear.inventory import Holding

COATED = "poisoned-weapon"  # its choice is the poison's name
_CONTACT, _INJURY = "contact-poison", "injury-poison"
_SLIP, _SLIP_DC = 5, 15  # the percent chance while laying it on; the Reflex save after a natural 1


def _coats(kind: ItemKind) -> bool:
    plain = all(isinstance(attack.dc, int) for attack in kind.special_attacks)
    return plain and (_CONTACT in kind.tags or _INJURY in kind.tags)


def _doses(sheet: Sheet) -> list[Holding]:
    return [holding for holding in sheet.fitted if holding.carried and _coats(holding.gear.kind)]


def _weapons(sheet: Sheet) -> list[Holding]:
    return [h for h in sheet.fitted if h.carried and (h.gear.weapon or h.gear.ordinary.ammunition)]


class PoisonWeapon(Deed, frozen=True):
    kind = "poison a weapon"
    creature: str
    dose: str
    weapon: str

    def play(self, play: Play) -> str:
        sheet = play.sheet(self.creature)
        dose = next((holding for holding in _doses(sheet) if holding.item.id == self.dose), None)
        weapon = next((holding for holding in _weapons(sheet) if holding.item.id == self.weapon), None)
        if not (dose and weapon):
            raise MusterError(f"{sheet.creature.name} no longer has that {'weapon' if dose else 'poison'}")
        poison, label = dose.gear.kind, f"{sheet.creature.name} poisons {weapon.name}"
        play.do(remove_item(play.table, self.dose, 1), quietly=True)
        play.delete(*(effect for effect in sheet.effects if (effect.entry, effect.on) == (COATED, self.weapon)))
        coat = Effect(id=play.table.new_id(), creature=self.creature, entry=COATED, choice=poison.name, on=self.weapon)
        play.put(replace(coat, passing=True, began=play.table.campaign.now))
        play.say(f"{label} with {poison.name.lower()}.", about=self.creature)
        if not sheet.has("has:poison-use") and play.percent(_SLIP):
            play.say(f"{sheet.creature.name} is careless with it.", about=self.creature)
            _expose(play, poison, self.creature)
        return label


def _expose(play: Play, poison: ItemKind, target: str) -> None:
    for attack in poison.special_attacks:
        ride(play, Special(Onslaught(poison.name, attack)), target)


def _coating(table: Table, swing: Swing) -> tuple[Effect, ItemKind] | None:
    """That of what is shot, or else of the weapon."""
    coats = {effect.on: effect for effect in swing.attacker.effects if effect.active and effect.entry == COATED}
    if not coats:
        return None
    wielding = swing.attack.wielding
    used = (holding.item.id for holding in (next_shot(swing.attacker, wielding), wielding.arm.holding) if holding)
    coat = next((coats[item] for item in used if item in coats), None)
    poison = next((kind for kind in table.library.items if coat and kind.name == coat.choice and _coats(kind)), None)
    return (coat, poison) if coat and poison else None


def _note(table: Table, swing: Swing) -> Swing:
    found = _coating(table, swing)
    return replace(swing, notes=(*swing.notes, f"poisoned with {found[1].name.lower()}")) if found else swing


def _after_swing(play: Play, struck: Struck) -> None:
    """A dose serves for one hit or one shot. An injury poison needs a wound."""
    swing, wielder = struck.swing, struck.swing.check.creature
    if not (found := _coating(play.table, swing)):
        return
    coat, poison = found
    slips = struck.outcome.natural == 1
    slips = slips and not play.test(stat_check(play.sheet(wielder), "save.ref", _SLIP_DC), "a slip").success
    if slips or struck.toll or swing.attack.kind == "ranged":
        play.delete(coat)
    if slips:
        _expose(play, poison, wielder)
    elif struck.toll and (struck.toll.amount or _CONTACT in poison.tags):
        _expose(play, poison, swing.check.opponent)


def _options(holdings: list[Holding]) -> Iterator[Option]:
    return (Option(holding.item.id, holding.name) for holding in holdings)


def _dose_options(table: Table, values: Values) -> Iterator[Option]:
    return _options(_doses(table.sheet(values["actor"])) if values["actor"] else [])


def _weapon_options(table: Table, values: Values) -> Iterator[Option]:
    return _options(_weapons(table.sheet(values["actor"])) if values["actor"] else [])


POISON_WEAPON = RuleAction(
    "Poison a weapon",
    "The dose serves for one hit or one shot. Without training in poison use, there is a 5% chance of exposure.",
    (
        ACTOR,
        OneOf("dose", "Poison", _dose_options, "it carries no contact or injury poison"),
        OneOf("weapon", "Weapon", _weapon_options, "it carries no weapon"),
    ),
    lambda table, actor, dose, weapon: perform(table, PoisonWeapon(creature=actor, dose=dose, weapon=weapon)),
    button="Apply",
)

PARTS = FightParts(
    adjustments=((Swing, _note),),
    hooks=((Struck, _after_swing),),
    moves=(
        Move(POISON_WEAPON, "Resources", offered=lambda table, f: bool(f.creature and _doses(table.sheet(f.creature)))),
    ),
)
