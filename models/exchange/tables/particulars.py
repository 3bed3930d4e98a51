"""What a loot list says of one very item."""

import re

from msgspec.structs import replace

from models.content.items import Use
from models.core.names import choose
from models.core.words import counted
from models.exchange.tables.grid import Grid, Row, yes_or_no
from models.exchange.tables.numbers import Numbers
from models.exchange.tables.writing import PURSE
from models.gear.gear import Gear
from models.gear.item import Item
from models.gear.secret import Secret
from models.gear.uses import usual_use

_USES = {use.value: use for use in Use} | {"two hands": Use.BOTH_HANDS, "packed": Use.CARRIED, PURSE: Use.CARRIED}
_IN_USE = ("equipped", "wielded", "held")
_DAMAGE = re.compile(r"([0-9]{1,6}) damage", re.IGNORECASE)


def described(grid: Grid, numbers: Numbers, row: Row, item: Item, gear: Gear | None) -> Item:
    """The item with its use, charges, damage and secrets."""
    typed = row.text("use").lower()
    if typed in _IN_USE or yes_or_no(typed):
        item = replace(item, use=usual_use(gear, gear.size) if gear else Use.WORN)
    elif typed and yes_or_no(typed) is None:
        with grid.at(row, "use"):
            item = replace(item, use=_USES.get(typed) or _USES[choose("use", typed, _USES)])
    most = gear.kind.charges if gear else 0
    left = numbers.whole(Row(row.line, {"charges": row.text("charges").partition("/")[0].strip()}), "charges")
    if left is not None and left <= most:
        item = replace(item, charges_used=most - left)
    elif left is not None:
        grid.remark("differs", f"This item holds {counted(most, 'charge')}, not {left:,}.", row.line)
    if condition := row.text("condition"):
        damage = _DAMAGE.fullmatch(condition)
        item = replace(item, broken=condition.lower() == "broken", damage=int(damage[1]) if damage else 0)
        if not item.broken and not damage:
            grid.remark("unknown", f'Passed over the condition "{condition[:60]}".', row.line)
    hidden = grid.flag(row, "identified") is False or bool(grid.flag(row, "unidentified"))
    curse = row.text("curse") or row.text("hidden curse")
    return Secret(hidden, curse=curse, curse_known="curse" in row.cells).on(item) if hidden or curse else item
