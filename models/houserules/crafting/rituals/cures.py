"""Removing an affliction, by a ritual or by a Heal check."""

from msgspec.structs import replace

from models.actions.clock import pass_time
from models.actions.fight.play import Deed, Play
from models.actions.ledger import pay
from models.campaign.fight import figure_in_fight
from models.campaign.records import Setting
from models.campaign.table import Table
from models.content.characters import Feat
from models.content.items import Design
from models.content.spell_levels import least_casting
from models.core.change import Change
from models.core.clock import MINUTE
from models.core.dice import Dice
from models.core.errors import MusterError
from models.core.money import money_text
from models.core.words import uncapitalized
from models.creature.sheet import Sheet
from models.encounter.vitality import ABILITY_DAMAGED, NEGATIVE_LEVEL
from models.gear.price import cost
from models.houserules.crafting.rituals.afflictions import (
    LESSER_RESTORATION,
    RESTORATION,
    Affliction,
    afflictions_of,
    unmarked,
)
from models.houserules.fields import attempt, odds, rolled, skill_check
from models.houserules.rule import Settings

FEAT = Feat(
    name="Ritual Caster",
    summary="Out of combat and at a price, end a curse, poison, disease, spell, ability damage or negative level.",
    tags=("performs-rituals",),
)
_LESSER_CURE = Dice(1, 4)  # SRD, "Restoration, Lesser"
_RESULTS = {
    LESSER_RESTORATION: f"It cures {_LESSER_CURE} points.",
    RESTORATION: "All ability damage and negative levels go too.",
}


def terms(settings: Settings, table: Table, spell: str) -> tuple[int, int]:
    """The character level that a spell's ritual needs, and its cost in copper pieces."""
    level = least_casting(table.library.spells[spell], table.library)[0]
    scroll = cost(table.rulebook.outfitter.gear(Design(item="scroll", spell=spell)), table.library).price.total
    return max(1, level * int(settings["levels"]) - 1), scroll * int(settings["cost"]) // 100


def is_ritualist(sheet: Sheet) -> bool:
    return sheet.has("has:performs-rituals")


def _find(table: Table, patient: str, key: str) -> Affliction:
    sheet = table.sheet(patient)
    if found := next((each for each in (*afflictions_of(sheet), *unmarked()) if each.key == key), None):
        return found
    raise MusterError(f"{sheet.creature.name} no longer has that affliction")


def _price(settings: Settings, table: Table, caster: Sheet, found: Affliction) -> int:
    """What it costs this caster, if they can perform it."""
    (level, price), name = terms(settings, table, found.spell), caster.creature.name
    if not is_ritualist(caster):
        raise MusterError(f"{name} lacks the {FEAT.name} feat")
    if caster.level < level:
        ritual = table.library.spells[found.spell].name.lower()
        raise MusterError(f"the ritual of {ritual} needs character level {level}, and {name} has {caster.level}")
    return price


def _check_at_peace(table: Table, *creatures: str) -> None:
    for creature in creatures:
        if figure_in_fight(table.campaign, creature):
            raise MusterError(f"{table.creature(creature).name} is in a fight, and a ritual must wait for its end")


def perform_ritual(settings: Settings, table: Table, patient: str, affliction: str, caster: str) -> Change:
    _check_at_peace(table, caster, patient)
    found, sheet = _find(table, patient, affliction), table.sheet(caster)
    ritual = f"the ritual of {table.library.spells[found.spell].name.lower()}"
    paid = pay(table, caster, _price(settings, table, sheet, found), f"for {ritual}")
    change = replace(paid, label=f"{sheet.creature.name} performs {ritual}")
    return change.then(_cure(table.after(paid), patient, found)).then(_time_taken(settings, table))


class Treat(Deed, frozen=True, kw_only=True):
    kind = "treat"
    settings: dict[str, Setting]
    patient: str
    affliction: str
    healer: str
    dc: int

    def play(self, play: Play) -> str:
        _check_at_peace(play.table, self.healer, self.patient)
        found = _find(play.table, self.patient, self.affliction)
        outcome = play.roll(skill_check(play.table, self.healer, "heal", self.dc), final=True)
        label = f"{play.name(self.healer)} treats {play.name(self.patient)}"
        play.say(f"{label}: {rolled(outcome)}{'' if outcome.success else ', in vain'}.", outcome.detail)
        if outcome.success:
            play.do(_cure(play.table, self.patient, found))
        play.do(_time_taken(self.settings, play.table))
        return label


def treat(
    settings: Settings, table: Table, patient: str, affliction: str, caster: str, dc: int, die: int = 0
) -> Change:
    deed = Treat(settings=dict(settings), patient=patient, affliction=affliction, healer=caster, dc=dc)
    return attempt(table, deed, die)


def _time_taken(settings: Settings, table: Table) -> Change:
    return pass_time(table, int(settings["minutes"]) * MINUTE)


def _cure(table: Table, patient: str, found: Affliction) -> Change:
    sheet = table.sheet(patient)
    creature, gone = sheet.creature, [found.effect] if found.effect else []
    if found.spell == LESSER_RESTORATION:
        return _restore_some(table, sheet, found)
    if found.spell == RESTORATION:  # SRD: all ability damage and negative levels go with it
        also = (e for e in sheet.effects if e.active and e.entry in (ABILITY_DAMAGED, NEGATIVE_LEVEL))
        gone, creature = gone + [e for e in also if e not in gone], replace(creature, ability_damage={})
    name = uncapitalized(found.name.removesuffix(", not on the sheet"))
    return Change("", (creature,), tuple(gone), table.log(f"{creature.name} is rid of this affliction: {name}."))


def _restore_some(table: Table, sheet: Sheet, found: Affliction) -> Change:
    creature, roll = sheet.creature, _LESSER_CURE.roll(table.dice)
    log = table.log(f"{creature.name} recovers up to {roll} of this: {found.name}.")
    if effect := found.effect:
        left = effect.level - roll.total
        return Change("", (replace(effect, level=left),), log=log) if left > 0 else Change("", (), (effect,), log)
    damage = {name: points - roll.total * (name == found.ability) for name, points in creature.ability_damage.items()}
    return Change("", (replace(creature, ability_damage={a: n for a, n in damage.items() if n > 0}),), log=log)


def ritual_outlook(settings: Settings, table: Table, patient: str, affliction: str, caster: str) -> str:
    _check_at_peace(table, caster, patient)
    found = _find(table, patient, affliction)
    price, spell = money_text(_price(settings, table, table.sheet(caster), found)), table.library.spells[found.spell]
    return (
        f"As {spell.name.lower()}, for {price} and {settings['minutes']} minutes. {_RESULTS.get(spell.id, '')}".strip()
    )


def treatment_outlook(table: Table, patient: str, affliction: str, caster: str, dc: int, die: int) -> str:
    return f"{odds(skill_check(table, caster, 'heal', dc))}."
