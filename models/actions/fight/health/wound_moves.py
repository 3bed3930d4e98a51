"""The GM's moves for dealing and curing what ails a creature. Most work outside a fight too."""

from collections.abc import Callable, Iterator
from typing import Literal, cast

from msgspec.structs import replace

from models.actions.effects import add_effect
from models.actions.fight.health import afflictions
from models.actions.fight.health.dying import Exert, FirstAid, first_aid_check, needs_aid
from models.actions.fight.health.each_turn import attach
from models.actions.fight.health.killing import CoupDeGrace
from models.actions.fight.health.raising import RaiseDead, level_of
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play, perform
from models.campaign.combat import FightParts, Move
from models.campaign.desk import Number, OneOf, Option, RuleAction, Text, Values
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.table import Table
from models.core import limits
from models.core.change import Change
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.core.words import counted, percent
from models.creature.creature import Creature, Effect
from models.creature.sheet import Sheet
from models.encounter.records import Figure
from models.encounter.vitality import can_act, is_dead, negative_levels
from models.stats.abilities import ABILITIES, Ability, Save

GROUP = "Wounds"
_Loss = Literal["damage", "drain", "cure damage", "cure drain", "levels", "cure levels", "slay"]
_SAVES = {"": "none", "fort": "Fortitude", "ref": "Reflex", "will": "Will"}
_DIE = Number("die", "d20", most=20, zero="Muster rolls")


def _sheets_in_play(table: Table) -> list[Sheet]:
    """Those in the fight that is running, and the campaign's own creatures."""
    fight = Fight.running(table.campaign)
    own = (creature.id for creature in table.campaign.all(Creature) if creature.role in ("pc", "npc"))
    return [table.sheet(each) for each in dict.fromkeys((*(fight.creatures if fight else ()), *own))]


def who(field_id: str, label: str, fits: Callable[[Sheet], object], lacking: str) -> OneOf:
    def options(table: Table, _: Values) -> Iterator[Option]:
        return (Option(sheet.creature.id, sheet.creature.name) for sheet in _sheets_in_play(table) if fits(sheet))

    return OneOf(field_id, label, options, lacking)


def anyone(fits: Callable[[Sheet], object]) -> Callable[[Table, Figure], bool]:
    """A move is offered while someone in the fight fits it."""
    return lambda table, actor: any(
        fits(table.sheet(each)) for each in Fight.of(table.campaign, actor.encounter).creatures
    )


class Afflict(Deed, frozen=True):
    kind = "afflict"
    creature: str
    loss: _Loss
    dice: str = "1"
    ability: Ability = "str"
    dc: int = 0

    def play(self, play: Play) -> str:
        creature, roll = self.creature, play.roll_dice(parse_dice(self.dice))
        if roll.faces:
            play.say(f"The dice come to {roll}.", about=creature)
        if (points := roll.total) < 1 and not roll.faces:
            raise MusterError("give a number of 1 or more, or dice such as 1d6")
        points, done = max(0, points), 1
        match self.loss:
            case "damage":
                afflictions.damage_ability(play, creature, self.ability, points)
            case "drain":
                afflictions.drain_ability(play, creature, self.ability, points)
            case "cure damage" | "cure drain":
                done = afflictions.restore_ability(play, creature, self.ability, points, self.loss == "cure drain")
            case "levels":
                afflictions.add_negative_levels(play, creature, points, self.dc)
            case "cure levels":
                done = afflictions.remove_negative_levels(play, creature, points)
            case "slay":
                afflictions.slay(play, creature)
        if points and not done:
            raise MusterError(f"{play.name(creature)} has none of that to cure")
        return f"{play.name(creature)}: {_STEPS.get(self.loss) or f'{self.ability.title()} {self.loss}'}"


_STEPS = {"levels": "negative levels", "cure levels": "cure negative levels", "slay": "slain"}


def _afflict(table: Table, target: str, loss: _Loss, dice: str = "", ability: Ability = "str", dc: int = 0) -> Change:
    return perform(table, Afflict(creature=target, loss=loss, dice=dice.strip() or "1", ability=ability, dc=dc))


def _first_aid(table: Table, actor: str, target: str, die: int) -> Change:
    return perform(table, FirstAid(healer=actor, patient=target), (die,) if die else ())


def _first_aid_odds(table: Table, actor: str, target: str, die: int) -> str:
    if not table.sheet(target).has("has:dying"):
        return "Stable already: tending takes no check."
    check = adjusted(table, first_aid_check(table.sheet(actor)))
    return f"Heal {check.bonus.total:+} against DC {check.dc and check.dc.total}: {percent(check.chance())}."


def _coup(table: Table, actor: str, target: str) -> CoupDeGrace:
    figure = figure_in_fight(table.campaign, actor)
    return CoupDeGrace(attacker=actor, target=target, row=figure.row if figure else None)


def _coup_odds(table: Table, actor: str, target: str) -> str:
    coup = _coup(table, actor, target)
    swing = coup.swing(table)
    dice = " + ".join(f"{each.dice} {each.label}".strip() for each in swing.dice(critical=True))
    return f"{swing.check.label}, for {dice or 'no damage'}. It kills {percent(coup.chance(table))} of the time."


def _grant(table: Table, target: str, dice: str) -> Change:
    roll = parse_dice(dice or "0").roll(table.dice)
    if not 0 < roll.total <= limits.NUMBER:
        raise MusterError("give a number of 1 or more, or dice such as 1d8+3")
    text = f"{table.creature(target).name} gains {counted(roll.total, 'temporary hit point')}"
    earlier = (e for e in table.sheet(target).effects if e.entry == "temporary-hit-points")
    cleared = Change(text, deleted=tuple(earlier), log=table.log(f"{text}."))
    granted = add_effect(table.after(cleared), target, "temporary-hit-points", roll.total, passing=True)
    return cleared.then(replace(granted, log=()))


def _revivals(table: Table, _: Values) -> Iterator[Option]:
    spells = sorted((spell for spell in table.library.spells if spell.revival), key=lambda s: (level_of(s), s.name))
    yield from (Option(spell.id, spell.name) for spell in spells)
    yield Option("fiat", "The GM's word, at no price")


def _effects(table: Table, values: Values) -> Iterator[Option]:
    effects = table.campaign.where(Effect, "creature", values["target"])
    return (Option(e.id, table.library.lasting(e.entry).name) for e in effects if e.active)


def _attached(table: Table, effect_id: str) -> Values:
    effect = table.campaign.get(Effect, effect_id)
    return {"reminder": effect.reminder, "dc": effect.dc}


def _attach(table: Table, target: str, effect: str, reminder: str, save: str, dc: int) -> Change:
    return attach(table, effect, reminder, cast(Save, save) if save in _SAVES else None, dc)


def _choices(field_id: str, label: str, texts: dict[str, str]) -> OneOf:
    return OneOf(
        field_id, label, lambda table, values: (Option(value or "none", text) for value, text in texts.items())
    )


def _is_alive(sheet: Sheet) -> bool:
    return not is_dead(sheet)


def _is_helpless(sheet: Sheet) -> bool:
    return sheet.has("has:helpless") and not is_dead(sheet)


def _is_disabled(sheet: Sheet) -> bool:
    return sheet.has("has:disabled")


_LIVING = who("target", "Who", _is_alive, "nobody is alive")
_ACTOR = who("actor", "By", can_act, "nobody can act")
_DICE = Text("dice", "How many", "A number or dice, such as 1d6")
_LOSSES = {"damage": "Damage", "drain": "Drain", "cure damage": "Cure damage", "cure drain": "Cure drain"}

FIRST_AID = RuleAction(
    "First aid",
    "A standard action and a Heal check make the dying stable. One who became stable alone needs only tending.",
    (_ACTOR, who("target", "Patient", needs_aid, "nobody is dying or untended"), _DIE),
    _first_aid,
    _first_aid_odds,
)
COUP_DE_GRACE = RuleAction(
    "Coup de grace",
    "A full-round action that provokes: a critical hit on the helpless, who then save (DC 10 + damage) or die.",
    (_ACTOR, who("target", "Victim", _is_helpless, "nobody is helpless")),
    lambda table, actor, target: perform(table, _coup(table, actor, target)),
    _coup_odds,
)
EXERT = RuleAction(
    "Strenuous act while disabled",
    "It costs 1 hit point. Attacks and spells in a fight cost theirs by themselves.",
    (who("actor", "Who", _is_disabled, "nobody is disabled"),),
    lambda table, actor: perform(table, Exert(creature=actor)),
)
TEMPORARY_HIT_POINTS = RuleAction(
    "Temporary hit points",
    "They are lost first, and take the place of any that were given here before. A spell's come with the spell.",
    (_LIVING, _DICE),
    _grant,
    button="Give",
)
ABILITY_LOSS = RuleAction(
    "Ability damage or drain",
    "Damage heals a point a night, and drain only by magic. Con 0 is death, and any other score of 0 is helpless.",
    (
        _LIVING,
        _choices("loss", "What", _LOSSES),
        _choices("ability", "Ability", {a: a.title() for a in ABILITIES}),
        _DICE,
    ),
    _afflict,
    button="Apply",
)
NEGATIVE_LEVELS = RuleAction(
    "Negative levels",
    "As many as its Hit Dice kill. With a DC, each calls for a Fortitude save after 24 hours, or a level is lost.",
    (_LIVING, _DICE, Number("dc", "DC", most=100, zero="No save: they stay")),
    lambda table, **values: _afflict(table, loss="levels", **values),
    button="Bestow",
)
RESTORE_LEVELS = RuleAction(
    "Remove negative levels",
    "Those that could cost a level go first.",
    (who("target", "Who", negative_levels, "nobody has a negative level"), _DICE),
    lambda table, **values: _afflict(table, loss="cure levels", **values),
    button="Remove",
)
SLAY = RuleAction(
    "Slay outright",
    "It dies, whatever its hit points.",
    (_LIVING,),
    lambda table, target: _afflict(table, target, "slay"),
    lambda table, target: f"{table.creature(target).name} dies, with no save.",
    "Slay",
)
RAISE = RuleAction(
    "Raise the dead",
    "As the spell does, with the level or Con that it costs, but with no slot or money spent.",
    (who("target", "Who", is_dead, "nobody is dead"), OneOf("spell", "As by", _revivals)),
    lambda table, target, spell: perform(table, RaiseDead(creature=target, spell=spell)),
    button="Raise",
)
EACH_TURN = RuleAction(
    "Reminder or save each turn",
    "Attach them to an effect. A successful save ends it.",
    (
        who("target", "Who", lambda sheet: any(effect.active for effect in sheet.effects), "nobody has an effect"),
        OneOf("effect", "Effect", _effects, "it has no effect", _attached),
        Text("reminder", "Reminder"),
        _choices("save", "Save", _SAVES),
        Number("dc", "DC", most=100, zero="The effect's own"),
    ),
    _attach,
    button="Attach",
)

PARTS = FightParts(
    moves=(
        Move(FIRST_AID, GROUP, offered=anyone(needs_aid)),
        Move(COUP_DE_GRACE, GROUP, offered=anyone(_is_helpless)),
        Move(
            EXERT,
            GROUP,
            offered=lambda table, actor: bool(actor.creature and _is_disabled(table.sheet(actor.creature))),
        ),
        Move(TEMPORARY_HIT_POINTS, GROUP),
        Move(ABILITY_LOSS, GROUP),
        Move(NEGATIVE_LEVELS, GROUP),
        Move(RESTORE_LEVELS, GROUP, offered=anyone(negative_levels)),
        Move(SLAY, GROUP),
        Move(RAISE, GROUP, offered=anyone(is_dead)),
        Move(EACH_TURN, GROUP),
    )
)
