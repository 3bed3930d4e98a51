"""Resolving a spell or a special attack on many targets in one step."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from models.actions.fight.magic.results import Rolls, suffer
from models.actions.fight.magic.second_saves import set_sequel
from models.actions.fight.moments import Assailed
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Play
from models.actions.fight.wards.images import spell_is_fooled
from models.campaign.fight import Fight
from models.campaign.routine import Target
from models.campaign.skirmish import heads
from models.campaign.table import Table
from models.content.entry import SpecialAttack
from models.content.strikes import NOTHING
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.creature import Creature
from models.encounter.checks import Check
from models.encounter.magic.exposure import Exposure, exposure
from models.encounter.magic.onslaught import Onslaught
from models.encounter.vitality import is_dead

_CHECKS = ("attack", "resistance", "first_save", "save")


def exposure_of(table: Table, onslaught: Onslaught, target: str, volleys: int = 1, first: bool = True) -> Exposure:
    """As the rules in force have it."""
    user = table.sheet(onslaught.user) if table.campaign.find(Creature, onslaught.user) else None
    willing = onslaught.attack.willing and user is not None and are_allies(table, onslaught.user, target)
    found = exposure(onslaught, user, table.sheet(target), willing)
    found = adjusted(table, replace(found, volleys=volleys, percent=100 if first else onslaught.attack.others_percent))
    found = found if first else replace(found, sneak_attack=None)
    return replace(found, **{name: adjusted(table, check) for name in _CHECKS if (check := getattr(found, name))})


def are_allies(table: Table, first: str, second: str) -> bool:
    """Outside a fight, whoever is given such a spell is taken to want it."""
    fight = Fight.running(table.campaign)
    one, other = (fight.figure_of(first), fight.figure_of(second)) if fight else (None, None)
    return fight.are_allies(one, other) if fight and one and other else True


def assail(play: Play, onslaught: Onslaught, targets: Sequence[Target]) -> None:
    """SRD, "Invisibility": whatever has a foe among its targets is an attack."""
    for target in targets if onslaught.user else ():
        if not are_allies(play.table, onslaught.user, target.creature):
            play.review(Assailed(onslaught.user, target.creature, onslaught.is_aimed))


def volleys_at(onslaught: Onslaught, targets: Sequence[Target]) -> list[int]:
    """Missiles and rays that are not given to a target are dealt round among the rest. An area takes them all."""
    total = onslaught.volleys
    if onslaught.attack.area or onslaught.attack.volleys == 1 or not targets:
        return [total] * len(targets)
    left, open_places = total - sum(t.volleys for t in targets), [n for n, t in enumerate(targets) if not t.volleys]
    if left < len(open_places):
        raise MusterError(f"{onslaught.name} has only {counted(total, 'volley')} to share out")
    each, more = divmod(left, len(open_places) or 1)
    return [t.volleys or each + (open_places.index(place) < more) for place, t in enumerate(targets)]


def unleash(play: Play, onslaught: Onslaught, targets: Sequence[Target], rolls: Rolls | None = None) -> None:
    rolls = rolls or Rolls(play, onslaught)
    volleys = dict(zip((target.creature for target in targets), volleys_at(onslaught, targets), strict=True))
    for target in _within_hit_dice(rolls, list(volleys)):
        befall(rolls, exposure_of(play.table, onslaught, target, volleys[target], target == targets[0].creature))


def _within_hit_dice(rolls: Rolls, targets: list[str]) -> Iterator[str]:
    """SRD, "Sleep": the fewest Hit Dice first, and what is too little for a creature is wasted."""
    play, onslaught = rolls.play, rolls.onslaught
    if not onslaught.attack.hit_dice_in_all or not targets:
        yield from targets
        return
    left = rolls.amount(onslaught.attack.hit_dice_in_all, "Hit Dice")
    for target in sorted(targets, key=lambda target: play.sheet(target).level):
        found, members = exposure_of(play.table, onslaught, target), heads(play.table, target)
        times, together = (members, 1) if found.singly and not found.barred else (1, members if found.member else 1)
        needed = 0 if found.barred else together * max(1, play.sheet(target).level)
        for time in range(times):
            if needed > left:
                who = f"{'the rest of ' * bool(time)}{play.name(target)}"
                play.say(f"{onslaught.name} has too few Hit Dice left for {who}.", about=target)
                break
            left -= needed
            yield target


def befall(rolls: Rolls, found: Exposure, doubled: bool = False) -> None:
    """SRD, "Spell Resistance": it is checked once for a spell, however many volleys hit."""
    play, onslaught, target = rolls.play, rolls.onslaught, found.target
    if found.barred:
        play.say(f"{onslaught.name} does nothing to {play.name(target)}: {found.barred}.", about=target)
        return
    resistance = found.resistance
    for volley in range(found.volleys):
        critical = None if is_dead(play.sheet(target)) or spell_is_fooled(play, found) else _reaches(play, found)
        if critical is None:
            continue
        if resistance and not _overcomes(play, found):
            return
        resistance = None
        if found.first_save and _saves(play, found, found.first_save):
            continue
        saved = found.save is not None and _saves(play, found, found.save)
        if saved and found.evasion:
            play.say(f"{play.name(target)} evades it.", about=target)
        struck, critical = _vitals(play, found if volley == 0 else replace(found, sneak_attack=None), critical)
        suffer(rolls, struck, saved, volley, critical, doubled)
        shrugged_off = saved and onslaught.attack.incubates
        if onslaught.attack.later not in (None, NOTHING) and not found.singly and not shrugged_off:
            set_sequel(play, onslaught, target)
        for other in _scattered(play, onslaught):
            beam = replace(onslaught, name=other.name, attack=other, penetration=None, others=())
            befall(Rolls(play, beam), exposure_of(play.table, beam, target))


def _vitals(play: Play, found: Exposure, critical: bool) -> tuple[Exposure, bool]:
    """What is left of a sneak attack and a critical hit, after range and fortification."""
    name, plain = play.name(found.target), replace(found, sneak_attack=None)
    if found.sneak_attack and found.onslaught.attack.touch == "ranged":
        question = f"Is {name} within 30 ft, for a sneak attack?"
        found = found if play.agrees(question, found.onslaught.user, usually=True) else plain
    if (critical or found.sneak_attack) and play.percent(found.fortification):
        play.say(f"It finds no vital spot on {name}.", about=found.onslaught.user)
        return plain, False
    return found, critical


def _saves(play: Play, found: Exposure, check: Check) -> bool:
    outcome, name = play.roll(check, final=True), play.name(found.target)
    verdict = "success" if outcome.success else "failure"
    text = f"{name}, {check.label} against {found.onslaught.name}: {outcome}: {verdict}."
    play.say(text, outcome.detail, found.target, check.hidden)
    return outcome.success


def _reaches(play: Play, found: Exposure) -> bool | None:
    """None for a miss; else whether it is a critical hit."""
    onslaught, name, check = found.onslaught, play.name(found.target), found.attack
    outcome = play.roll(check, final=True) if check else None
    hit = outcome is None or outcome.success
    spoiled = play.spoiler(found.misses) if hit else ""
    if not check or not outcome:
        if spoiled:
            play.say(f"{onslaught.name} misses {name} for {spoiled}.", about=found.target)
        return None if spoiled else False
    threatens = hit and not spoiled and outcome.natural >= found.threat
    verdict = f"a miss for {spoiled}" if spoiled else "a threat" if threatens else "a hit" if hit else "a miss"
    text = f"{play.name(check.creature)} attacks {name}, {check.label}: {outcome}, {verdict}."
    play.say(text, outcome.detail, check.creature)
    if not threatens:
        return None if spoiled or not hit else False
    return play.confirms(check)


def _overcomes(play: Play, found: Exposure) -> bool:
    if not found.resistance:
        return True
    outcome = play.roll(found.resistance, final=True)
    verdict = "overcome" if outcome.success else "the spell fails"
    play.say(f"{play.name(found.target)}'s spell resistance: {outcome}: {verdict}.", outcome.detail, found.target)
    return outcome.success


def _scattered(play: Play, onslaught: Onslaught) -> list[SpecialAttack]:
    """SRD, "Prismatic Spray": a die with one face more than there are beams, on which two of them strike."""
    others, dice = onslaught.others, play.table.dice
    if not others:
        return []
    face = dice.randint(1, len(others) + 1)
    return [others[face - 1]] if face <= len(others) else [others[dice.randint(1, len(others)) - 1] for _ in range(2)]
