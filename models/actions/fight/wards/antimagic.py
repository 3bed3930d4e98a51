"""What antimagic forbids in play. What it takes off a sheet is in `models.creature.suppression`."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.magic.spells import Casting
from models.actions.fight.moments import Swinging
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.table import Table
from models.core.errors import MusterError
from models.creature.sheet import Sheet
from models.encounter.magic.exposure import Exposure
from models.encounter.records import Figure

_WINKED_OUT = "has:winked-out"


def check_can_cast(sheet: Sheet) -> None:
    if sheet.suppression.antimagic:
        raise MusterError(f"{sheet.creature.name} is in antimagic, where no spell works")


def _stifle(play: Play, casting: Casting) -> Casting | None:
    """A lasting spell can be laid on one who is in antimagic, and waits. A cure is wasted."""
    check_can_cast(play.sheet(casting.onslaught.user))
    spell = casting.spell
    cures = spell.healing or spell.cures or spell.restores
    stifled = [t for t in casting.targets if cures and play.sheet(t.creature).suppression.antimagic]
    for target in stifled:
        play.say(
            f"{casting.spell.name} does nothing to {play.name(target.creature)}: in antimagic.", about=target.creature
        )
    return replace(casting, targets=tuple(t for t in casting.targets if t not in stifled)) if stifled else None


def _bar(table: Table, found: Exposure) -> Exposure:
    sheet, onslaught = found.sheet, found.onslaught
    if found.barred or not sheet.suppression.antimagic:
        return found
    if sheet.has(_WINKED_OUT):
        return Exposure(onslaught=onslaught, sheet=sheet, barred="winked out")
    magical = onslaught.spell or onslaught.supernatural or onslaught.penetration is not None
    return Exposure(onslaught=onslaught, sheet=sheet, barred="in antimagic") if magical else found


def _refuse_the_absent(play: Play, swinging: Swinging) -> None:
    for sheet in (swinging.swing.attacker, swinging.swing.defender):
        if sheet.has(_WINKED_OUT):
            raise MusterError(f"{sheet.creature.name} has winked out, until the antimagic goes")


def _badge(table: Table, figure: Figure) -> Iterator[str]:
    sheet = table.sheet(figure.creature) if figure.creature else None
    if sheet and sheet.suppression.antimagic and sheet.has(_WINKED_OUT):
        yield "winked out"


PARTS = FightParts(
    adjustments=((Exposure, _bar),), hooks=((Casting, _stifle), (Swinging, _refuse_the_absent)), badges=(_badge,)
)
