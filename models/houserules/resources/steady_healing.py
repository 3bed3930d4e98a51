"""Steady healing: one cure spread over the whole party and several rounds, which leaves the healer free."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from models.actions.events import CountReached, TimeReached
from models.actions.fight.health.conditions import effects_of, impose
from models.actions.fight.health.wounds import heal
from models.actions.fight.magic.casting import CastSpell, onslaught_of
from models.actions.fight.magic.results import Rolls
from models.actions.fight.moments import Struck
from models.actions.fight.play import Deed, Play, perform
from models.actions.spell_costs import spent, tradable
from models.campaign.combat import FightParts, Move
from models.campaign.desk import Desk, Heading, Line, Listing, OneOf, Option, RuleAction, Values
from models.campaign.fight import is_due
from models.campaign.routine import Cast
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.magic import Status
from models.core.change import Change, Event
from models.core.errors import MusterError
from models.core.words import counted, listed
from models.creature.creature import Effect
from models.creature.repertoire import Version
from models.creature.sheet import Sheet
from models.creature.spell_access import access_to, accesses
from models.creature.spell_list import listed_spell
from models.encounter.magic.onslaught import Onslaught, boosted, dice_of
from models.houserules.credits import PLAYTEST
from models.houserules.fields import creature_field
from models.houserules.resources.healers import is_cure, is_healer, party_of
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.houserules.state import State

_MENDING = "steady-healing"
_STATUS = Status(name="Steady healing", amount="hit points a round", summary="Regains that many hit points each round.")


class Course(State, frozen=True):
    """When the effect on its owner heals next."""

    kind = "steady-healing/course"
    due: int
    count: tuple[int, int] | None = None


class CureParty(Deed, frozen=True):
    kind = "steady-healing/cast"
    casting: CastSpell
    percent: int
    rounds: int

    def play(self, play: Play) -> str:
        caster = self.casting.casting.caster
        patients, onslaught = _patients(play.table, caster), _onslaught(play.table, self.casting)
        label, came_off = self.casting.cast(play)
        if not came_off:
            return label
        amount = _each_round(Rolls(play, onslaught).damage(onslaught.attack.failed.damage[0], label=""), self.percent)
        play.say(f"It heals the party {amount} a round for {counted(self.rounds, 'round')}.", about=caster)
        for patient in patients:
            impose(play, patient, _MENDING, self.rounds, amount)
            _mend(play, patient)
        return f"{label} on the party"


class Mend(Deed, frozen=True):
    kind = "steady-healing/mend"
    patients: tuple[str, ...]

    def play(self, play: Play) -> str:
        for patient in self.patients:
            _mend(play, patient)
        return _STATUS.name


def _mend(play: Play, patient: str) -> None:
    """Heal, and set the next round's healing. An effect that has been ended or dispelled heals no more."""
    campaign = play.table.campaign
    play.delete(*(course.record(campaign) for course in Course.of(campaign, patient)))
    for effect in effects_of(play.table, patient, _MENDING)[:1]:
        heal(play, patient, effect.level)
        if effect.ends is not None and campaign.now + 1 < effect.ends:
            course = Course(id=play.table.new_id(), owner=patient, due=campaign.now + 1, count=effect.count)
            play.put(course.record(campaign))


def _mend_those_due(table: Table, _: Event) -> Change:
    due = tuple(each.owner for each in Course.all(table.campaign) if is_due(table.campaign, each.due, each.count))
    return perform(table, Mend(patients=due)) if due else Change("")


def _deadlines(table: Table) -> Iterator[int]:
    return (course.due for course in Course.all(table.campaign))


def _each_round(rolled: int, percent: int) -> int:
    return max(1, rolled * percent // 100)


def _patients(table: Table, caster: str) -> list[str]:
    if found := [each for each in party_of(table, caster) if not effects_of(table, each, _MENDING)]:
        return found
    raise MusterError("steady healing is running already, and a second would do nothing")


def _cures(sheet: Sheet) -> dict[str, CastSpell]:
    """Those with dice that it has a slot for, by their words."""
    found = {}
    for access in accesses(sheet):
        own = [entry.version for entry in access.repertoire.prepared if not entry.used]
        own += (Version(spell.id) for spell in (access.known if access.method == "spontaneous" else ()))
        trades = (Version(spell.id) for spell in access.traded_for)
        traded = [(version, entry) for version in trades for entry in tradable(access, version)]
        for version, given_up in (*((version, None) for version in own), *traded):
            spell = sheet.library.spells[version.spell]
            if is_cure(spell) and spell.healing and spell.healing.dice:
                with suppress(MusterError):
                    slot = spent(access, version, None, given_up)[1]
                    words = f"{listed_spell(access, version, slot).name} ({access.name.lower()})"
                    if given_up and not sheet.rulebook.rules.spell_cost:
                        words += f", in place of {listed_spell(access, given_up.version, given_up.slot).name}"
                    found[words] = CastSpell(casting=Cast(sheet.creature.id, version, access.id), in_place_of=given_up)
    return found


def _onslaught(table: Table, deed: CastSpell) -> Onslaught:
    casting = deed.casting
    access = access_to(table.sheet(casting.caster), casting.character_class)
    return onslaught_of(table, casting, listed_spell(access, casting.version))


def _options(table: Table, values: Values) -> Iterator[Option]:
    return (Option(words, words) for words in (_cures(table.sheet(values["actor"])) if values["actor"] else ()))


def cure_party(settings: Settings, table: Table, actor: str, spell: str) -> Change:
    casting = _cures(table.sheet(actor))[spell]
    return perform(table, CureParty(casting=casting, percent=int(settings["share"]), rounds=int(settings["rounds"])))


def _outlook(settings: Settings, table: Table, actor: str, spell: str) -> str:
    names = listed(table.creature(each).name for each in _patients(table, actor))
    onslaught = _onslaught(table, _cures(table.sheet(actor))[spell])
    dice = dice_of(onslaught.attack.failed.damage[0])
    rolls = (boosted(dice, dice.count * face + dice.bonus, onslaught.metamagic) for face in (1, dice.sides))
    span = " to ".join(dict.fromkeys(str(_each_round(rolled, int(settings["share"]))) for rolled in rolls))
    return f"Of {dice}, {span} a round for {counted(int(settings['rounds']), 'round')}, to {names}."


def _heal_by_blow(percent: int, play: Play, struck: Struck) -> None:
    healer, amount = struck.swing.check.creature, struck.toll.amount * percent // 100 if struck.toll else 0
    party = party_of(play.table, healer) if amount and is_healer(play.sheet(healer)) else []
    if struck.swing.check.opponent not in party:
        worst = max((play.sheet(each) for each in party if each != healer), key=_share_lost, default=None)
        if worst and _share_lost(worst):
            play.say(f"{play.name(healer)}'s blow heals an ally.", about=healer)
            heal(play, worst.creature.id, amount)


def _share_lost(sheet: Sheet) -> Fraction:
    return Fraction(sheet.creature.damage + sheet.creature.nonlethal, max(1, sheet.stat("hp").total))


def _lines(table: Table) -> Iterator[Line]:
    for effect in (effect for effect in table.campaign.where(Effect, "entry", _MENDING) if effect.active):
        more = (effect.ends or 0) - next((c.due for c in Course.of(table.campaign, effect.creature)), effect.ends or 0)
        yield Line(effect.id, (table.creature(effect.creature).name, str(effect.level), counted(more, "round")))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    fields = (
        creature_field("actor", "Caster", is_healer, "nobody can cast a cure spell"),
        OneOf("spell", "Spell", _options, "no cure spell is left"),
    )
    about = "It heals at once, and again on this initiative count in each later round."
    cure = RuleAction(
        "Cure the whole party", about, fields, partial(cure_party, settings), partial(_outlook, settings), "Cast"
    )
    move = Move(cure, "Resources", offered=lambda table, f: bool(f.creature and _cures(table.sheet(f.creature))))
    hooks = ((Struck, partial(_heal_by_blow, int(settings["blow-share"]))),) if settings["blows"] else ()
    headings = Heading("Creature"), Heading("A round", 8, "^"), Heading("To come", 10)
    listing = Listing(
        _STATUS.name, headings, _lines, "None is running. A healer can cast a cure on the party.", (cure,)
    )
    return replace(
        ruleset.fighting(FightParts(hooks=hooks, moves=(move,))),
        reactions=(*ruleset.reactions, (TimeReached, _mend_those_due), (CountReached, _mend_those_due)),
        deadlines=(*ruleset.deadlines, _deadlines),
        desks=(*ruleset.desks, Desk(_STATUS.name, "Encounter", (listing,))),
    )


RULE = HouseRule(
    id="steady-healing",
    name="Steady healing",
    topic="Resources",
    help=(
        "Frees the healer's turns. A cure spell may be cast on the whole party instead, and heals each of them a "
        "little for 3 rounds. A second does nothing while one runs. By a setting, a healer's blows also heal an ally."
    ),
    rulings=(
        "Each round gives a quarter of the spell's one roll, rounded down, and at least 1. The first is given at once. "
        "A cure that rolls no dice, or that comes from an item, cannot be spread.",
        "The party is the caster's living allies in the fight; outside one, player characters and their companions.",
        "A blow heals a quarter of the damage that it deals, rounded down, to the ally who has lost the greatest share "
        "of their hit points. A healer is anyone with a cure spell prepared, known or to trade for.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("rounds", "Rounds that it heals for", 3, least=1),
        SettingSpec("share", "Percent of the roll each round", 25, least=1),
        SettingSpec("blows", "A healer's blows also heal an ally", False),
        SettingSpec("blow-share", "Percent of a blow's damage that it heals", 25, least=1),
    ),
    apply=_apply,
    content=lambda settings: (_STATUS,),
)
