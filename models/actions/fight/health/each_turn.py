"""Effects that call for something on each of a creature's turns: a save, damage, a roll on a table, a reminder."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.effects import switch_effect
from models.actions.fight.health.conditions import impose_at_least
from models.actions.fight.health.wounds import hurt
from models.actions.fight.moments import Healed, TurnBegins, Wounded
from models.actions.fight.play import Deed, Play, perform
from models.campaign.combat import FightParts
from models.campaign.table import Table
from models.content.magic import EachTurn
from models.content.strikes import rounds_in
from models.core.change import Change
from models.core.dice import Dice, parse_dice
from models.core.errors import MusterError
from models.creature.creature import Effect
from models.creature.labels import stat_label
from models.creature.sources import Source
from models.encounter.checks import stat_check
from models.encounter.harm import Harm, Portion
from models.encounter.records import Figure
from models.encounter.vitality import can_act, is_dead, tags_of
from models.stats.abilities import Save

ROLL, SKIP = "Roll", "Skip"
_MOST_DC = 100


def _terms(table: Table, effect: Effect) -> EachTurn | None:
    """Its entry's, with what the GM has attached."""
    terms = table.library.lasting(effect.entry).each_turn
    if effect.save_each_turn:
        return replace(terms or EachTurn(), save=effect.save_each_turn, dc=0, save_ends=True)
    return terms


class TurnOfEffect(Deed, frozen=True):
    """Its question stands by itself, so that the turn begins whether or not it is answered."""

    kind = "effect's turn"
    effect: str

    def play(self, play: Play) -> str:
        effect = play.table.campaign.find(Effect, self.effect)
        if not effect or not effect.active or not (terms := _terms(play.table, effect)):
            return "The effect has ended"
        who, name = effect.creature, play.table.library.lasting(effect.entry).name
        label = f"{play.name(who)}: {name.lower()}"
        if terms.save:
            saved = _saves(play, effect, terms, name)
            if saved and terms.save_ends:
                play.do(switch_effect(play.table, effect.id, False))
            if saved is not False:
                return label
        if terms.table and play.ask(f"{label}. Roll d% for this turn?", (ROLL, SKIP), who) == ROLL:
            roll = play.roll_dice(Dice(1, 100), name, who).total
            outcome = next((row.text for row in terms.table if roll <= row.up_to), "nothing happens")
            play.say(f"{label}, d% {roll}: {outcome}.", about=who)
            play.put(replace(effect, outcome=outcome))
        _suffer(play, effect, terms, name)
        return label


def _saves(play: Play, effect: Effect, terms: EachTurn, name: str) -> bool | None:
    """None if the GM skips it. A DC that is not known is asked for, once."""
    who, key, dc = effect.creature, f"save.{terms.save}", terms.dc or effect.dc
    question = f"{play.name(who)}, {name.lower()}: {stat_label(play.sheet(who), key)}"
    if dc:
        given = play.ask(f"{question} against DC {dc}?", (ROLL, SKIP), who)
    elif (given := play.ask(f"{question} against what DC?", (SKIP,), who, (1, _MOST_DC))) != SKIP:
        play.put(replace(effect, dc=(dc := int(given))))
    if given == SKIP:
        return None
    tags = tuple(f"vs:{word}" for word in terms.descriptors)
    return play.test(stat_check(play.sheet(who), key, dc, tags, effect.caster), name.lower()).success


def _suffer(play: Play, effect: Effect, terms: EachTurn, name: str) -> None:
    who, sheet = effect.creature, play.sheet(effect.creature)
    variables = {"caster_level": effect.level, "amount": effect.level, "rolled": effect.rolled}
    source, portions = Source(name, sheet.library.lasting(effect.entry), "effect", variables), []
    for damage in terms.damage:
        times, bonus = (sheet.modifiers.value(formula, source) for formula in (damage.times, damage.bonus))
        roll = play.roll_dice(parse_dice(damage.dice or "0").times(max(0, times)).plus(bonus))
        play.say(f"{name} on {play.name(who)}: {f'{roll} {damage.type}'.strip()}.", about=who)
        portions.append(Portion(max(0, roll.total), damage.type))
    for nonlethal in (False, True):
        if found := tuple(portion for portion in portions if (portion.type == "nonlethal") is nonlethal):
            hurt(play, Harm(target=who, portions=found, origin="hazard", nonlethal=nonlethal))
    lasts = rounds_in(terms.lasts, effect.level, lambda dice: play.roll_dice(dice).total) if terms.lasts else None
    for entry_id in terms.effects:
        if impose_at_least(play, who, entry_id, lasts):
            play.say(f"{sheet.library.lasting(entry_id).name} begins on {play.name(who)}.", about=who)


def _at_turn(play: Play, turn: TurnBegins) -> None:
    who = turn.figure.creature
    for effect in [effect for effect in play.sheet(who).effects if effect.active] if who else ():
        sheet, terms = play.sheet(effect.creature), _terms(play.table, effect)
        if is_dead(sheet):
            return
        if effect.reminder:
            play.say(f"{sheet.creature.name}: {effect.reminder}", about=effect.creature, hidden=True)
        if not terms or any(sheet.has(f"has:immune:{word}") for word in terms.descriptors):
            continue
        if not terms.table or can_act(sheet):  # a table says what it does with its turn
            play.do(perform(play.table, TurnOfEffect(effect=effect.id)))


def _when_healed(play: Play, healed: Healed) -> None:
    if play.sheet(healed.creature).hit_points_left > healed.before:
        _end_all(play, healed.creature, "ends-when-healed")


def _when_hurt(play: Play, wounded: Wounded) -> None:
    if wounded.toll.amount:
        _end_all(play, wounded.toll.harm.target, "ends-when-hurt")


def _end_all(play: Play, creature_id: str, tag: str) -> None:
    sheet = play.sheet(creature_id)
    for effect in (e for e in sheet.effects if e.active and tag in tags_of(sheet, e)):
        play.do(switch_effect(play.table, effect.id, False))


def attach(table: Table, effect_id: str, reminder: str, save: Save | None, dc: int) -> Change:
    """With neither a reminder nor a save, it takes off those that were there."""
    effect = table.campaign.get(Effect, effect_id)
    if save and not (dc or effect.dc):
        raise MusterError("a save needs a DC")
    changed = replace(effect, reminder=" ".join(reminder.split()), save_each_turn=save, dc=dc or effect.dc)
    name = table.library.lasting(effect.entry).name
    return Change(f"{table.creature(effect.creature).name}: {name}, each turn", (changed,))


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    effects = table.campaign.where(Effect, "creature", figure.creature) if figure.creature else ()
    return (text for effect in effects if effect.active for text in (effect.outcome, effect.reminder) if text)


PARTS = FightParts(hooks=((TurnBegins, _at_turn), (Healed, _when_healed), (Wounded, _when_hurt)), badges=(_badges,))
