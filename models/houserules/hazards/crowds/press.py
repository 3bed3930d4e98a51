"""What being in a crowd does to a creature's numbers, and keeping that true as the fight goes on."""

from msgspec.structs import replace

from models.actions.fight.health.conditions import effects_of, impose, lift
from models.actions.fight.play import Play
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.content.magic import Status
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.encounter.checks import without
from models.houserules.hazards.crowds.crowd import Crowd, Presence, crowds_in, fight_of, has_had_crowds, recorded_crowds
from models.stats.breakdown import Breakdown
from models.stats.modifier import BonusType, Modifier, Op

_COVER = "Cover"  # as the SRD's situations name theirs, so that the two do not add up
_TAGS = ("ends-with-the-fight", "plain-to-see")
IN_A_CROWD = Status(name="In a crowd", category="feature", summary="Half speed, and soft cover: +4 AC.", tags=_TAGS)
IN_A_HEAVY_CROWD = Status(
    name="In a heavy crowd",
    category="feature",
    summary="Half speed, and cover: +4 AC, +2 on Reflex saves, and no attacks of opportunity against you.",
    tags=_TAGS,
)
ENTANGLED = Status(
    name="Entangled in a crowd",
    summary="-2 on attacks, -4 Dex, half speed again, no running or charging, and Concentration DC 15 to cast. "
    "A move action buys a Reflex save or an Escape Artist check.",
    tags=_TAGS,
)
STATUSES = (IN_A_CROWD, IN_A_HEAVY_CROWD, ENTANGLED)

_SOFT = (
    Modifier("speed", BonusType.UNTYPED, 50, Op.SCALE, source="Crowd"),
    Modifier("ac", BonusType.UNTYPED, 4, source=_COVER),
)
_MODIFIERS = {
    IN_A_CROWD.id: _SOFT,
    IN_A_HEAVY_CROWD.id: (*_SOFT, Modifier("save.ref", BonusType.UNTYPED, 2, source=_COVER)),
    ENTANGLED.id: (
        Modifier("attack", BonusType.UNTYPED, -2, source="Entangled"),
        Modifier("ability.dex", BonusType.UNTYPED, -4, source="Entangled"),
        Modifier("speed, speed.*", BonusType.UNTYPED, 50, Op.SCALE, source="Entangled"),
    ),
}


def pressed(sheet: Sheet, sources: list[Source]) -> list[Source]:
    """The statuses have their numbers only through this, and so have none while the rules are off."""

    def read(source: Source) -> Source:
        if isinstance(status := source.gives, Status) and status.id in _MODIFIERS:
            return replace(source, gives=replace(status, modifiers=_MODIFIERS[status.id]))
        return source

    return list(map(read, sources))


def uncovered(found: Breakdown) -> Breakdown:
    cover = [part for part in found.parts if part.source == _COVER]
    return without(found, cover, "a crowd is no cover against itself") if cover else found


def is_entangled(table: Table, creature: str) -> bool:
    return bool(effects_of(table, creature, ENTANGLED.id))


def keep(play: Play, crowd: Crowd) -> None:
    play.put(crowd.record(play.table.campaign))
    keep_true(play)


def place(play: Play, crowd: Crowd, creature: str, presence: Presence | None) -> None:
    """In this crowd and no other; or, with no `presence`, in none."""
    for other in crowds_in(play.table, fight_of(play.table, crowd)):
        if creature in other.inside and not (presence and other.id == crowd.id):
            inside = {who: how for who, how in other.inside.items() if who != creature}
            play.put(replace(other, inside=inside).record(play.table.campaign))
            lift(play, creature, ENTANGLED.id)
    if presence:
        play.put(replace(crowd, inside=crowd.inside | {creature: presence}).record(play.table.campaign))
    keep_true(play)


def keep_true(play: Play, _: object = None) -> None:
    """Everyone in the running fight has the status of the crowd that they are in, and no other."""
    if not has_had_crowds(play.table):
        return
    crowds = recorded_crowds(play.table)
    due = {who: IN_A_HEAVY_CROWD if crowd.heavy else IN_A_CROWD for crowd in crowds for who in crowd.inside}
    for figure in Fight.now(play.table.campaign).figures:
        if not (creature := figure.creature):
            continue
        status = None if figure.gone else due.get(creature)
        kept = (status, ENTANGLED) if status else ()
        if stale := effects_of(play.table, creature, *(each.id for each in STATUSES if each not in kept)):
            play.delete(*stale)
        if status:
            impose(play, creature, status.id)
