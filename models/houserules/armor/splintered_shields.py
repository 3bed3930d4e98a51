"""A shield can be sacrificed to negate one blow."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.fight.fields import ACTOR
from models.actions.fight.moments import Blow
from models.actions.fight.play import Play
from models.actions.items import remove_item
from models.campaign.combat import FightParts, Move
from models.campaign.desk import RuleAction, Tick
from models.campaign.fight import figure_in_fight
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.entry import Feature
from models.core.change import Change
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.encounter.harm import WEAPON, through_defenses
from models.encounter.records import Figure
from models.encounter.vitality import can_act
from models.gear.inventory import Holding
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec
from models.houserules.state import State

_FEATURE = Feature(
    name="Splinter a shield",
    summary="If proficient and not surprised, give up your only shield to negate a blow, even after its damage.",
    category="defense",
)


class Spare(State, frozen=True):
    """Someone carries a spare shield for its owner."""

    kind = "splintered-shields/spare"


def _only_shield(sheet: Sheet) -> Holding | None:
    carried = sum(holding.item.count for holding in sheet.fitted if holding.carried and holding.gear.is_shield)
    return sheet.fitted.shields[0] if carried == 1 and sheet.fitted.shields else None


def shield_to_splinter(table: Table, creature_id: str) -> Holding | None:
    sheet, figure = table.sheet(creature_id), figure_in_fight(table.campaign, creature_id)
    shield = _only_shield(sheet)
    if not (shield and shield.gear.armor) or Spare.of(table.campaign, creature_id) or not can_act(sheet):
        return None
    surprised = figure and figure.surprised and figure.last_round is None
    training = "tower-shield" if shield.gear.armor.kind == "tower shield" else "shields"
    return shield if sheet.has(f"has:proficient:{training}") and not surprised else None


def _offer(settings: Settings, play: Play, blow: Blow) -> Blow | None:
    bearer, harm = blow.harm.target, blow.harm
    physical = any(portion.type == WEAPON for portion in harm.portions) and not blow.hit.swing.attack.touch
    asked = settings["who"] == "everyone" or play.table.creature(bearer).role in ("pc", "npc")
    if blow.negated or not (physical and asked and (shield := shield_to_splinter(play.table, bearer))):
        return None
    damage, left = through_defenses(play.sheet(bearer), harm).amount, play.sheet(bearer).hit_points_left
    if not damage or 100 * damage < int(settings["least"]) * left:
        return None
    name, what = play.name(bearer), shield.name
    if not play.agrees(f"{name}, with {left} hp, is about to take {damage}. Splinter the shield ({what})?", bearer):
        return None
    play.do(remove_item(play.table, shield.item.id), quietly=True)
    play.say(f"{name}'s shield is splintered: {what}.", about=bearer)
    return replace(blow, negated="the shield")


def set_spare(table: Table, actor: str, spare: bool) -> Change:
    record = Spare(id=f"{Spare.kind}/{actor}", owner=actor).record(table.campaign)
    text = f"{'Someone' if spare else 'Nobody'} carries a spare shield for {table.creature(actor).name}"
    if spare == bool(Spare.of(table.campaign, actor)):
        return Change(text)
    log = table.log(f"{text}.")
    return Change(text, (record,), log=log) if spare else Change(text, deleted=(record,), log=log)


def _badge(table: Table, figure: Figure) -> Iterator[str]:
    if figure.creature and Spare.of(table.campaign, figure.creature):
        yield "has a spare shield"


def _with_feature(sheet: Sheet, sources: list[Source]) -> list[Source]:
    return [*sources, Source(_FEATURE.name, _FEATURE, "class")] if _only_shield(sheet) else sources


_MOVE = Move(
    RuleAction(
        "Note a spare shield",
        "One who has a spare shield carried for them cannot splinter theirs.",
        (ACTOR, Tick("spare", "Someone carries one for them", True)),
        set_spare,
    ),
    "Resources",
    offered=lambda table, actor: bool(actor.creature and table.sheet(actor.creature).fitted.shields),
)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    parts = FightParts(hooks=((Blow, partial(_offer, settings)),), moves=(_MOVE,), badges=(_badge,))
    creature = replace(ruleset.creature, readings=(*ruleset.creature.readings, _with_feature))
    return replace(ruleset.fighting(parts), creature=creature)


RULE = HouseRule(
    id="splintered-shields",
    name="Splintered shields",
    topic="Weapons and armor",
    help=(
        "A proficient bearer who is not surprised may negate one physical attack, even after its damage is rolled, and "
        "the shield is destroyed. It is not open to one who carries a spare shield, or has one carried for them."
    ),
    rulings=(
        "A physical attack is one that deals weapon damage and is not a touch attack. The bearer must be able to act.",
        "Muster sees a spare in the bearer's own gear. Note one that a squire carries from the turn's menu.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("who", "Ask the campaign's characters, or monsters too", "characters", ("characters", "everyone")),
        SettingSpec("least", "Ask only at a blow of this percentage of the hit points left", 0),
    ),
    apply=_apply,
)
