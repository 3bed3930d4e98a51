"""Getting, moving and parting with items."""

from collections.abc import Callable

from msgspec.structs import replace

from models.content.items import Design, Use
from models.content.library import Library
from models.gear.item import Item


def unpacked(item: Item, library: Library, new_id: Callable[[], str]) -> list[Item]:
    """The item; or, for a kit, its contents as real items, inside the first of them if that is a container."""
    contents = library.items[item.design.item].contents
    if not contents:
        return [item]
    first, *rest = (
        replace(item, id=new_id(), design=Design(item=inner, size=item.design.size), count=count * item.count, name="")
        for inner, count in contents.items()
    )
    if not library.items[first.design.item].container:
        return [first, *rest]
    return [first, *(replace(inner, container=first.id, use=Use.CARRIED) for inner in rest)]
