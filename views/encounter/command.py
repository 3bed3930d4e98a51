"""Something that the GM can do in a fight, for its key, the turn's menu and the palette."""

from collections.abc import Callable

from msgspec import Struct

from models.core.errors import MusterError
from views.document import Document


class Command(Struct, frozen=True):
    label: str
    group: str
    key: str
    run: Callable[[], object]  # it may raise MusterError
    help: str = ""
    offered: Callable[[], bool] = lambda: True
    idle: bool = False  # it has nothing to act on: the menu leaves it out, and its key says why


def guarded(document: Document, run: Callable[..., object], *arguments: object) -> Callable[[], bool]:
    """A call that shows any refusal in the window, and gives whether there was none."""

    def call() -> bool:
        try:
            run(*arguments)
        except MusterError as error:
            document.refused.emit(str(error))
            return False
        return True

    return call
