"""What a house rule offers at the table: actions with typed fields, and listings. The window draws them from this."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import uncapitalized

Values = Mapping[str, Any]  # by field id


class Option(NamedTuple):
    value: str
    text: str


class Field(Struct, frozen=True):
    id: str  # the keyword by which the action's function takes it
    label: str


class OneOf(Field, frozen=True):
    """A creature, an item or any other choice. Its options may depend on the fields before it."""

    options: Callable[[Table, Values], Iterable[Option]]
    lacking: str = "there is nothing to choose from"  # the refusal while it has no options
    fills: Callable[[Table, str], Values] | None = None  # what choosing an option puts in the fields after it


class Number(Field, frozen=True):
    default: int = 0
    least: int = 0
    most: int = 1_000_000
    unit: str = ""
    zero: str = ""  # what 0 stands for, such as "Muster rolls"


class Text(Field, frozen=True):
    hint: str = ""


class Tick(Field, frozen=True):
    default: bool = False


class RuleAction(Struct, frozen=True):
    label: str  # whole enough to stand alone in the palette: "Harvest Materia"
    help: str
    fields: tuple[Field, ...]
    run: Callable[..., Change]  # given the table, and each field as a keyword
    outlook: Callable[..., str] | None = None  # likewise; what it would cost or give, shown while the form is filled in
    button: str = ""  # a shorter label, for beside its listing
    pool: str = ""  # the key of a pool whose Use, on a sheet, opens this form with `actor` filled in

    def perform(self, table: Table, values: Values) -> Change:
        self._check(table, values)
        return self.run(table, **values)

    def foresee(self, table: Table, values: Values) -> str:
        self._check(table, values)
        return self.outlook(table, **values) if self.outlook else ""

    def _check(self, table: Table, values: Values) -> None:
        for field in self.fields:
            value, name = values[field.id], uncapitalized(field.label)
            if isinstance(field, OneOf):
                offered = [option.value for option in field.options(table, values)]
                if value not in offered:
                    raise MusterError(f"choose the {name} from the list" if offered else field.lacking)
            elif isinstance(field, Number) and not field.least <= value <= field.most:
                raise MusterError(f"the {name} must be from {field.least:,} to {field.most:,}")


class Heading(NamedTuple):
    title: str
    width: int = 0  # in digits; columns of width 0 share what is left
    align: Literal["<", "^", ">"] = "<"


class Line(Struct, frozen=True):
    key: str
    cells: tuple[str, ...]
    values: Values = {}  # what it fills in, in the forms of its listing's actions
    dim: bool = False


class Listing(Struct, frozen=True):
    title: str
    headings: tuple[Heading, ...]
    lines: Callable[[Table], Iterable[Line]]
    empty: str  # what to do first
    actions: tuple[RuleAction, ...] = ()  # Enter on a line opens the first
    group: str = ""  # listings of one group are shown together


class Desk(Struct, frozen=True):
    """All that one rule offers on one page of the window."""

    title: str
    page: str
    listings: tuple[Listing, ...]
    panel: str = ""  # on the Encounter page, an `EncounterPanel` under `views` that is drawn in place of the listings
    for_players: str = ""  # a `View` under `views` for the player window, which hides itself while it has nothing

    @property
    def actions(self) -> Iterator[RuleAction]:
        return iter({action.label: action for listing in self.listings for action in listing.actions}.values())
