"""What one target faces from an onslaught: whether it can be affected at all, and each roll that stands in the way."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from models.content.entry import Case, Result, SpecialAttack
from models.content.strikes import NOTHING
from models.core.dice import Dice
from models.creature.extra_dice import extra_dice
from models.creature.modifiers import Subject
from models.creature.sheet import Sheet
from models.creature.situation import ALIGNMENT_WORDS, Assumed, Situation
from models.encounter.checks import NO_THREAT, Check, flat, stat_check
from models.encounter.harm import ENERGIES, is_stirred_by
from models.encounter.magic.onslaught import Onslaught, to_hit
from models.encounter.openings import (
    CONCEALMENT,
    INCORPOREAL_MISS,
    as_met_by,
    attacker_situation,
    fortification,
    is_denied_dex,
    is_incorporeal,
    miss_chances,
    natures,
)
from models.encounter.vitality import is_dead
from models.stats.abilities import Save
from models.stats.condition import parse_condition

_ALIGNED = tuple(f"vs:{word}" for word in ALIGNMENT_WORDS)  # these ask what the foe is, and not what the spell is
_REACH_THE_BODILESS = ("force", "positive energy", "negative energy")  # SRD, "Incorporeality"


class Share(Struct, frozen=True):
    """A result as it befalls one target. Of a failure that a save halves, only the `damage_only` is left."""

    result: Result
    percents: tuple[int, ...] = ()
    damage_only: bool = False

    def of(self, amount: int) -> int:
        """SRD, "Rounding Fractions": down at each step, and damage to no less than 1."""
        for percent in self.percents:
            amount = max(amount * percent // 100, min(1, amount, percent))
        return amount


class Exposure(Struct, frozen=True, kw_only=True):
    """A rule may adjust it: to bar a spell, for one."""

    onslaught: Onslaught
    sheet: Sheet
    barred: str = ""  # why it does nothing: "immune to poison"
    case: Case = Case()
    percent: int = 100  # of the damage, besides the case's own
    volleys: int = 1
    attack: Check | None = None
    threat: int = NO_THREAT
    sneak_attack: Dice | None = None  # that goes with its first volley
    fortification: int = 0  # the percent chance that a critical hit or a sneak attack is an ordinary one
    misses: tuple[tuple[str, int], ...] = ()  # each chance in percent that it fails, with its cause
    images: int = 0  # figments of the target, each as likely to be aimed at as it is
    member: int = 0  # if it is a hero's on a unit, the hit points of one of the five
    singly: bool = False  # and it befalls one member, not them all
    resistance: Check | None = None
    first_save: Check | None = None
    save: Check | None = None

    @property
    def target(self) -> str:
        return self.sheet.creature.id

    @property
    def evasion(self) -> int:
        """1 with evasion and 2 with improved evasion, where they count."""
        sheet, attack = self.sheet, self.onslaught.attack
        if not (self.save and (self.case.save or attack.save) == "ref" and attack.halves) or sheet.has("has:helpless"):
            return 0
        warded = any(sheet.has(f"has:evasion:{roll.type}") for roll in self.case.failed.damage)
        return 2 if sheet.has("has:improved-evasion") else int(warded or sheet.has("has:evasion"))

    def shares(self, saved: bool) -> list[Share]:
        case, whole = self.case, (self.percent, self.case.percent)
        found = [Share(case.always, whole)]
        if not saved:
            found.append(Share(case.failed, (*whole, 50) if self.evasion == 2 else whole))
        elif self.onslaught.attack.halves and not self.evasion and not _deals_damage(case.saved):
            found.append(Share(case.failed, (*whole, 50), damage_only=True))
        return [share for share in (*found, Share(case.saved if saved else NOTHING, whole)) if share.result != NOTHING]


def _deals_damage(result: Result) -> bool:
    return bool(result.damage or result.ability_damage)


def exposure(onslaught: Onslaught, user: Sheet | None, sheet: Sheet, willing: bool = False) -> Exposure:
    """One who is `willing` is touched without a roll, lowers its spell resistance and forgoes its save."""
    attack = onslaught.attack
    own = Case(always=attack.always, failed=attack.failed, saved=attack.saved)
    case = next((case for case in attack.cases if not _misfit(sheet, case) and (willing or not case.willing)), own)
    save = case.save or attack.save
    if case is not own and (case.failed, case.saved) == (NOTHING, NOTHING) and not attack.later:
        save = None
    rolls = (roll for result in (case.always, case.failed) for roll in result.damage)
    stirring = tuple(roll for roll in rolls if onslaught.is_magic and is_stirred_by(sheet, roll.type))
    if stirring and not is_dead(sheet):  # SRD, "Golem": there is no save, and the rest of the spell does nothing
        aim = _attack_roll(onslaught, user, sheet) if user and onslaught.is_aimed else None
        return Exposure(onslaught=onslaught, sheet=sheet, case=Case(always=Result(damage=stirring)), attack=aim)
    if barred := _barred(onslaught, sheet, case, save):
        return Exposure(onslaught=onslaught, sheet=sheet, barred=barred)
    if willing:
        return Exposure(onslaught=onslaught, sheet=sheet, case=case)
    damages = any(result.damage for result in (case.always, case.failed, case.saved))
    aimed, misses = user if onslaught.is_aimed else None, tuple(_misses(onslaught, user, sheet, case))
    vital = damages and not sheet.has("has:immune:critical hits")
    in_view = all(cause != CONCEALMENT for cause, _ in misses)
    return Exposure(
        onslaught=onslaught,
        sheet=sheet,
        case=case,
        attack=_attack_roll(onslaught, aimed, sheet) if aimed else None,
        threat=attack.threat if vital else NO_THREAT,
        sneak_attack=_sneak_attack(attack, aimed, sheet) if aimed and vital and in_view else None,
        fortification=fortification(sheet) if aimed else 0,
        misses=misses,
        resistance=_resistance(onslaught, sheet),
        first_save=save_against(onslaught, user, sheet, attack.first_save) if attack.first_save else None,
        save=save_against(onslaught, user, sheet, save, case.save_bonus) if save else None,
    )


def _misfit(sheet: Sheet, terms: SpecialAttack | Case) -> str:
    if not all(clause.holds(lambda tag: _has(sheet, tag)) for clause in parse_condition(terms.only)):
        return "not of a kind that it affects"
    if terms.most_hit_dice and sheet.level > int(terms.most_hit_dice):
        return "of too many Hit Dice"
    return "too hale" if terms.most_hit_points and sheet.hit_points_left > int(terms.most_hit_points) else ""


def _has(sheet: Sheet, tag: str) -> bool:
    """With two tags that follow from its numbers, and that no content gives."""
    if tag == "has:mindless":
        return sheet.score("int") is None
    if tag == "has:arcane-spells":
        return any(caster.casting.tradition == "arcane" for caster in sheet.casters)
    return sheet.has(tag)


def _barred(onslaught: Onslaught, sheet: Sheet, case: Case, save: Save | None) -> str:
    attack = onslaught.attack
    if is_dead(sheet):
        return "dead"
    if misfit := _misfit(sheet, attack):
        return misfit
    # Immunity to an energy stops that damage alone, and not the hail that comes with the cold.
    damages = any(result.damage for result in (case.always, case.failed))
    kinds = [kind for kind in attack.descriptors if not (damages and kind in ENERGIES)]
    names = [name for kind in kinds for name in (kind, f"{kind}s", f"{kind} effects")]
    names += [sheet.library.spells[onslaught.spell].name.lower()] if onslaught.spell else [onslaught.name.lower()]
    names += ["magic"] * (onslaught.penetration is not None and not sheet.has(f"has:open-to:{onslaught.spell}"))
    if immunity := next((name for name in names if sheet.has(f"has:immune:{name}")), ""):
        return f"immune to {immunity}"
    if save == "fort" and sheet.has("has:unliving") and not attack.objects and not case.always.damage:
        return "immune to what takes a Fortitude save"
    return ""


def save_against(onslaught: Onslaught, user: Sheet | None, sheet: Sheet, save: Save, bonus: int = 0) -> Check:
    kinds = [*onslaught.attack.descriptors, *(["spells", "spell-like abilities"] if onslaught.spell else [])]
    tags = [f"vs:{name}" for kind in kinds for name in (kind, f"{kind} effects")]
    tags = [*(tag for tag in tags if tag not in _ALIGNED), *(natures(user) if user else ())]
    check = stat_check(
        sheet, f"save.{save}", flat(onslaught.name, onslaught.dc), tuple(tags), onslaught.user if user else ""
    )
    about = (onslaught.name, *onslaught.attack.failed.effects, *["area"] * onslaught.attack.area)
    return replace(check, bonus=check.bonus.plus(onslaught.name, bonus), about=about)


def _resistance(onslaught: Onslaught, sheet: Sheet) -> Check | None:
    """SRD, "Spell Resistance": it never hinders the creature's own spells."""
    resistance = sheet.stat("spell_resistance")
    if onslaught.penetration is None or resistance.total <= 0 or onslaught.user == sheet.creature.id:
        return None
    return Check(
        creature=onslaught.user,
        label="Caster level check",
        bonus=flat("Caster level", onslaught.level).plus("Spell penetration", onslaught.penetration - onslaught.level),
        dc=resistance,
        opponent=sheet.creature.id,
        tags=("vs:spell resistance",),
    )


def _attack_roll(onslaught: Onslaught, user: Sheet, sheet: Sheet) -> Check:
    melee = onslaught.attack.touch != "ranged"
    defender = sheet.under(Situation((*natures(user), "vs:melee attacks" if melee else "vs:ranged attacks")))
    if is_denied_dex(defender, user, melee):
        defender = defender.under(Situation(assumed=(Assumed("flat-footed"),)))
    return Check(
        kind="attack",
        creature=onslaught.user,
        label=onslaught.name,
        bonus=as_met_by(defender, user, to_hit(user.under(Situation(natures(sheet))), onslaught), melee),
        dc=defender.stat("ac.touch" if onslaught.attack.touch else "ac"),
        opponent=sheet.creature.id,
    )


def _sneak_attack(attack: SpecialAttack, user: Sheet, sheet: Sheet) -> Dice | None:
    """A touch or a ray is an attack like any other. What attacks with a bonus of its own is not the user's aim."""
    if attack.attack_bonus is not None:
        return None
    user = user.under(attacker_situation(user, sheet, Situation(), attack.touch == "melee"))
    extras = extra_dice(user, Subject(tags=frozenset({f"attack:{attack.touch}"})))[0]
    return next((extra.dice for extra in extras if extra.label == "sneak attack"), None)


def _misses(onslaught: Onslaught, user: Sheet | None, sheet: Sheet, case: Case) -> Iterator[tuple[str, int]]:
    if user and onslaught.is_aimed:
        yield from miss_chances(user, sheet, frozenset(), onslaught.attack.touch == "melee")
    types = [roll.type for result in (case.always, case.failed) for roll in result.damage]
    corporeal = any(kind not in _REACH_THE_BODILESS for kind in types) and not (user and is_incorporeal(user))
    if corporeal and is_incorporeal(sheet) and onslaught.attack.trigger == "action":
        yield "incorporeality", INCORPOREAL_MISS
