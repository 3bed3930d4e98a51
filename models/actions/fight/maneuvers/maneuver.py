"""A deed that a figure does by choice, and the entry in the turn's menu that it comes from."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from models.actions.fight.fields import ACTOR
from models.actions.fight.maneuvers.footing import is_grappling
from models.actions.fight.play import Deed, Play, perform
from models.campaign.combat import Move
from models.campaign.desk import Field, Number, OneOf, Option, RuleAction, Tick, Values
from models.campaign.fight import figure_in_fight
from models.campaign.records import Setting
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.encounter.records import Figure
from models.encounter.vitality import can_act

SPECIAL, GRAPPLE, MOVEMENT, HANDS, RIDING = "Special attacks", "Grapple", "Movement", "Hands", "Riding"
WHICH_ATTACK = Number("attack", "Which attack of the round", default=1, least=1, most=4)
FLANKING = Tick("flanking", "Flanking")


class Maneuver(Deed, frozen=True, kw_only=True):
    actor: str

    def outlook(self, table: Table) -> str:
        return ""

    def told(self, play: Play, label: str) -> str:
        """Log the name of the step."""
        play.say(f"{label}.", about=self.actor)
        return label


def is_free(table: Table, creature: str) -> bool:
    return not is_grappling(table, creature)


def move(
    deed: Callable[..., Maneuver],
    label: str,
    help: str,
    *fields: Field,
    group: str = SPECIAL,
    key: str = "",
    when: Callable[[Table, str], object] = is_free,
    at_once: bool = False,
) -> Move:
    """The fields, after the actor, are the deed's own. One that is done `at_once` has no outlook."""

    def run(table: Table, **values: Setting) -> Change:
        if not can_act(sheet := table.sheet(str(values["actor"]))):
            raise MusterError(f"{sheet.creature.name} cannot act")
        return perform(table, deed(**values))

    def outlook(table: Table, **values: Setting) -> str:
        return deed(**values).outlook(table)

    def offered(table: Table, figure: Figure) -> bool:
        return bool(figure.creature and can_act(table.sheet(figure.creature)) and when(table, figure.creature))

    return Move(RuleAction(label, help, (ACTOR, *fields), run, None if at_once else outlook), group, key, offered)


def choice(
    field: str, label: str, options: Callable[[Table, Sheet], Iterable[Option]], lacking: str, of: str = "actor"
) -> OneOf:
    """A field whose options depend on the creature in an earlier one."""

    def listed(table: Table, values: Values) -> Iterable[Option]:
        creature = table.campaign.find(Creature, values.get(of))
        return options(table, table.sheet(creature.id)) if creature else ()

    return OneOf(field, label, listed, lacking)


def fixed_choice(field: str, label: str, options: Iterable[str]) -> OneOf:
    listed = tuple(Option(text, text) for text in options)
    return OneOf(field, label, lambda table, values: listed)


def engage(play: Play, actor: str, target: str) -> None:
    figure, aimed = (figure_in_fight(play.table.campaign, each) for each in (actor, target))
    if figure and aimed:
        row = figure.row if figure.row and figure.row.kind == "melee" else None
        play.put(replace(figure, target=aimed.id, row=row))
