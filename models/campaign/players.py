"""What the players may see of a fight. The player window shows this and nothing else."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from models.campaign.fight import Fight
from models.campaign.roster import player_side
from models.campaign.skirmish import ranks_of
from models.campaign.table import Table
from models.content.magic import Spell, Status
from models.creature.creature import Creature, Effect
from models.creature.sheet import Sheet
from models.encounter.records import Figure
from models.encounter.unit import MEMBERS
from models.encounter.vitality import is_out, temporary_hit_points

_PLAIN_TO_SEE = "plain-to-see"  # anyone can tell it at a glance
_UNNOTICED = "unnoticed"  # even by its bearer
_HEALTH = ((100, "unhurt"), (75, "scratched"), (50, "hurt"), (25, "badly hurt"))
_STANDING = ("one of five left", "two of five left", "three of five left", "four of five left", "five, hurt")


class Seen(Struct, frozen=True):
    name: str
    friendly: bool = False
    health: str = ""  # a friend's hit points; a foe's in words
    conditions: tuple[str, ...] = ()
    down: bool = False


class Board(Struct, frozen=True):
    title: str
    order: tuple[Seen, ...] = ()
    acting: int | None = None  # places in the order
    upcoming: int | None = None


def board(table: Table) -> Board:
    """Between fights it has the party alone."""
    if not (fight := Fight.running(table.campaign)):
        from_party = player_side(table.campaign)
        return Board("The party", tuple(_friend(table, None, creature.id) for creature in from_party))
    shown = [figure for figure in fight.order if not figure.hidden]
    order = tuple(_seen(table, fight, figure) for figure in shown)
    number, acting = _present(fight, shown, order)
    upcoming = None
    if acting is not None:
        interrupted = [n for each in reversed(fight.encounter.interrupted) for n, f in enumerate(shown) if f.id == each]
        later = (n for n in range(acting + 1, len(shown)) if number or not shown[n].surprised)
        upcoming = next(
            (n for n in (*interrupted, *later, *range(len(shown))) if n != acting and not order[n].down), None
        )
    return Board(f"Round {number}" if number else "Surprise round", order, acting, upcoming)


def _present(fight: Fight, shown: list[Figure], order: tuple[Seen, ...]) -> tuple[int, int | None]:
    """The round, and whose turn it seems to be. While a hidden figure acts, the turn before its own seems to go on."""
    encounter, places = fight.encounter, {figure.id: place for place, figure in enumerate(shown)}
    for figure_id in (encounter.turn, *reversed(encounter.interrupted)):
        if figure_id in places:
            return encounter.round, places[figure_id]
    standing = [place for place in places.values() if not order[place].down]
    if done := [(number, n) for n in standing if (number := shown[n].last_round) is not None]:
        return max(done)
    aware = [place for place in standing if not shown[place].surprised]
    if not encounter.round and aware and len(aware) < len(standing):
        return 0, aware[0]
    return max(1, encounter.round), next(iter(standing), None)


def _seen(table: Table, fight: Fight, figure: Figure) -> Seen:
    side = fight.encounter.side(figure.side)
    if not figure.creature:
        return Seen(figure.name)
    if side.friendly:
        waiting = {"delay": ("delaying",), "ready": ("ready",)}.get(figure.waiting, ())
        seen = _friend(table, fight, figure.creature)
        return replace(seen, conditions=(*_ranks_in_words(table, figure), *seen.conditions, *waiting))
    sheet = table.sheet(figure.creature)
    if sheet.has("has:invisible"):
        return Seen(sheet.creature.name, health="unseen")
    plain = _names(table, (e for e in sheet.effects_in_force if _PLAIN_TO_SEE in table.library.lasting(e.entry).tags))
    health = next(_ranks_in_words(table, figure), health_in_words(sheet))
    return Seen(sheet.creature.name, False, health, plain, is_out(sheet))


def _ranks_in_words(table: Table, figure: Figure) -> Iterator[str]:
    """Anyone can count a unit."""
    if (ranks := ranks_of(table, figure)) and figure.creature and not is_out(table.sheet(figure.creature)):
        yield _STANDING[ranks.standing - 1] if ranks.pool < MEMBERS * ranks.each else "five, unhurt"


def health_in_words(sheet: Sheet) -> str:
    """Dead, dying and unconscious look alike."""
    if is_out(sheet):
        return "down"
    left, most = sheet.hit_points_left - sheet.creature.nonlethal, sheet.stat("hp").total
    return next((word for percent, word in _HEALTH if 100 * left >= percent * most), "barely standing")


def _friend(table: Table, fight: Fight | None, creature_id: str) -> Seen:
    sheet = table.sheet(creature_id)
    known, spare, bruises = table.ruleset.as_known(sheet), temporary_hit_points(sheet), sheet.creature.nonlethal
    health = f"{known.hit_points_left} / {known.stat('hp').total}"
    health += f" +{spare}" * bool(spare) + f", {bruises} nonlethal" * bool(bruises)
    names = _names(table, (effect for effect in sheet.effects_in_force if _is_known(table, fight, effect)))
    return Seen(sheet.creature.name, friendly=True, health=health, conditions=names, down=is_out(sheet))


def _is_known(table: Table, fight: Fight | None, effect: Effect) -> bool:
    """A character feels most conditions. A spell is known only if a friend cast it, or if it is a harmless one."""
    entry = table.library.lasting(effect.entry)
    if isinstance(entry, Status):
        timed = effect.ends is not None or _PLAIN_TO_SEE in entry.tags
        return (entry.category == "condition" or timed) and _UNNOTICED not in entry.tags
    if not isinstance(entry, Spell) or effect.on:
        return False
    if effect.caster:
        caster, figure = table.campaign.find(Creature, effect.caster), fight and fight.figure_of(effect.caster)
        if fight and figure:
            return fight.encounter.side(figure.side).friendly and not figure.hidden
        return caster is not None and caster.role == "pc"
    return "harmless" in f"{entry.save} {entry.resistance}" or entry.range.lower() == "personal"


def _names(table: Table, effects: Iterator[Effect]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(table.library.lasting(effect.entry).name.lower() for effect in effects))
