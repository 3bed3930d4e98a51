"""Many figures' attacks in one step, and a side's whole turn."""

from collections import Counter
from typing import Literal

from msgspec.structs import replace

from models.actions.fight.attack.aiming import attacks_made, is_standing, usual_row
from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.moments import Attacked
from models.actions.fight.order.turns import NextTurn
from models.actions.fight.play import Deed, Play
from models.actions.fight.setup.outcome import is_decided
from models.campaign.combat import FightParts
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.skirmish import heads, hit_points_of
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.prompt import Prompt
from models.core.words import counted, listed
from models.creature.attack_table import row_of
from models.creature.creature import AttackRow
from models.encounter.bands import is_unit, usual_attacks
from models.encounter.records import Figure
from models.encounter.vitality import can_act

Weapons = Literal["", "melee", "ranged"]  # none is what each used last
_MOST_NAMED = 4


class _Assault:
    """Attacks that are spread over the enemy, and summed up in one line of the log."""

    def __init__(self, play: Play, targets: tuple[str, ...] = (), weapons: Weapons = "", full: bool = True) -> None:
        self.play, self.targets, self.weapons, self.full = play, targets, weapons, full
        self.before, self.since = play.table, play.lines_said
        self.pressed = Counter[str]()  # by figure, those that attack it
        self.made: list[tuple[Figure, bool]] = []  # each attack: by whom, and whether it landed

    @property
    def attackers(self) -> set[str]:
        return {figure.id for figure, _ in self.made}

    def attack(self, figure: Figure) -> None:
        """If its target falls, the rest of a full attack goes to the next."""
        while True:
            made = len(self.made)
            self._strike(figure)
            fight = Fight.now(self.play.table.campaign)
            figure = fight.campaign.find(Figure, figure.id) or figure
            if not (self.full and len(self.made) > made and attacks_made(fight, figure)):
                return

    def _strike(self, figure: Figure) -> None:
        play, table = self.play, self.play.table
        if not figure.creature or not can_act(table.sheet(figure.creature)) or not (target := self._target(figure)):
            return
        if not (row := self._row(figure)):
            return
        made = attacks_made(Fight.now(table.campaign), figure) * self.full
        strike = Strike(attacker=figure.creature, target=target.creature or "", row=row, full=self.full, skip=made)
        if not _can_make(table, strike):
            return
        struck = strike.make(play)
        self.pressed[target.id] += 1
        self.made += ((figure, each.toll is not None) for each in struck)

    def _row(self, figure: Figure) -> AttackRow | None:
        sheet = self.play.sheet(figure.creature or "")
        usual = usual_row(sheet, figure)
        if not self.weapons or (usual and usual.kind == self.weapons):
            return usual
        return next((row_of(attack) for attack in usual_attacks(sheet) if attack.kind == self.weapons), None)

    def _target(self, figure: Figure) -> Figure | None:
        """It keeps to its last while that stands. Or it takes the least pressed: one that attacks it, if any does."""
        table, fight = self.play.table, Fight.now(self.play.table.campaign)
        if self.targets:
            open_to = [each for each in fight.order if each.id in self.targets and each.id != figure.id]
        else:
            open_to = [each for each in fight.order if not fight.are_allies(figure, each) and not each.hidden]
            open_to = open_to or [each for each in fight.order if not fight.are_allies(figure, each)]
        standing = [each for each in open_to if is_standing(table, each)]
        if last := next((each for each in standing if each.id == figure.target), None):
            return last
        return min(standing, key=lambda each: (self.pressed[each.id], each.target != figure.id), default=None)

    def sum_up(self) -> bool:
        """Gives whether anyone attacked."""
        if not self.made:
            return False
        play, fight = self.play, Fight.now(self.play.table.campaign)
        sides = listed(dict.fromkeys(fight.encounter.side(figure.side).name for figure, _ in self.made))
        aimed = [fight.campaign.get(Figure, each) for each in self.pressed if fight.campaign.find(Figure, each)]
        damage = sum(self._lost(figure) for figure in aimed)
        fallen = [fight.name(figure) for figure in aimed if not is_standing(play.table, figure)]
        troops = sum(self._troops_lost(figure) for figure in aimed)
        facts = [
            f"{counted(sum(hit for _, hit in self.made), 'hit')} in {counted(len(self.made), 'attack')}",
            f"{damage:,} damage",
        ]
        facts += [f"{counted(troops, 'troop')} slain"] * (troops > 0)
        down = f" Down: {listed(fallen) if len(fallen) <= _MOST_NAMED else counted(len(fallen), 'figure')}."
        who = f"{sides}, {counted(len(self.attackers), 'figure')}"
        play.sum_up(self.since, f"{who}: {', '.join(facts)}.{down * bool(fallen)}")
        return True

    def _lost(self, figure: Figure) -> int:
        return max(0, hit_points_of(self.before, self._as_before(figure)) - hit_points_of(self.play.table, figure))

    def _troops_lost(self, figure: Figure) -> int:
        creature = self._as_before(figure).creature
        is_troop = creature and is_unit(self.before.sheet(creature))
        return heads(self.before, creature) - heads(self.play.table, creature) if creature and is_troop else 0

    def _as_before(self, figure: Figure) -> Figure:
        return self.before.campaign.find(Figure, figure.id) or replace(figure, creature=None)


def _can_make(table: Table, strike: Strike) -> bool:
    try:
        return bool(swings(table, strike))
    except MusterError:  # it is held, or has nothing left to shoot, and the others go on without it
        return False


class MassAttack(Deed, frozen=True):
    kind = "mass attack"
    attackers: tuple[str, ...]  # figures
    targets: tuple[str, ...] = ()  # likewise; none is the whole enemy
    weapons: Weapons = ""
    full: bool = True

    def play(self, play: Play) -> str:
        assault = _Assault(play, self.targets, self.weapons, self.full)
        for figure_id in self.attackers:
            if figure := play.table.campaign.find(Figure, figure_id):
                assault.attack(figure)
        if not assault.sum_up():
            raise MusterError("none of them has such an attack to make, or no target is left standing")
        return f"Attacks by {counted(len(assault.attackers), 'figure')}"


class SideTurn(Deed, frozen=True):
    """The turns of all of one side who come next in the order. It stops at a character, whose turn is their own."""

    kind = "side's turn"
    attack: bool = True  # with all who have not attacked yet in this round

    def play(self, play: Play) -> str:
        fight = Fight.now(play.table.campaign)
        if not (first := fight.acting) or fight.campaign.all(Prompt):
            return NextTurn().play(play)  # which refuses while a question waits
        if self.attack and first.creature and not is_commanded(play.table, first):
            raise MusterError(f"{fight.name(first)} takes a turn of their own")
        if self.attack and is_decided(play.table, fight):
            raise MusterError("no enemy is left standing; end the fight")
        assault, number = _Assault(play), fight.encounter.round
        figure: Figure | None = first
        while figure:
            if self.attack and (figure.fought != number or attacks_made(fight, figure)):
                assault.attack(figure)
            if _is_last(play, figure) or (play.table.campaign.all(Prompt) and assault.attackers):
                break
            NextTurn().play(play)
            figure = _going_on(play, first.side, number)
        attacked = assault.sum_up()
        if figure and not (play.table.campaign.all(Prompt) and attacked):
            NextTurn().play(play)
        return f"{fight.encounter.side(first.side).name}: {'attack' if attacked else 'pass'}"


def is_commanded(table: Table, figure: Figure) -> bool:
    """Whether it is one of the rank and file."""
    return figure.creature is not None and table.creature(figure.creature).role == "extra"


def _is_last(play: Play, acting: Figure) -> bool:
    """So that the summary comes before whatever the next turn brings."""
    fight = Fight.now(play.table.campaign)
    later = (f for f in fight.order if f.place < acting.place and (not f.creature or is_standing(play.table, f)))
    following = next(later, None)
    return not (following and following.side == acting.side and is_commanded(play.table, following))


def _going_on(play: Play, side: str, number: int) -> Figure | None:
    fight = Fight.now(play.table.campaign)
    acting = fight.acting if fight.encounter.round == number and not fight.campaign.all(Prompt) else None
    return acting if acting and acting.side == side and is_commanded(play.table, acting) else None


def _after_attacks(play: Play, attacked: Attacked) -> None:
    figure = figure_in_fight(play.table.campaign, attacked.attacker)
    if figure and any(not each.swing.opportunity for each in attacked.struck):
        play.put(replace(figure, fought=Fight.now(play.table.campaign).encounter.round))


PARTS = FightParts(hooks=((Attacked, _after_attacks),))
