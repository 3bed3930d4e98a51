"""The turn's commands for summoning by the GM's word, dismissing, and correcting a ward."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.effects import switch_effect
from models.actions.fight.fields import ACTOR
from models.actions.fight.play import perform
from models.actions.fight.wards.summoning import MOST_AT_ONCE, DismissSummons, Summon, lingering
from models.campaign.combat import FightParts, Move
from models.campaign.desk import Number, OneOf, Option, RuleAction, Values
from models.campaign.table import Table
from models.content.casing import lowered
from models.content.magic import Summonable
from models.core.change import Change
from models.core.words import counted
from models.creature.creature import Effect
from models.encounter.records import Figure
from models.encounter.summons import SUMMONED, summons_name

_GROUP = "Magic"


def _creatures(table: Table, _: Values) -> Iterator[Option]:
    return (Option(each.id, each.name) for each in table.library.creatures if not each.retired)


def _templates(table: Table, _: Values) -> Iterator[Option]:
    yield Option("", "None")
    yield from (Option(each.id, each.name) for each in table.library.templates if not (each.bond or each.retired))


def _summon(table: Table, actor: str, creature: str, template: str, number: int, level: int, rounds: int) -> Change:
    line = Summonable(creature=creature, template=template)
    return perform(table, Summon(summoner=actor, line=line, number=number, level=level, rounds=rounds or level))


def _foresee(table: Table, actor: str, creature: str, template: str, number: int, level: int, rounds: int) -> str:
    name = summons_name(Summonable(creature=creature, template=template), table.library)
    span = counted(rounds or level, "round")
    return f"{name} ×{number}, acting just after {table.creature(actor).name}, for {span}. Dispel DC {11 + level}."


def _tethers(table: Table, actor: str | None) -> list[Effect]:
    """One for each of its castings, whose creatures go together."""
    own = (e for e in table.campaign.where(Effect, "entry", SUMMONED) if e.active and actor in (e.caster, e.creature))
    return list({effect.casting: effect for effect in own}.values())


def _summons(table: Table, values: Values) -> Iterator[Option]:
    return (_named(table, effect) for effect in _tethers(table, values.get("actor")))


def _concentrated_on(table: Table, values: Values) -> Iterator[Option]:
    return (_named(table, effect) for effect in _tethers(table, values.get("actor")) if lingering(table, effect))


def _named(table: Table, effect: Effect) -> Option:
    others = len(table.campaign.where(Effect, "casting", effect.casting)) - 1 if effect.casting else 0
    return Option(effect.creature, table.creature(effect.creature).name + f" and {others} more" * bool(others))


def _wards(table: Table, values: Values) -> Iterator[Option]:
    for effect in table.campaign.where(Effect, "creature", values.get("actor")):
        if effect.active and effect.left is not None:
            name = table.library.lasting(effect.entry).name + f" ({effect.choice})" * bool(effect.choice)
            yield Option(effect.id, f"{name}: {counted(effect.left, effect.unit)}")


def set_left(table: Table, actor: str, ward: str, left: int) -> Change:
    effect = table.campaign.get(Effect, ward)
    if not left:
        return switch_effect(table, ward, False)
    name = lowered(table.library.lasting(effect.entry).name, table.library)
    text = f"{table.creature(actor).name}'s {name} has {counted(left, effect.unit)} left"
    return Change(text, (replace(effect, left=left),), log=table.log(f"{text}."))


def _can_summon(table: Table, actor: Figure) -> bool:
    return bool(actor.creature) and not actor.summoner


_SUMMON = RuleAction(
    "Summon a creature",
    "Any creature, by the GM's word: it spends nothing. Cast a spell (C) summons from a spell's list.",
    (
        ACTOR,
        OneOf("creature", "Creature", _creatures),
        OneOf("template", "Template", _templates),
        Number("number", "Number", 1, 1, MOST_AT_ONCE),
        Number("level", "Caster level", 5, 1, 99),
        Number("rounds", "Rounds", zero="1 a caster level"),
    ),
    _summon,
    _foresee,
    "Summon",
)
_DISMISS = RuleAction(
    "Dismiss a summons",
    "All that came by that casting vanish.",
    (ACTOR, OneOf("summons", "Summons", _summons, "it has summoned nothing")),
    lambda table, actor, summons: perform(table, DismissSummons(creature=summons)),
    button="Dismiss",
)
_STOP = RuleAction(
    "Stop concentrating on a summons",
    "It stays for the rounds that its spell allows after that.",
    (ACTOR, OneOf("summons", "Summons", _concentrated_on, "it is concentrating on no summons")),
    lambda table, actor, summons: perform(table, DismissSummons(creature=summons, at_once=False)),
    button="Stop",
)
_SET_LEFT = RuleAction(
    "Set what is left of a ward",
    "For images that a player rolled, or damage that was not dealt here.",
    (
        ACTOR,
        OneOf(
            "ward",
            "Ward",
            _wards,
            "it has no ward",
            lambda table, ward: {"left": table.campaign.get(Effect, ward).left},
        ),
        Number("left", "Left", most=9_999, zero="Used up"),
    ),
    set_left,
    button="Set",
)

PARTS = FightParts(
    moves=(
        Move(_SUMMON, _GROUP, offered=_can_summon),
        Move(_DISMISS, _GROUP, offered=lambda table, actor: any(_summons(table, {"actor": actor.creature}))),
        Move(_STOP, _GROUP, offered=lambda table, actor: any(_concentrated_on(table, {"actor": actor.creature}))),
        Move(_SET_LEFT, "Resources", offered=lambda table, actor: any(_wards(table, {"actor": actor.creature}))),
    )
)
