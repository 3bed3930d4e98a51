"""How near a creature is to death, and the conditions that follow from the state that it is in."""

from collections.abc import Callable, Iterator

from models.creature.creature import Effect
from models.creature.sheet import Sheet
from models.creature.sources import Source, usual_level
from models.encounter.bands import band_of, is_unit
from models.stats.abilities import ABILITIES, Ability

DEAD, DYING, STABLE, DISABLED = "dead", "dying", "stable", "disabled"
STAGGERED, UNCONSCIOUS, HELPLESS, UNTENDED = "staggered", "unconscious", "helpless", "untended"
NEGATIVE_LEVEL, ABILITY_DAMAGED, ABILITY_DRAINED = "negative-level", "ability-damaged", "ability-drained"
MIST = "driven-to-mist"
TEMPORARY = "special.temporary_hit_points"
FEARS = ("shaken", "frightened", "panicked")  # each is a condition, and the tag of whatever imposes it
FATIGUES = ("fatigued", "exhausted")  # likewise

Fallen = Callable[[Sheet, bool], str]  # the condition of one alive at 0 hit points or fewer, given whether it is stable


def srd_dead_at(sheet: Sheet) -> int:
    return -10


def srd_fallen(sheet: Sheet, stable: bool) -> str:
    """SRD, "Injury and Death", "Diehard" and "Ferocity"."""
    at_zero = current_hit_points(sheet) == 0
    if sheet.has("has:ferocity"):
        return "" if at_zero else "stable-but-fighting" if stable or sheet.has("has:diehard") else "dying-but-fighting"
    if at_zero or sheet.has("has:diehard") or (stable and DISABLED in derived(sheet)):
        return DISABLED
    return STABLE if stable else DYING


def is_dead(sheet: Sheet) -> bool:
    return sheet.has("has:dead")


def ends_at_zero(sheet: Sheet) -> bool:
    """What is not alive is destroyed at 0 hit points, as a unit is, and a swarm breaks up."""
    return sheet.has("has:unliving") or sheet.has("has:swarm") or sheet.has("has:ends-at-zero")


def is_out(sheet: Sheet) -> bool:
    """Dead, dying, unconscious or stone: no longer a part of the fight."""
    return sheet.has("has:out")


def can_act(sheet: Sheet) -> bool:
    return not (is_out(sheet) or sheet.has("has:no-actions") or sheet.load.burden.no_actions)


def time_of_death(sheet: Sheet) -> int | None:
    return next((effect.began for effect in sheet.effects if effect.active and effect.entry == DEAD), None)


def temporary_pools(sheet: Sheet) -> Iterator[tuple[Effect, int]]:
    """Each effect that still has temporary hit points to give, with how many."""
    for effect in (e for e in sheet.effects if e.active and not sheet.suppression.of_effect(e, sheet.library)):
        entry = sheet.library.lasting(effect.entry)
        for modifier in (modifier for modifier in entry.modifiers if modifier.target == TEMPORARY):
            level = effect.level or usual_level(sheet, entry)
            source = Source(
                entry.name, entry, "effect", {"caster_level": level, "amount": level, "rolled": effect.rolled}
            )
            if (left := sheet.modifiers.value(modifier.value, source) - effect.lost) > 0:
                yield effect, left


def temporary_hit_points(sheet: Sheet) -> int:
    """Those that are left. Two castings of one spell overlap, and different sources add up."""
    best: dict[str, int] = {}
    for effect, left in temporary_pools(sheet):
        best[effect.entry] = max(left, best.get(effect.entry, 0))
    return sum(best.values())


def current_hit_points(sheet: Sheet) -> int:
    """With the temporary ones."""
    return sheet.hit_points_left + temporary_hit_points(sheet)


def negative_levels(sheet: Sheet) -> int:
    return max(
        (effect.level for effect in sheet.effects if effect.active and effect.entry == NEGATIVE_LEVEL), default=0
    )


def own_score(sheet: Sheet, ability: Ability) -> int | None:
    """The score that it would have if it were not helpless, which only makes Str or Dex count as 0."""
    score = sheet.score(ability)
    if score != 0 or not sheet.has("has:helpless"):
        return score
    return sheet.but(effects=(e for e in sheet.effects if HELPLESS not in tags_of(sheet, e))).score(ability)


def tags_of(sheet: Sheet, effect: Effect) -> tuple[str, ...]:
    """Those of its entry, even while another effect overrides it."""
    return sheet.library.lasting(effect.entry).tags


def derived(sheet: Sheet) -> dict[str, Effect]:
    """By entry, the conditions that it has because of its state, and not because anyone laid them on it."""
    return {effect.entry: effect for effect in sheet.effects if effect.active and effect.derived}


def is_stable(sheet: Sheet) -> bool:
    """One that has lost hit points since it became stable is so no longer."""
    steadying = (effect for effect in sheet.effects if effect.active and STABLE in tags_of(sheet, effect))
    return any(not effect.derived or current_hit_points(sheet) >= effect.hit_points for effect in steadying)


def conditions_due(sheet: Sheet, dead_at: int | None, fallen: Fallen, stable: bool = False) -> set[str]:
    """All that its wounds, its lost scores and levels, and its mounting fear or fatigue call for."""
    current, nonlethal, spent = current_hit_points(sheet), sheet.creature.nonlethal, _spent_abilities(sheet)
    slain = any(effect.active and effect.entry == DEAD and not effect.derived for effect in sheet.effects)
    drained = negative_levels(sheet) >= max(1, sheet.level)
    if nonlethal >= current and sheet.has("has:breaks-up"):
        return {DEAD}
    if current <= 0 and sheet.has("has:turns-to-mist") and not slain:
        return {MIST}
    dead_at = 0 if ends_at_zero(sheet) else dead_at
    if slain or drained or "con" in spent or (dead_at is not None and current <= dead_at):
        return {DEAD}
    due = {fallen(sheet, stable or is_stable(sheet))} if current <= 0 else set()
    if nonlethal and nonlethal >= current and not due & {DYING, STABLE}:
        due.add(UNCONSCIOUS if nonlethal > current else "" if sheet.has("has:swarm") else STAGGERED)
    if current < 0 and UNTENDED in derived(sheet) and due & {STABLE, DISABLED}:
        due.add(UNTENDED)
    due.update(HELPLESS if ability in ("str", "dex") else UNCONSCIOUS for ability in spent)
    due.add(band_of(current, sheet.level) if is_unit(sheet) else "")
    return (due | {_compounded(sheet, FEARS), _compounded(sheet, FATIGUES)}) - {""}


def _spent_abilities(sheet: Sheet) -> list[Ability]:
    """Those that damage or drain has brought to 0."""
    sapped = {e.choice or "str" for e in sheet.effects if e.active and e.entry in (ABILITY_DAMAGED, ABILITY_DRAINED)}
    sapped.update(sheet.creature.ability_damage)
    return [ability for ability in ABILITIES if ability in sapped and own_score(sheet, ability) == 0]


def _compounded(sheet: Sheet, steps: tuple[str, ...]) -> str:
    """SRD, "Fear" and "Fatigued": what two or more causes come to together, if that is worse than any alone."""
    causes = {(e.entry, e.choice): tags_of(sheet, e) for e in sheet.effects if e.active and not e.derived}
    degrees = [degree for tags in causes.values() for degree, step in enumerate(steps, 1) if step in tags]
    worst = min(sum(degrees), len(steps))
    return steps[worst - 1] if worst > max(degrees, default=0) else ""
