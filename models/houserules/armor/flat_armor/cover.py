"""A shield's cover in a fight: against one attack as a reaction, or against all while its bearer dodges."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.moments import Hit
from models.actions.fight.once import has_used, use
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.table import Table
from models.creature.sheet import Sheet
from models.encounter.records import Figure
from models.encounter.swing import Swing
from models.encounter.vitality import can_act

COVER = {"buckler": 25, "light shield": 25, "heavy shield": 50, "tower shield": 75}
_REACTION = "shield"


def _cover(sheet: Sheet) -> int:
    armor = next((shield.gear.armor for shield in sheet.inventory.shields), None)
    return COVER[armor.kind] if armor and can_act(sheet) else 0


def _dodges(sheet: Sheet) -> bool:
    return sheet.has("when:total defense")


def _can_react(table: Table, sheet: Sheet) -> bool:
    return not (_dodges(sheet) or sheet.has("has:flat-footed") or has_used(table, sheet.creature.id, _REACTION))


def _adjust(table: Table, swing: Swing) -> Swing:
    if not (percent := _cover(swing.defender)):
        return swing
    if _dodges(swing.defender):
        return replace(swing, misses=(*swing.misses, ("the shield", percent)))
    note = f"a shield may stop it ({percent}%)"
    return replace(swing, notes=(*swing.notes, note)) if _can_react(table, swing.defender) else swing


def _react(play: Play, hit: Hit) -> Hit | None:
    """A player is asked. The GM's creatures raise theirs against the first hit."""
    bearer, percent = hit.swing.defender.creature, _cover(hit.swing.defender)
    if hit.negated or not percent or not _can_react(play.table, hit.swing.defender):
        return None
    question = f"{bearer.name} is hit. Use the round's reaction to raise the shield ({percent}%)?"
    if bearer.role == "pc" and not play.agrees(question, bearer.id, usually=True):
        return None
    use(play, bearer.id, _REACTION)
    if play.percent(percent):
        return replace(hit, negated=f"{bearer.name}'s shield ({percent}%)")
    play.say(f"{bearer.name}'s shield ({percent}%) does not stop it.", about=bearer.id)
    return None


def _badge(_: Table, figure: Figure) -> Iterator[str]:
    if _REACTION in figure.used:
        yield "shield used"


PARTS = FightParts(adjustments=((Swing, _adjust),), hooks=((Hit, _react),), badges=(_badge,))
