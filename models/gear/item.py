"""An item that someone has."""

from models.content.items import Design, Use
from models.core.change import Record


class Item(Record, frozen=True, kw_only=True):
    design: Design
    holder: str  # a creature; the contents of a container have its holder
    container: str | None = None
    use: Use = Use.CARRIED
    count: int = 1
    name: str = ""  # if not the name of its design
    charges_used: int = 0
