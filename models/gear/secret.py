"""What the players do not know of an item."""

import msgspec
from msgspec import Struct

from models.content.items import Design
from models.gear.item import SECRET, Item


class Secret(Struct, frozen=True, omit_defaults=True):
    """It is kept on the item, and so goes wherever that does."""

    unidentified: bool = False
    plain_name: str = ""  # if not the one that Muster gives it
    curse: str = ""
    curse_known: bool = False
    passes_for: Design | None = None  # what it seems to be once identified, until its curse is found

    @classmethod
    def of(cls, item: Item) -> "Secret":
        return msgspec.json.decode(item.mark(SECRET), type=cls) if item.mark(SECRET) else cls()

    def on(self, item: Item) -> Item:
        return item.marked(**{SECRET: "" if self == Secret() else msgspec.json.encode(self).decode()})

    @property
    def hides_curse(self) -> bool:
        return bool(self.curse) and not self.curse_known

    @property
    def hides_anything(self) -> bool:
        return self.unidentified or self.hides_curse


def gm_note(item: Item) -> str:
    secret = Secret.of(item)
    curse = secret.curse and f"{'hidden curse' if secret.hides_curse else 'cursed'}: {secret.curse}"
    return "; ".join(filter(None, ("unidentified" * secret.unidentified, curse)))
