"""What a character earns and spends from day to day. The ledger gets one line of each for a whole downtime."""

from fractions import Fraction

from msgspec.structs import replace

from models.actions.downtime.plans import LABOR, Plan, earning
from models.actions.fight.play import Play
from models.campaign.records import LedgerEntry
from models.core.dice import Dice
from models.core.money import GP, Coins
from models.core.words import counted
from models.creature.skills import skill_key
from models.encounter.checks import stat_check

_WAGE, _WEEK = 10, 7  # a laborer's copper pieces a day; the days that one check of a trade covers
# SRD, "Perform": the DC, and a day's takings in coins of this worth.
_TAKINGS = (
    (30, Dice(3, 6), GP),
    (25, Dice(1, 6), GP),
    (20, Dice(3, 10), 10),
    (15, Dice(1, 10), 10),
    (10, Dice(1, 10), 1),
)


class Living:
    """The purse itself is touched seldom, as its weight makes the sheet be worked out again."""

    def __init__(self, creature_id: str, plan: Plan) -> None:
        self.who, self.plan = creature_id, plan
        self.days_worked = self.days_paid = self.days_unpaid = self.days_in_bed = self.days_tended = 0
        self._earned, self._daily = Fraction(), Fraction()
        self._received = self._handed_over = 0

    @property
    def earned(self) -> int:
        return int(self._earned)

    @property
    def spent(self) -> int:
        return self.days_paid * self.plan.upkeep

    def work(self, play: Play) -> None:
        """SRD, "Profession": half the check in gold pieces a week."""
        work = self.plan.work
        kind = "" if work == LABOR else earning(play.sheet(self.who), work)
        if kind == "performance":
            result = self._check(play)
            self._earned += next(
                (dice.roll(play.table.dice).total * coin for dc, dice, coin in _TAKINGS if result >= dc), 0
            )
        elif kind == "trade":
            if self.days_worked % _WEEK == 0:
                self._daily = Fraction(max(0, self._check(play)) * GP, 2 * _WEEK)
            self._earned += self._daily
        else:
            self._earned += _WAGE
        self.days_worked += 1

    def _check(self, play: Play) -> int:
        return play.roll(stat_check(play.sheet(self.who), skill_key(play.table.library.skills[self.plan.work]))).total

    def keep(self, play: Play) -> None:
        """One who cannot pay for a day goes without, and owes nothing."""
        purse = play.table.creature(self.who).coins.value + self.earned - self._received
        if purse - (self.spent - self._handed_over) >= self.plan.upkeep:
            self.days_paid += bool(self.plan.upkeep)
        else:
            self.days_unpaid += 1

    def square_purse(self, play: Play) -> None:
        creature, gain = play.table.creature(self.who), self.earned - self._received - self.spent + self._handed_over
        if gain:
            coins = creature.coins + Coins.worth(gain) if gain > 0 else creature.coins.after_paying(-gain)
            play.put(replace(creature, coins=coins))
        self._received, self._handed_over = self.earned, self.spent

    def book(self, play: Play) -> None:
        self.square_purse(play)
        table, work = play.table, self.plan.work
        if self.earned:
            trade = work if work == LABOR else table.library.skills[work].name
            self._enter(play, self.earned, f"{counted(self.days_worked, 'day')} of {trade}")
        if self.spent:
            self._enter(play, -self.spent, f"upkeep for {counted(self.days_paid, 'day')}")

    def _enter(self, play: Play, amount: int, reason: str) -> None:
        table = play.table
        now = table.campaign.now
        play.put(
            LedgerEntry(id=table.new_id(), creature=self.who, time=now, account="money", amount=amount, reason=reason)
        )
