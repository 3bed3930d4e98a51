"""Bull rush and overrun."""

from models.actions.fight.attack.strike import swing_at
from models.actions.fight.fields import TARGET
from models.actions.fight.health.conditions import impose
from models.actions.fight.maneuvers.attempt import Attempt, Opposed, check_subject, decide, final
from models.actions.fight.maneuvers.contests import Verdict, balance, might
from models.actions.fight.maneuvers.footing import is_standing, mount_of
from models.actions.fight.maneuvers.maneuver import move
from models.actions.fight.maneuvers.trip import knock_down
from models.actions.fight.maneuvers.weapons import at_hand, single_row, swing_with
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.desk import Tick
from models.campaign.table import Table
from models.creature.movement import SQUARE
from models.creature.situation import Assumed, Situation
from models.encounter.vitality import can_act

_CHARGING, _AFTER_A_CHARGE = "charging", "after-a-charge"


class BullRush(Opposed, frozen=True, kw_only=True):
    kind = "bull rush"
    charging: bool = False

    def plan(self, table: Table) -> Attempt:
        sheet, target = table.sheet(self.actor), table.sheet(self.target)
        check_subject(sheet, target, "bull rush")
        sheet = sheet.under(Situation(assumed=(Assumed(_CHARGING),) * self.charging))
        return Attempt(
            name="bull rush",
            own=might(sheet, self.target, "for:bull rush"),
            against=(balance(target, self.actor, "vs:bull rush", nimbly=False),),
            provokes=not sheet.has("has:improved-bull-rush"),
        )

    def play(self, play: Play) -> str:
        if self.charging:
            impose(play, self.actor, _AFTER_A_CHARGE, lasts=1)
        return super().play(play)

    def win(self, play: Play, verdict: Verdict) -> str:
        limit = play.sheet(self.actor).stat("speed").total * (1 + self.charging)
        furthest = min(SQUARE * (1 + verdict.margin // 5), limit)
        label = f"{play.name(self.actor)} pushes {play.name(self.target)} back"
        self.told(play, f"{label} 5 ft" + (f", or up to {furthest} ft by moving with it" if furthest > SQUARE else ""))
        return label

    def lose(self, play: Play, attempt: Attempt) -> None:
        self.told(play, f"{play.name(self.actor)} goes back 5 ft, and falls prone if that space is taken")


class Overrun(Opposed, frozen=True, kw_only=True):
    kind = "overrun"

    def _body(self, table: Table) -> str:
        """SRD, "Mounted Overrun": the mount makes the check."""
        return mount_of(table, self.actor) or self.actor

    def _tramples(self, table: Table) -> bool:
        return bool(mount_of(table, self.actor)) and table.sheet(self.actor).has("has:trample-feat")

    def plan(self, table: Table) -> Attempt:
        body, target = table.sheet(self._body(table)), table.sheet(self.target)
        check_subject(body, target, "overrun")
        against = (balance(target, self.actor, "vs:trip"),)
        return Attempt(name="overrun", own=might(body, self.target, "for:overrun"), against=against, provokes=True)

    def gives_way(self, play: Play) -> str:
        actor, target = play.name(self.actor), play.name(self.target)
        forced = play.sheet(self.actor).has("has:improved-overrun") or self._tramples(play.table)
        if forced or not can_act(play.sheet(self.target)):
            return ""
        if play.ask(f"Does {target} block {actor}, or step aside?", ("Block", "Step aside"), self.target) == "Block":
            return ""
        return self.told(play, f"{target} lets {actor} by")

    def win(self, play: Play, verdict: Verdict) -> str:
        label = self.told(play, f"{play.name(self.actor)} overruns {play.name(self.target)}")
        knock_down(play, self.target)
        if self._tramples(play.table) and is_standing(play.table, self.target):
            mount = self._body(play.table)
            attacks = at_hand(play.sheet(mount)).values()
            if hoof := next((each for each in attacks if "bludgeoning" in each.wielding.weapon.types), None):
                swing_at(play, swing_with(play.table, mount, self.target, single_row(hoof)))
        return label

    def lose(self, play: Play, attempt: Attempt) -> None:
        """The return check has the modifiers for size and no others."""
        table, body = play.table, self._body(play.table)
        own, against = might(table.sheet(self.target), body), balance(table.sheet(body), self.target)
        answer = final(table, Attempt(name="knock down", own=own, against=(against,)))
        if can_act(table.sheet(self.target)) and decide(play, answer).won:
            self.told(play, f"{play.name(body)} goes back 5 ft and is knocked prone")
            knock_down(play, body)
        else:
            self.told(play, f"{play.name(body)} goes back 5 ft")


PARTS = FightParts(
    moves=(
        move(
            BullRush,
            "Bull rush",
            "As a standard action or on a charge, push a foe back 5 ft, and 5 ft more for each 5 by which you win.",
            TARGET,
            Tick("charging", "Charging"),
        ),
        move(Overrun, "Overrun", "As a standard action during your move, go through a foe and knock it prone.", TARGET),
    )
)
