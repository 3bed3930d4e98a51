"""Half Dead, Near Death, and waking from either."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.fight.health.afflictions import slay
from models.actions.fight.health.conditions import impose_at_least
from models.actions.fight.health.dying import Bleeding
from models.actions.fight.health.wound_moves import GROUP, anyone, who
from models.actions.fight.moments import Raising, StateChanged, Wounded
from models.actions.fight.play import Play
from models.campaign.combat import FightParts, Move
from models.campaign.desk import RuleAction
from models.campaign.table import Table
from models.content.magic import Status
from models.core.change import Change
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.encounter.checks import stat_check
from models.encounter.records import Figure
from models.encounter.vitality import DEAD, can_act, current_hit_points, derived, is_dead, srd_fallen
from models.houserules.rule import Settings
from models.houserules.state import State
from models.stats.modifier import BonusType, Modifier, Op

_OUT = ("loses-dex", "helpless", "out")
_HELPLESS = (
    Modifier("ability.dex", BonusType.UNTYPED, 0, Op.CAP, source="Helpless"),
    Modifier("ac", BonusType.UNTYPED, -4, when="vs:melee attacks", source="Helpless"),
)
HALF_DEAD = Status(
    name="Half Dead",
    summary="Unconscious, and losing 1 hp a round until magic, a Heal check or three rounds of care.",
    tags=("dying", *_OUT),
    modifiers=_HELPLESS,
)
STEADIED = Status(
    name="Half Dead but stable",
    summary="Unconscious until above 0 hp, but losing no more.",
    tags=("stable", *_OUT),
    modifiers=_HELPLESS,
)
NEAR_DEATH = Status(
    name="Near Death",
    summary="In a coma until above 0 hp. Any damage kills.",
    tags=("dies-of-any-damage", *_OUT),
    modifiers=_HELPLESS,
)
CONDITIONS = (HALF_DEAD, STEADIED, NEAR_DEATH)
_GROGGY = {HALF_DEAD.id: 3, STEADIED.id: 3, NEAR_DEATH.id: 10}  # rounds stunned on waking, and as many nauseated
_ROUNDS_OF_CARE = 3
_GUARDIANS, _GEAS = "Hostile guardians", "A geas"


class Care(State, frozen=True, kw_only=True):
    kind = "near-death/care"
    carer: str
    rounds: int = 0


class Waking(State, frozen=True, kw_only=True):
    """The last count that a creature began."""

    kind = "near-death/waking"
    rounds: int
    until: int
    cut_short: bool = False  # by dropping again


def brink(sheet: Sheet) -> int:
    """The hit points at which the save is made."""
    return -max(1, sheet.stat("hp").total // 2)


def fallen(sheet: Sheet, stable: bool) -> str:
    current, had = current_hit_points(sheet), derived(sheet)
    if NEAR_DEATH.id in had or current <= brink(sheet):
        return NEAR_DEATH.id
    if sheet.has("has:diehard") or sheet.has("has:ferocity") or (current == 0 and had.keys().isdisjoint(_GROGGY)):
        return srd_fallen(sheet, stable)
    return STEADIED.id if stable or current == 0 else HALF_DEAD.id


def _on_change(settings: Settings, play: Play, change: StateChanged) -> None:
    creature, campaign = change.creature, play.table.campaign
    last = next(iter(Waking.of(campaign, creature)), None)
    if not play.sheet(creature).has("has:dying"):
        play.delete(*(care.record(campaign) for care in Care.of(campaign, creature)))
    if last and campaign.now < last.until and not change.gained.isdisjoint(_GROGGY):
        play.put(replace(last, cut_short=True).record(campaign))
    if NEAR_DEATH.id in change.gained and DEAD not in change.lost:  # or the rule was off, and the save is long made
        save = stat_check(play.sheet(creature), "save.fort", int(settings["dc"]))
        if not play.test(save, "death").success:
            slay(play, creature)
    sheet, rounds = play.sheet(creature), max((_GROGGY.get(entry, 0) for entry in change.lost), default=0)
    if rounds and not is_dead(sheet) and current_hit_points(sheet) > 0:
        _wake(play, creature, max(rounds, last.rounds if last and last.cut_short else 0))


def _wake(play: Play, creature: str, rounds: int) -> None:
    """Nausea runs from the start, beneath the stun, so that the board shows when each will end."""
    impose_at_least(play, creature, "stunned", rounds)
    impose_at_least(play, creature, "nauseated", 2 * rounds)
    campaign = play.table.campaign
    waking = Waking(id=f"{Waking.kind}:{creature}", owner=creature, rounds=rounds, until=campaign.now + 2 * rounds)
    play.put(waking.record(campaign))
    play.say(f"{play.name(creature)} is stunned for {rounds} rounds, then nauseated for {rounds}.", about=creature)


def _on_wound(play: Play, wounded: Wounded) -> None:
    if wounded.toll.amount and NEAR_DEATH.id in wounded.conditions:
        slay(play, wounded.toll.harm.target, "hurt while Near Death")


def _on_bleeding(play: Play, bleeding: Bleeding) -> Bleeding:
    """Nobody becomes stable by luck."""
    campaign, helped = play.table.campaign, bleeding.helped
    for care in Care.of(campaign, bleeding.creature):
        if campaign.find(Creature, care.carer) and can_act(play.sheet(care.carer)):
            helped |= care.rounds + 1 >= _ROUNDS_OF_CARE
            play.put(replace(care, rounds=care.rounds + 1).record(campaign))
        else:
            play.delete(care.record(campaign))
    return replace(bleeding, chance=0, helped=helped)


def _on_raising(play: Play, raising: Raising) -> Raising:
    name = play.name(raising.creature)
    if play.ask(f"What is the price of raising {name}?", (_GUARDIANS, _GEAS), raising.creature) == _GEAS:
        play.say(f"{name} comes back under a geas.", about=raising.creature)
    else:
        play.say(f"Hostile guardians come for {name}, as from a summoning of spell level {raising.spell_level + 4}.")
    return replace(raising, hit_points=brink(play.sheet(raising.creature)), costs_level=False, condition=NEAR_DEATH.id)


def care_for(table: Table, actor: str, target: str) -> Change:
    """To begin, or for the one who is at it already, to leave off."""
    campaign, names = table.campaign, (table.creature(actor).name, table.creature(target).name)
    fresh = Care(id=f"{Care.kind}:{target}", owner=target, carer=actor)
    before = Care.find(campaign, fresh.id)
    if before and before.carer == actor:
        text = "{} stops caring for {}".format(*names)
        return Change(text, deleted=(before.record(campaign),), log=table.log(f"{text}."))
    text = "{} cares for {}".format(*names)
    return Change(text, (replace(before or fresh, carer=actor).record(campaign),), log=table.log(f"{text}."))


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    cares = Care.of(table.campaign, figure.creature) if figure.creature else ()
    return (f"cared for, {care.rounds} of {_ROUNDS_OF_CARE} rounds" for care in cares)


def _is_dying(sheet: Sheet) -> bool:
    return sheet.has("has:dying")


CARE = RuleAction(
    "Care for the Half Dead",
    "Three rounds of it stop the loss, with no check. Choose the same carer again to leave off.",
    (who("actor", "By", can_act, "nobody can act"), who("target", "Patient", _is_dying, "nobody is losing hit points")),
    care_for,
    lambda table, actor, target: "The patient is stable on the third round of care.",
    "Care",
)


def parts(settings: Settings) -> FightParts:
    return FightParts(
        hooks=(
            (StateChanged, partial(_on_change, settings)),
            (Wounded, _on_wound),
            (Bleeding, _on_bleeding),
            (Raising, _on_raising),
        ),
        moves=(Move(CARE, GROUP, offered=anyone(_is_dying)),),
        badges=(_badges,),
    )
