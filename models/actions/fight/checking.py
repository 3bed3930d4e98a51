"""Saves, skill checks and ability checks that are called for by themselves, in a fight or out of one."""

from collections.abc import Iterable

from msgspec.structs import replace

from models.actions.fight.parts import adjusted
from models.actions.fight.play import Deed, Play, perform
from models.campaign.fight import figure_in_fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import listed
from models.creature.attack_odds import D20
from models.creature.labels import stat_label
from models.creature.sheet import Sheet
from models.creature.skills import can_try
from models.encounter.checks import Check, Outcome, stat_check

_VERDICTS = (("success", True), ("failure", False))


class RollCheck(Deed, frozen=True, kw_only=True):
    kind = "roll-check"
    creature: str
    key: str

    def play(self, play: Play) -> str:
        outcome = play.test(stat_check(play.sheet(self.creature), self.key))
        return f"{play.name(self.creature)} rolls {outcome.check.label}"


class RollForAll(Deed, frozen=True, kw_only=True):
    """One check for each of several creatures. The log has a line for each, and then one of them all, best first."""

    kind = "roll-for-all"
    creatures: tuple[str, ...]
    key: str
    dc: int | None = None
    hidden: bool = True

    def play(self, play: Play) -> str:
        checks = checks_for(play.table, self.creatures, self.key, self.dc, self.hidden)
        if not checks:
            raise MusterError("none of them can try that" if self.creatures else "choose who rolls")
        outcomes = [play.roll(check, final=True) for check in checks]
        outcomes.sort(key=lambda outcome: (outcome.success, outcome.total, outcome.check.bonus.total), reverse=True)
        label = stat_label(play.sheet(checks[0].creature), self.key)
        for outcome in outcomes:
            who = outcome.check.creature
            play.say(f"{play.name(who)}, {label}: {outcome}{_verdict(outcome)}.", outcome.detail, who, self.hidden)
        if len(outcomes) > 1:
            figures = (figure_in_fight(play.table.campaign, check.creature) for check in checks)
            unseen = self.hidden or any(figure and figure.hidden for figure in figures)
            play.say(self._summary(play, label, outcomes), hidden=unseen)
        return f"Roll {label}" + " in secret" * self.hidden

    def _summary(self, play: Play, label: str, outcomes: list[Outcome]) -> str:
        def named(success: bool) -> str:
            chosen = (each for each in outcomes if each.success is success)
            return listed(f"{play.name(each.check.creature)} {each.total}" for each in chosen)

        if self.dc is None:
            return f"{label}: {named(True)}."
        groups = (f"{word} for {named(success)}" for word, success in _VERDICTS if named(success))
        return f"{label} against DC {self.dc}: {'; '.join(groups)}."


def roll_at_once(table: Table, creature_id: str, key: str) -> Change:
    """Whoever presses Roll wants Muster's dice, even for a player who rolls their own in a fight."""
    check = adjusted(table, stat_check(table.sheet(creature_id), key))
    return perform(
        table, RollCheck(creature=creature_id, key=key), D20.times(1 + abs(check.edge)).roll(table.dice).faces
    )


def _verdict(outcome: Outcome) -> str:
    return "" if outcome.check.dc is None else ": success" if outcome.success else ": failure"


def why_not(sheet: Sheet, key: str) -> str:
    """Why the creature cannot make this check, if it cannot."""
    family, _, name = key.partition(".")
    if family == "skill" and not can_try(sheet, sheet.library.skills[name.replace("_", "-")]):
        return "untrained"
    return "cannot" if sheet.stat(key).absent else ""


def checks_for(table: Table, creatures: Iterable[str], key: str, dc: int | None, hidden: bool = True) -> list[Check]:
    """Those of the creatures that can try, as the rules in force leave them."""
    sheets = (sheet for sheet in map(table.sheet, dict.fromkeys(creatures)) if not why_not(sheet, key))
    return [adjusted(table, replace(stat_check(sheet, key, dc), hidden=hidden)) for sheet in sheets]
