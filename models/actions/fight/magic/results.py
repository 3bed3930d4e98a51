"""What an onslaught does to a target once the dice have decided: damage, afflictions, conditions and death."""

from msgspec.structs import replace

from models.actions.effects import add_effect
from models.actions.fight.health.afflictions import add_negative_levels, damage_ability, drain_ability, slay
from models.actions.fight.health.conditions import effects_of, kept_apart, take_stock
from models.actions.fight.health.wounds import hurt
from models.actions.fight.moments import MemberAfflicted, Slaying
from models.actions.fight.parts import parts
from models.actions.fight.play import Play
from models.actions.forms import take_form
from models.content.casing import lowered
from models.content.entry import DamageRoll, Result, Stage
from models.content.magic import Spell, Status
from models.content.strikes import lasts_at_all, rounds_in
from models.core.clock import parse_span, span_text
from models.creature.creature import Effect
from models.creature.forms import manner_name
from models.creature.time_left import time_left
from models.encounter.harm import Harm
from models.encounter.magic.exposure import Exposure, Share
from models.encounter.magic.odds import bare_harm, portions
from models.encounter.magic.onslaught import Onslaught, boosted, dice_of
from models.encounter.unit import MEMBERS
from models.encounter.vitality import DEAD, is_dead, own_score

PETRIFIED = "petrified"


class Rolls:
    """The dice of one onslaught. Over an area, one roll of damage serves every target of a volley."""

    def __init__(self, play: Play, onslaught: Onslaught) -> None:
        self.play, self.onslaught = play, onslaught
        self._shared: dict[tuple[DamageRoll, int], int] = {}

    def damage(self, roll: DamageRoll, volley: int = 0, critical: bool = False, label: str | None = None) -> int:
        label = roll.type if label is None else label
        if critical or not self.onslaught.attack.area:
            return self.amount(roll, label, critical)
        if (roll, volley) not in self._shared:
            self._shared[roll, volley] = self.amount(roll, label)
        return self._shared[roll, volley]

    def amount(self, roll: DamageRoll, label: str, twice: bool = False) -> int:
        onslaught, dice = self.onslaught, dice_of(roll).times(1 + twice)
        rolled = self.play.roll_dice(dice, f"{onslaught.name} {label}".strip(), onslaught.user)
        amount = boosted(dice, rolled.total, onslaught.metamagic)
        if dice.count:
            raised = f", which metamagic makes {amount}" if amount > max(0, rolled.total) else ""
            self.play.say(f"{onslaught.name} rolls {f'{rolled} {label}'.strip()}{raised}.", about=onslaught.user)
        return amount

    def rounds(self, span: str) -> int | None:
        onslaught, library = self.onslaught, self.play.table.library
        rounds = rounds_in(span, onslaught.level, lambda dice: dice.roll(self.play.table.dice).total)
        extended = "doubles-duration" in onslaught.metamagic and lasts_at_all(library.spells[onslaught.spell])
        return rounds and rounds * (1 + extended)


def suffer(
    rolls: Rolls, exposure: Exposure, saved: bool, volley: int = 0, critical: bool = False, doubled: bool = False
) -> None:
    """A `critical` touch doubles damage; with a natural weapon's, what it drains is `doubled`."""
    play, shares = rolls.play, exposure.shares(saved)
    offered = None if exposure.singly else _slaying(rolls, exposure, saved, critical)
    if offered and play.review(offered).handled:
        return
    rolled = offered.damage if offered and saved else None
    dealt = _wound(play, rolled or _harm(rolls, exposure, shares, volley, critical), shares)
    for share in shares:
        if exposure.singly:
            _befall_one_member(rolls, exposure, share, dealt)
            continue
        if not is_dead(play.sheet(exposure.target)):
            _afflict(rolls, exposure, share, doubled)
        if not share.damage_only:
            _finish(rolls, exposure, share.result, dealt if share.result.damage else 1 + doubled)


def _befall_one_member(rolls: Rolls, exposure: Exposure, share: Share, dealt: int) -> None:
    play, onslaught = rolls.play, rolls.onslaught
    if not share.damage_only and not is_dead(play.sheet(exposure.target)):
        play.review(MemberAfflicted(exposure.target, share.result, onslaught.name))
    for entry_id in share.result.gains if dealt or not share.result.damage else ():
        _impose(rolls, onslaught.user, entry_id, None, amount=min(exposure.member, max(1, MEMBERS * dealt)))


def _harm(rolls: Rolls, exposure: Exposure, shares: list[Share], volley: int = 0, critical: bool = False) -> Harm:
    amounts = (
        (roll, share.of(rolls.damage(roll, volley, critical))) for share in shares for roll in share.result.damage
    )
    found = tuple(portion for each, amount in amounts for portion in portions(exposure.onslaught, each, amount))
    if found and exposure.sneak_attack:  # of the spell's own type, and neither multiplied nor halved
        user = exposure.onslaught.user
        roll = rolls.play.roll_dice(exposure.sneak_attack, "sneak attack", user)
        rolls.play.say(f"Sneak attack: {roll}.", about=user)
        found += (replace(found[0], amount=roll.total),)
    return replace(bare_harm(exposure, critical), portions=found)


def _slaying(rolls: Rolls, exposure: Exposure, saved: bool, critical: bool) -> Slaying | None:
    """A save against death or stone, for a rule that may resolve it in a way of its own."""
    onslaught, failed = exposure.onslaught, exposure.case.failed
    petrifies = PETRIFIED in failed.effects or ("petrification" in onslaught.attack.descriptors and failed.effects)
    if not exposure.save or not (failed.kills or petrifies):
        return None
    if not any(kind is Slaying for kind, _ in parts(rolls.play.table).hooks):
        return None  # and no dice are rolled for nobody to read
    lesser = _harm(rolls, exposure, exposure.shares(saved=True), critical=critical)
    return Slaying(
        exposure.target,
        onslaught.name,
        saved,
        onslaught.user,
        onslaught.level,
        lesser if lesser.portions else None,
        DEAD if failed.kills else PETRIFIED,
        onslaught.dc,
    )


def _wound(play: Play, harm: Harm, shares: list[Share]) -> int:
    """The damage dealt, up to what it takes to kill."""
    if not harm.portions:
        return 0
    sheet = play.sheet(harm.target)
    if any(share.result.spares for share in shares):
        spare, kept = max(0, sheet.hit_points_left - 1), []
        for portion in harm.portions:
            kept.append(replace(portion, amount=min(portion.amount, spare)))
            spare -= kept[-1].amount
        harm = replace(harm, portions=tuple(kept))
    return min(hurt(play, harm).amount, sheet.hit_points_left - play.table.ruleset.combat.ends_at(sheet))


def _afflict(rolls: Rolls, exposure: Exposure, share: Share, doubled: bool) -> None:
    play, onslaught, target, result = rolls.play, rolls.onslaught, exposure.target, share.result

    def points(dice: str, label: str) -> int:
        return share.of(rolls.amount(DamageRoll(dice=dice), label, doubled))

    for ability, dice in result.ability_damage.items():
        damage_ability(play, target, ability, points(dice, f"{ability.title()} damage"))
    if share.damage_only:
        return
    for ability, dice in result.ability_drain.items():
        drain_ability(play, target, ability, points(dice, f"{ability.title()} drain"))
    lasts = rolls.rounds(result.lasts) if result.lasts else None
    lasts = min(lasts, parse_span(result.longest)) if lasts and result.longest else lasts
    if result.negative_levels:
        levels = points(result.negative_levels, "negative levels")
        add_negative_levels(play, target, levels, onslaught.dc, lasts)
    for entry_id in result.effects:
        _impose(rolls, target, entry_id, lasts, onslaught.choice * (entry_id == onslaught.spell))
    _impose_stages(rolls, target, result.stages)


def _impose_stages(rolls: Rolls, target: str, stages: tuple[Stage, ...]) -> None:
    before = 0
    for stage in stages:
        rounds = rolls.rounds(stage.lasts) if stage.lasts else None
        if rounds is not None:
            before = rounds = rounds // (1 + stage.halved) + before * stage.runs_on
        amount = rolls.amount(stage.amount, "") if stage.amount else 0
        for entry_id in stage.effects:
            _impose(rolls, target, entry_id, rounds, stage.choice, amount)


def _impose(rolls: Rolls, target: str, entry_id: str, rounds: int | None, choice: str = "", amount: int = 0) -> None:
    """A condition that the target has already is never made shorter."""
    play, entry = rolls.play, rolls.play.table.library.lasting(entry_id)
    if is_dead(play.sheet(target)):
        return
    if isinstance(entry, Status) and play.sheet(target).has(f"has:immune:{entry.immunity}"):
        play.say(f"{play.name(target)} is immune to {entry.immunity}.", about=target)
        return
    cause = rolls.onslaught
    if apart := kept_apart(play.table, target, entry_id, cause.user, cause.spell, cause.name):
        choice = apart
    elif isinstance(entry, Status) and not entry.amount and rounds is not None:
        ends = play.table.campaign.now + rounds
        if any(effect.ends is None or effect.ends > ends for effect in effects_of(play.table, target, entry_id)):
            play.say(f"{play.name(target)} is {lowered(entry.name, play.table.library)} already.", about=target)
            return
    effect = lay(
        play, rolls.onslaught, target, entry_id, rounds, choice, amount, passing=not rolls.onslaught.attack.willing
    )
    span = "" if effect.ends is None else f", for {span_text(effect.ends - play.table.campaign.now)}"
    span = span if effect.fights is None else f", {time_left(effect, play.table.campaign.now)}"
    play.say(f"{entry.name} begins on {play.name(target)}{span}.", about=target)
    take_stock(play, target)


def lay(
    play: Play,
    onslaught: Onslaught,
    target: str,
    entry_id: str,
    rounds: int | None = None,
    choice: str = "",
    amount: int = 0,
    on: str | None = None,
    passing: bool = False,
) -> Effect:
    """Start an effect that remembers who laid it, and how. Nothing is logged."""
    own, entry = entry_id == onslaught.spell, play.table.library.lasting(entry_id)
    level = onslaught.level if isinstance(entry, Spell) else amount
    rounds = onslaught.lasts if own and rounds is None else rounds
    if choice and isinstance(entry, Spell) and manner_name(entry):
        play.do(take_form(play.table, target, entry_id=entry_id, form_id=choice, level=level), quietly=True)
    change = add_effect(play.table, target, entry_id, level, choice, on, rounds, passing=passing)
    begun = next(record for record in change.put if isinstance(record, Effect) and record.entry == entry_id)
    effect = replace(
        begun, caster=onslaught.user, dc=onslaught.dc, rolled=amount or begun.rolled, metamagic=onslaught.feats * own
    )
    if onslaught.spell and not own:
        effect = replace(effect, spell=onslaught.spell, cast_at=onslaught.level)
    play.do(replace(change, put=tuple(effect if record is begun else record for record in change.put)), quietly=True)
    return effect


def _finish(rolls: Rolls, exposure: Exposure, result: Result, dealt: int) -> None:
    """Its user gains by what it `dealt`: the damage, or for a drain 1, and 2 on a critical hit."""
    play, onslaught, target = rolls.play, rolls.onslaught, exposure.target
    sheet = play.sheet(target)
    sapped = any(own_score(sheet, ability) == 0 for ability in result.ability_damage)
    spent = sapped or (bool(result.damage) and sheet.hit_points_left <= 0)
    if (result.kills or (result.destroys and spent)) and not is_dead(sheet):
        slay(play, target, onslaught.name)
    if result.note:
        play.say(f"{onslaught.name}, on {play.name(target)}: {result.note}", about=target)
    for entry_id in result.gains if onslaught.user and dealt > 0 else ():
        _impose(rolls, onslaught.user, entry_id, None, amount=dealt)
