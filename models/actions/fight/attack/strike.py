"""Attacking a target: from the weapon and the circumstances to the damage dealt."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.health.wounds import hurt
from models.actions.fight.moments import Attacked, Blow, Hit, Struck, Swinging
from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.table import Table
from models.content.magic import Lasting, Status
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.attack_table import attack_of, row_of
from models.creature.attacks import Attack
from models.creature.creature import AttackRow, Grip
from models.creature.routine import full_attack
from models.creature.sheet import Sheet
from models.creature.situation import Situation
from models.encounter.checks import Outcome, part_lines
from models.encounter.harm import Harm, Portion, Toll
from models.encounter.openings import attacker_situation
from models.encounter.swing import PRECISION, Swing, swings_of
from models.encounter.vitality import is_out


class Strike(Deed, frozen=True):
    kind = "strike"
    attacker: str
    target: str
    row: AttackRow | None = None  # with the attacker's situation; none is its first attack
    full: bool = False
    cover: Situation = Situation()  # the target's situation
    opportunity: bool = False
    skip: int = 0  # attacks of the full attack that are made already, at another target
    most: int | None = None  # to make of the rest

    def play(self, play: Play) -> str:
        verb = "hits" if any(each.toll for each in self.make(play)) else "misses"
        return f"{play.name(self.attacker)} {verb} {play.name(self.target)}"

    def make(self, play: Play) -> list[Struck]:
        """A full attack stops when its target falls, or after `most`. The rest can then go to another."""
        if self.attacker == self.target:
            raise MusterError(f"choose a target other than {play.name(self.attacker)}")
        struck, was_out = list[Struck](), is_out(play.sheet(self.target))
        cut_short, whole = None, replace(self, most=None)
        for place in range(len(swings(play.table, whole))):
            ahead = whole._from(play.table, place)
            if ahead and (place == self.most or (is_out(play.sheet(self.target)) and not was_out)):
                play.say(f"{play.name(self.attacker)} has {counted(len(ahead), 'attack')} left.", about=self.attacker)
                fight = Fight.running(play.table.campaign)
                cut_short = (fight.encounter.round, self.skip + place) if fight else None
                break
            if ahead and (result := swing_at(play, ahead[0])):
                struck.append(result)
        resumed = self._resumes(play.table)
        earlier = self._remember(play, struck, cut_short)
        play.review(Attacked(self.attacker, self.target, tuple(struck), earlier, resumed))
        return struck

    def _resumes(self, table: Table) -> bool:
        ours, theirs = (figure_in_fight(table.campaign, each) for each in (self.attacker, self.target))
        return bool(self.skip and ours and theirs and ours.cut_short and ours.target == theirs.id)

    def _remember(self, play: Play, struck: list[Struck], cut_short: tuple[int, int] | None) -> tuple[AttackRow, ...]:
        """Gives what had hit the target before this step."""
        if not (figure := figure_in_fight(play.table.campaign, self.attacker)):
            return ()
        aimed, before = figure_in_fight(play.table.campaign, self.target), figure.landed if self.skip else ()
        hits = ((self.target, row_of(each.swing.attack)) for each in struck if each.toll)
        figure = replace(figure, cut_short=cut_short, landed=(*before, *hits) if cut_short else ())
        play.put(replace(figure, target=aimed.id if aimed else "", row=to_repeat(play.table, self.row)))
        return tuple(row for target, row in before if target == self.target)

    def _from(self, table: Table, place: int) -> tuple[Swing, ...]:
        """Worked out anew, as each attack may change the next. None are left once the weapon is gone."""
        try:
            return swings(table, self)[place:]
        except MusterError:
            return ()


def to_repeat(table: Table, row: AttackRow | None, charge_too: bool = True) -> AttackRow | None:
    """The row without what serves for one attack only, such as a smite."""
    if not row:
        return None

    def passes(entry: Lasting) -> bool:
        if not (isinstance(entry, Status) and entry.category == "situation"):
            return False
        return bool(entry.pool or "one-attack" in entry.tags or (charge_too and entry.followed_by))

    kept = tuple(each for each in row.situation.assumed if not passes(table.library.lasting(each.entry)))
    return replace(row, situation=replace(row.situation, assumed=kept))


class Strikes(Deed, frozen=True):
    """The attacks of several creatures in one step. Those whose target has fallen by then hold theirs."""

    kind = "strikes"
    strikes: tuple[Strike, ...]

    def play(self, play: Play) -> str:
        standing = {strike.target for strike in self.strikes if not is_out(play.sheet(strike.target))}
        label = ""
        for strike in self.strikes:
            if strike.target in standing and is_out(play.sheet(strike.target)):
                play.say(f"{play.name(strike.attacker)} has yet to attack.", about=strike.attacker)
            else:
                label = strike.play(play)
        return label if len(self.strikes) == 1 else f"{len(self.strikes)} creatures attack"


class Routine(Struct, frozen=True):
    """The attack rolls that a strike comes to. A rule may adjust it."""

    strike: Strike
    swings: tuple[Swing, ...]


def swings(table: Table, strike: Strike) -> tuple[Swing, ...]:
    """Each with its odds, as the rules in force have it."""
    routine = adjusted(table, Routine(strike, plain_swings(table, strike)))
    chosen = (adjusted(table, swing) for swing in routine.swings[strike.skip :][: strike.most])
    return tuple(replace(swing, check=adjusted(table, swing.check)) for swing in chosen)


def plain_swings(table: Table, strike: Strike) -> tuple[Swing, ...]:
    """Before any adjustment. A smite goes with the first of them."""
    attacker = table.sheet(strike.attacker)
    if not strike.row and not attacker.attacks:
        raise MusterError(f"{attacker.creature.name} has no attack")
    row = strike.row or row_of(attacker.attacks[0])
    first, rest = _swings_with(table, strike, row), to_repeat(table, row, charge_too=False)
    if not strike.full:
        return first[:1]
    return first if not rest or rest == row else first[:1] + _swings_with(table, strike, rest)[1:]


def _swings_with(table: Table, strike: Strike, row: AttackRow) -> tuple[Swing, ...]:
    strike = adjusted(table, replace(strike, row=row))  # for the situations that follow from the fight
    row = strike.row or row
    attacker, defender = table.sheet(strike.attacker), table.sheet(strike.target).under(strike.cover)
    ours, theirs = (figure_in_fight(table.campaign, each) for each in (strike.attacker, strike.target))
    if ours and theirs and theirs.target == ours.id:  # Dodge is taken to be against whoever it attacked last
        defender = defender.under(Situation(("vs:the chosen foe",)))
    attacker = attacker.under(attacker_situation(attacker, defender, row.situation, row.kind == "melee"))
    attacks = _attacks(attacker, replace(row, situation=Situation()), strike.full)
    return tuple(swing for attack in attacks for swing in swings_of(attacker, defender, attack, strike.opportunity))


def _attacks(sheet: Sheet, row: AttackRow, full: bool) -> Iterator[Attack]:
    """A single attack takes no penalty for a second weapon."""
    plain = replace(row, name="", pinned=False, ammunition=row.ammunition * (row.ammunition in sheet.inventory.by_id))
    if not full and row.grip is Grip.MAIN_HAND and (arm := sheet.arms.get(row.arm)):
        plain = replace(plain, grip=arm.usual_grip(row.kind))
    standard = next((each for each in sheet.attacks if row_of(each) == plain), None)
    if full and standard and standard.wielding.leads:
        yield from full_attack(sheet.attacks, standard)
    elif found := standard or attack_of(sheet, plain):
        yield found
    else:
        raise MusterError(f"{sheet.creature.name} no longer has that weapon")


def swing_at(play: Play, swing: Swing) -> Struck | None:
    """Roll one attack to its end. None if it was called off."""
    swinging = play.review(Swinging(swing))
    if swinging.called_off:
        return None
    swing = swinging.swing
    *worse, best = sorted((play.roll(swing.check, final=True) for _ in range(swing.attack.rolls)), key=_worth)
    for outcome in worse:
        play.say(f"{swing.check.label}, the roll not used: {outcome}.", outcome.detail, swing.check.creature)
    return land(play, swing, best)


def _worth(outcome: Outcome) -> tuple[bool, int]:
    return outcome.success, outcome.natural


def land(play: Play, swing: Swing, outcome: Outcome) -> Struck:
    """All that follows from an attack roll."""
    attacker = swing.check.creature
    text = f"{play.name(attacker)} attacks {play.name(swing.check.opponent)}, {swing.check.label}: {outcome}"
    spoiled = play.spoiler(swing.misses) if outcome.success else ""
    if spoiled or not outcome.success:
        play.say(f"{text}, a miss{f' for {spoiled}' if spoiled else ''}.", outcome.detail, attacker)
        return play.review(Struck(swing, outcome))
    threatens = outcome.natural >= swing.threat
    play.say(f"{text}, a {'threat' if threatens else 'hit'}.", outcome.detail, attacker)
    hit = play.review(Hit(swing, outcome, threatens and (swing.confirms or play.confirms(swing.check))))
    blow = None if hit.negated else play.review(roll_damage(play, hit))
    if not blow or blow.negated:
        play.say(f"The hit is negated by {blow.negated if blow else hit.negated}.", about=attacker)
        return play.review(Struck(hit.swing, outcome))
    toll = hurt(play, blow.harm) if blow.harm.portions else Toll(blow.harm, 0)
    for _ in range(swing.missiles - 1):
        hurt(play, rolled_damage(play, hit.swing))
    return play.review(Struck(hit.swing, outcome, toll, hit.critical))


def roll_damage(play: Play, hit: Hit) -> Blow:
    swing, attacker = hit.swing, hit.swing.check.creature
    aimed = hit.critical or any(extra.label in PRECISION for extra in swing.attack.extra)
    vital = not (aimed and play.percent(swing.fortification))
    if not vital:
        play.say(f"It finds no vital spot on {play.name(swing.check.opponent)}.", about=attacker)
    return Blow(hit, rolled_damage(play, swing, hit.critical, vital))


def rolled_damage(play: Play, swing: Swing, critical: bool = False, vital: bool = False) -> Harm:
    """Unless told otherwise, that of an ordinary hit which finds no vital spot."""
    attacker = swing.check.creature
    rolls = [(d, play.roll_dice(d.dice, d.label or "damage", attacker)) for d in swing.dice(critical, vital)]
    if rolls:
        text = " + ".join(f"{roll} {dice.label}".strip() for dice, roll in rolls)
        play.say(f"Damage: {text}.", "\n".join((f"Damage: {text}", *part_lines(swing.attack.damage_bonus))), attacker)
    portions = tuple(Portion(max(dice.least, roll.total), dice.type) for dice, roll in rolls)
    return replace(swing.harm, portions=portions, critical=critical and vital)
