"""Rituals: removing an affliction with a feat, time and costly materials, in place of a spell."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.clock import pass_time
from models.actions.fight.play import Deed, Play
from models.actions.ledger import pay
from models.campaign.desk import Desk, Field, Heading, Line, Listing, Number, OneOf, Option, RuleAction, Values
from models.campaign.fight import figure_in_fight
from models.campaign.records import Setting
from models.campaign.ruleset import Ruleset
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
from models.gear.price import cost
from models.houserules.crafting.rituals import afflictions as ills
from models.houserules.crafting.rituals.afflictions import Affliction, afflictions, unmarked
from models.houserules.credits import PLAYTEST
from models.houserules.fields import DIE, attempt, creature_field, odds, rolled, sheets, skill_check
from models.houserules.rule import HouseRule, Settings, SettingSpec

_FEAT = Feat(
    name="Ritual Caster",
    summary="Out of combat and at a price, end a curse, poison, disease, spell, ability damage or negative level.",
    tags=("performs-rituals",),
)
_LESSER_CURE = Dice(1, 4)  # SRD, "Restoration, Lesser"
_RESULTS = {
    ills.LESSER_RESTORATION: f"It cures {_LESSER_CURE} points.",
    ills.RESTORATION: "All ability damage and negative levels go too.",
}


def terms(settings: Settings, table: Table, spell: str) -> tuple[int, int]:
    """The character level that a spell's ritual needs, and its cost in copper pieces."""
    level = least_casting(table.library.spells[spell], table.library)[0]
    scroll = cost(table.rulebook.outfitter.gear(Design(item="scroll", spell=spell)), table.library).price.total
    return max(1, level * int(settings["levels"]) - 1), scroll * int(settings["cost"]) // 100


def _is_ritualist(sheet: Sheet) -> bool:
    return sheet.has("has:performs-rituals")


def _find(table: Table, patient: str, key: str) -> Affliction:
    sheet = table.sheet(patient)
    if found := next((each for each in (*afflictions(sheet), *unmarked()) if each.key == key), None):
        return found
    raise MusterError(f"{sheet.creature.name} no longer has that affliction")


def _price(settings: Settings, table: Table, caster: Sheet, found: Affliction) -> int:
    """What it costs this caster, if they can perform it."""
    (level, price), name = terms(settings, table, found.spell), caster.creature.name
    if not _is_ritualist(caster):
        raise MusterError(f"{name} lacks the {_FEAT.name} feat")
    if caster.level < level:
        ritual = table.library.spells[found.spell].name.lower()
        raise MusterError(f"the ritual of {ritual} needs character level {level}, and {name} has {caster.level}")
    return price


def _check_at_peace(table: Table, *creatures: str) -> None:
    for creature in creatures:
        if figure_in_fight(table.campaign, creature):
            raise MusterError(f"{table.creature(creature).name} is in a fight, and a ritual must wait for its end")


def perform(settings: Settings, table: Table, patient: str, affliction: str, caster: str) -> Change:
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
    if found.spell == ills.LESSER_RESTORATION:
        return _restore_some(table, sheet, found)
    if found.spell == ills.RESTORATION:  # SRD: all ability damage and negative levels go with it
        also = (e for e in sheet.effects if e.active and e.entry in (ills.DAMAGED, ills.NEGATIVE_LEVEL))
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


def _outlook(settings: Settings, table: Table, patient: str, affliction: str, caster: str) -> str:
    _check_at_peace(table, caster, patient)
    found = _find(table, patient, affliction)
    price, spell = money_text(_price(settings, table, table.sheet(caster), found)), table.library.spells[found.spell]
    return (
        f"As {spell.name.lower()}, for {price} and {settings['minutes']} minutes. {_RESULTS.get(spell.id, '')}".strip()
    )


def _odds(table: Table, patient: str, affliction: str, caster: str, dc: int, die: int) -> str:
    return f"{odds(skill_check(table, caster, 'heal', dc))}."


def _options(table: Table, values: Values) -> Iterator[Option]:
    marked = afflictions(table.sheet(values["patient"])) if values["patient"] else ()
    return (Option(each.key, each.name) for each in (*sorted(marked, key=lambda each: not each.harmful), *unmarked()))


def _lines(settings: Settings, table: Table) -> Iterator[Line]:
    for sheet in sheets(table):
        patient = sheet.creature.id
        for found in (each for each in afflictions(sheet) if each.harmful):
            level, price = terms(settings, table, found.spell)
            cells = (
                sheet.creature.name,
                found.name,
                table.library.spells[found.spell].name,
                str(level),
                money_text(price),
            )
            yield Line(f"{patient}:{found.key}", cells, {"patient": patient, "affliction": found.key})


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    ailing: tuple[Field, ...] = (creature_field("patient", "Patient"), OneOf("affliction", "Affliction", _options))
    headings = (Heading("Creature", 16), Heading("Affliction"), Heading("As the spell"))
    if settings["by"] == "heal":
        fields = (*ailing, creature_field("caster", "Healer"), Number("dc", "Its DC", 15, most=100), DIE)
        about = f"Out of combat. It takes {settings['minutes']} minutes, whether it works or not."
        action = RuleAction("Treat an affliction", about, fields, partial(treat, settings), _odds, "Treat")
    else:
        fields = (*ailing, creature_field("caster", "Caster", _is_ritualist, f"nobody has the {_FEAT.name} feat"))
        about = "Out of combat. The caster pays for the materials."
        action = RuleAction("Perform a ritual", about, fields, partial(perform, settings), partial(_outlook, settings))
    listing = Listing(
        "Afflictions",
        (*headings, *([Heading("Level", 5, "^"), Heading("Cost", 10, ">")] if settings["by"] == "ritual" else [])),
        partial(_lines, settings),
        "Nobody is afflicted. Ability damage, and effects such as Poisoned, Diseased and Cursed, are listed here.",
        (action,),
    )
    return replace(ruleset, desks=(*ruleset.desks, Desk("Rituals", "Workshop", (listing,))))


RULE = HouseRule(
    id="rituals",
    name="Rituals",
    topic="Crafting",
    help=(
        "Anyone with the Ritual Caster feat can, out of combat and for costly materials, remove an affliction: a "
        "curse, poison, disease, magical effect, ability damage or negative level. By a setting, a Heal check against "
        "the affliction's DC does it instead. The Workshop page has a tab that lists the afflicted."
    ),
    rulings=(
        "Each ritual matches the SRD spell for the job, needs a character level of twice the spell's level - 1, takes "
        "10 minutes, and costs what a scroll of it would.",
        "A ritual needs no caster level check. Lesser restoration's cures 1d4 points of one ability, and restoration's "
        "all ability damage and negative levels.",
        "The Heal check takes as long, but needs no feat, level or materials.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("by", "An affliction is removed by a ritual, or a Heal check", "ritual", ("ritual", "heal")),
        SettingSpec("levels", "Character levels for each level of the spell, less 1 in all", 2, most=4),
        SettingSpec("minutes", "Minutes that it takes", 10, least=1, most=1440),
        SettingSpec("cost", "Cost, in percent of a scroll's price", 100, most=1000),
    ),
    apply=_apply,
    content=lambda settings: (_FEAT, *ills.CONDITIONS),
)
