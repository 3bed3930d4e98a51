"""The forecast of an encounter, from the exact odds of each kind of creature against each other kind."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import zip_longest

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.conditions import effects_of
from models.actions.fight.order.turns import FLAT_FOOTED
from models.campaign.fight import Fight
from models.campaign.skirmish import heads
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.sheet import Sheet
from models.encounter.bands import is_unit
from models.encounter.cures import cures, nature
from models.encounter.forecast import Part, Prospect, SideForecast, total
from models.encounter.records import Figure
from models.encounter.unit import MEMBERS
from models.encounter.vitality import can_act, is_out, temporary_hit_points

ASSUMPTIONS = (
    "Each round, everyone who is standing makes a full attack with the weapon they last used, or else their first. "
    "Spells and special attacks are left out, nobody is flat-footed, and the fallen are not taken out of the count. "
    "Everyone who has a cure, by spell, wand or potion, also uses their best one each round, and none is wasted."
)
SURROUNDING = 8  # the most that gang up on one creature
_MOST_PAIRINGS = 900


class _Kind(Struct):
    """Creatures of one side that fight alike, so that the first stands for them all."""

    figure: Figure
    sheets: list[Sheet]

    @property
    def name(self) -> str:
        first = self.sheets[0].creature.name
        return f"{first.rstrip('0123456789').strip() or first} ×{len(self.sheets)}" if self.sheets[1:] else first


class _Threat(Struct, frozen=True):
    """What one creature of a kind does to one of another in a round."""

    attacker: _Kind
    expected: Fraction
    if_all_hit: Fraction


def forecast(table: Table, encounter_id: str, focused: bool = False) -> list[SideForecast]:
    """Of each side that has anyone standing.

    Attacks are spread evenly over the foes, and cures go where the damage does. If `focused`, each creature's own
    prospect is for the worst case: the foes gang up on it, and it gets all the cures.
    """
    fight = Fight.of(table.campaign, encounter_id)
    kinds = _kinds(table, fight)
    hostile = [[other for other in kinds if not fight.are_allies(kind.figure, other.figure)] for kind in kinds]
    if sum(map(len, hostile)) > _MOST_PAIRINGS:
        raise MusterError(f"a forecast can weigh {_MOST_PAIRINGS} pairings of unlike creatures at most")
    unready = (e for kind in kinds for e in effects_of(table, kind.sheets[0].creature.id, FLAT_FOOTED))
    running = Fight.running(table.campaign)
    past_surprise = (replace(running.encounter, round=1),) if running and not running.encounter.round else ()
    table = table.after(Change("", past_surprise, tuple(unready)))
    targets = {kind.figure.id: sum(len(foe.sheets) for foe in foes) for kind, foes in zip(kinds, hostile, strict=True)}
    threats = {k.figure.id: [_threat(table, foe, k) for foe in foes] for k, foes in zip(kinds, hostile, strict=True)}
    sides = {kind.figure.side: [each for each in kinds if each.figure.side == kind.figure.side] for kind in kinds}
    order = [side.id for side in fight.encounter.sides]
    return [
        _side(side, fight.encounter.side(side).name, sides[side], threats, targets, focused)
        for side in sorted(sides, key=lambda side: [*order, side].index(side))
    ]


def _kinds(table: Table, fight: Fight) -> list[_Kind]:
    kinds: dict[bytes, _Kind] = {}
    for figure in fight.figures:
        if figure.creature and not figure.gone and not is_out(sheet := table.sheet(figure.creature)):
            likeness = _likeness(figure, sheet, heads(table, figure.creature))
            kinds.setdefault(likeness, _Kind(figure, [])).sheets.append(sheet)
    return list(kinds.values())


def _likeness(figure: Figure, sheet: Sheet, members: int) -> bytes:
    """All that its odds and its cures depend on."""
    creature, places = sheet.creature, {item.id: str(place) for place, item in enumerate(sheet.items)}
    bare = replace(creature, id="", name="", damage=0, nonlethal=0, rolls=()) if creature.role == "extra" else creature
    gear = [(item.design, item.use, item.count, item.charges_used) for item in sheet.items]
    effects = sorted((e.entry, e.level, e.choice) for e in sheet.effects if e.active and e.entry != FLAT_FOOTED)
    row = figure.row and replace(figure.row, arm=places.get(figure.row.arm, figure.row.arm))
    return msgspec.json.encode((figure.side, bare, gear, effects, row, min(figure.reaching, members)))


def _threat(table: Table, attacker: _Kind, defender: _Kind) -> _Threat:
    sheet, target = attacker.sheets[0], defender.sheets[0].creature.id
    for row in dict.fromkeys((attacker.figure.row, None)) if can_act(sheet) else ():
        try:
            made = swings(table, Strike(attacker=sheet.creature.id, target=target, row=row, full=True))
        except MusterError:  # it has lost that weapon, or has none at all
            continue
        odds = [(swing.expected_damage, swing.hit_chance) for swing in made]
        expected = sum((damage for damage, _ in odds), Fraction())
        return _Threat(attacker, expected, sum((damage / chance for damage, chance in odds if chance), Fraction()))
    return _Threat(attacker, Fraction(), Fraction())


def _spread(threats: list[_Threat], targets: dict[str, int]) -> tuple[Part, ...]:
    shares = ((t.attacker.name, t.expected * len(t.attacker.sheets) / targets[t.attacker.figure.id]) for t in threats)
    return tuple(share for share in shares if share[1])


def _ganged(threats: list[_Threat]) -> Iterator[Part]:
    room = SURROUNDING
    for threat in sorted(threats, key=lambda threat: -threat.expected):
        number, whole = min(room, len(threat.attacker.sheets)), threat.attacker.name
        if number and threat.expected:
            yield whole if number == len(threat.attacker.sheets) else f"{number} of {whole}", number * threat.expected
        room -= number


class _Healers(Struct):
    """What those of one side and one nature can do for each other."""

    first: list[Part]
    schedule: list[Fraction]
    stock: list[Part]


def _healers(kinds: list[_Kind], patients: int, worth: Fraction) -> _Healers:
    """`worth` is how much shows of a hero's cure for one creature, which on a unit is a fifth."""
    found = _Healers([], [], [])
    for kind in kinds:
        number = len(kind.sheets)
        own = [(cure.points * min(cure.targets, patients) * number, cure) for cure in cures(kind.sheets[0])]
        own = [(p * worth if cure.targets == 1 and not is_unit(kind.sheets[0]) else p, cure) for p, cure in own]
        own.sort(key=lambda pair: -pair[0])
        found.first += [(f"{kind.name}: {cure.name}", points) for points, cure in own[:1]]
        for name in dict.fromkeys(cure.name for _, cure in own):
            alike = [(points, cure.uses) for points, cure in own if cure.name == name]
            uses = sum(uses for _, uses in alike)
            found.stock.append((f"{kind.name}: {name} ×{uses}", sum((p * n for p, n in alike), Fraction())))
        rounds = (points for points, cure in own for _ in range(min(cure.uses, 1000)))
        found.schedule = [a + b for a, b in zip_longest(found.schedule, rounds, fillvalue=Fraction())]
    return found


def _hit_points(sheet: Sheet) -> tuple[Part, ...]:
    creature = sheet.creature
    parts = {
        "Hit points": sheet.stat("hp").total,
        "Temporary hit points": temporary_hit_points(sheet),
        "Damage": -creature.damage,
        "Nonlethal damage": -creature.nonlethal,
    }
    return tuple((name, Fraction(value)) for name, value in parts.items() if value)


def _mending(sheet: Sheet) -> tuple[Part, ...]:
    rates = ("Fast healing", sheet.stat("fast_healing").total), ("Regeneration", sheet.stat("regeneration").total)
    return tuple((name, Fraction(rate)) for name, rate in rates if rate > 0)


def _side(
    key: str, name: str, kinds: list[_Kind], threats: dict[str, list[_Threat]], targets: dict[str, int], focused: bool
) -> SideForecast:
    spread = {kind.figure.id: _spread(threats[kind.figure.id], targets) for kind in kinds}
    members, everyone = list[Prospect](), _Healers([], [], [])
    for energy in dict.fromkeys(nature(kind.sheets[0]) for kind in kinds):
        kin = [kind for kind in kinds if nature(kind.sheets[0]) == energy]
        patients = sum(len(kind.sheets) for kind in kin)
        wounds = [
            (total(spread[k.figure.id]) * len(k.sheets), Fraction(1, MEMBERS if is_unit(k.sheets[0]) else 1))
            for k in kin
        ]
        on_all = sum((damage for damage, _ in wounds), Fraction())
        shown = sum((damage * worth for damage, worth in wounds), Fraction()) / on_all if on_all else Fraction(1)
        shared = _healers(kin, patients, shown)
        by_worth = {worth: _healers(kin, 1 if focused else patients, worth) for worth in {worth for _, worth in wounds}}
        for kind, (_, worth) in zip(kin, wounds, strict=True):
            healers = by_worth[worth]
            own = threats[kind.figure.id]
            taken = tuple(_ganged(own)) if focused else spread[kind.figure.id]
            members += _members(kind, own, taken, healers, Fraction(1) if focused else total(taken) / (on_all or 1))
        schedule = [a + b for a, b in zip_longest(everyone.schedule, shared.schedule, fillvalue=Fraction())]
        everyone = _Healers(everyone.first + shared.first, schedule, everyone.stock + shared.stock)
    by_attacker: dict[str, Fraction] = {}
    for kind in kinds:
        for attacker, damage in spread[kind.figure.id]:
            by_attacker[attacker] = by_attacker.get(attacker, Fraction()) + damage * len(kind.sheets)
    mended = ((k.name, min(total(_mending(k.sheets[0])), total(spread[k.figure.id])) * len(k.sheets)) for k in kinds)
    whole = Prospect(
        key=key,
        name=name,
        hit_points=tuple((k.name, sum((total(_hit_points(s)) for s in k.sheets), Fraction())) for k in kinds),
        taken=tuple(by_attacker.items()),
        mending=tuple((f"{who}, by itself", rate) for who, rate in mended if rate),
        cures=tuple(everyone.first),
        schedule=tuple(everyone.schedule),
    )
    return SideForecast(whole, tuple(members), tuple(everyone.stock))


def _members(
    kind: _Kind, threats: list[_Threat], taken: tuple[Part, ...], healers: _Healers, share: Fraction
) -> Iterator[Prospect]:
    bursts = ((threat.attacker.sheets[0].creature.name, threat.if_all_hit) for threat in threats)
    model = Prospect(
        key="",
        name="",
        hit_points=(),
        taken=taken,
        mending=_mending(kind.sheets[0]),
        cures=tuple((name, points * share) for name, points in healers.first if share),
        schedule=tuple(points * share for points in healers.schedule if share),
        burst=max(bursts, key=lambda burst: burst[1], default=("", Fraction())),
    )
    return (replace(model, key=s.creature.id, name=s.creature.name, hit_points=_hit_points(s)) for s in kind.sheets)
