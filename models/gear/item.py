"""An item that someone has."""

from msgspec.structs import replace

from models.content.items import Design, Use
from models.core.change import Record

ON_CARD = "on_card"  # the mark that an item's card prints
SECRET = "secret"  # the mark that holds what the players do not know of it


class Item(Record, frozen=True, kw_only=True):
    design: Design
    holder: str  # a creature; the contents of a container have its holder
    container: str | None = None
    use: Use = Use.CARRIED
    count: int = 1
    name: str = ""  # if not the name of its design
    charges_used: int = 0
    lit: bool = False
    goes_out: int | None = None  # while it is lit
    burn_left: int = 0  # rounds, in one that was put out
    damage: int = 0
    broken: bool = False  # it gives nothing until it is mended
    dropped: Use | None = None  # the use that it was in when it fell to the ground
    marks: tuple[tuple[str, str], ...] = ()  # what house rules keep about this very item, wherever it goes

    @property
    def is_dropped(self) -> bool:
        return self.dropped is not None and self.use is Use.STORED

    @property
    def mishaps(self) -> str:
        """Such as "3 damage, on the ground"."""
        harm = "broken" if self.broken else f"{self.damage} damage" if self.damage else ""
        return ", ".join(filter(None, (harm, "on the ground" * self.is_dropped)))

    def mark(self, name: str) -> str:
        return dict(self.marks).get(name, "")

    def marked(self, **marks: str) -> "Item":
        """An empty mark is taken off."""
        return replace(self, marks=tuple(sorted(pair for pair in (dict(self.marks) | marks).items() if pair[1])))
