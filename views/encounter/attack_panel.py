"""The attack panel: the acting figure against the selected row."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from models.actions.fight.attack.aiming import attack_situations, attacks_made, is_standing, likeliest_target, shelters
from models.actions.fight.attack.strike import Strike, Strikes
from models.actions.fight.play import perform
from models.campaign.fight import Fight
from models.content.magic import Status
from models.core.errors import MusterError
from models.core.words import capitalized
from models.creature.attack_table import attack_table
from models.creature.creature import AttackRow
from models.creature.situation import Situation
from models.encounter.records import Figure
from views.document import Document
from views.encounter.aim import Aim, attacker_switches, target_switches
from views.encounter.board import Board
from views.encounter.briefing import briefing_of
from views.encounter.command import Command, guarded
from views.encounter.key_button import KeyButton
from views.encounter.odds_table import OddsTable, hindrances
from views.encounter.situation_chips import SituationChips
from views.widgets.controls import ElidedLabel, column, combo_box, row
from views.widgets.live_line import LiveLine
from views.widgets.picker import Choice, pick
from views.widgets.theme import font

_ATTACK, _SITUATION = "Attack", "Situation"


class AttackPanel(QWidget):
    def __init__(self, document: Document, board: Board) -> None:
        super().__init__()
        self.document, self.board, self.aim = document, board, Aim()
        self.situation = Situation()  # the attacker's, as its switches show it
        self._weapons: list[tuple[str, AttackRow]] = []
        run = partial(guarded, document)
        self.title = LiveLine("accent", font(bold=True))
        self.weapon = combo_box("Weapon (W)", ())
        self.weapon.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.weapon.setToolTip("W takes up the next weapon")
        self.weapon.activated.connect(self._take_up)
        self.once = KeyButton("Attack", "A", run(self.attack), "One attack (A or Enter)")
        self.full = KeyButton("Full attack", "F", run(self.attack, True))
        self.own, self.theirs = SituationChips(self.toggle), SituationChips(self.toggle)
        self.more = KeyButton("More…", "Q", run(self.ask_situation), "Any other situation of either side")
        self.odds = OddsTable(document)
        self.hindrances = ElidedLabel(tone="warning")
        self.hindrances.setAccessibleName("What hinders the attack")
        self.setLayout(
            column(
                self.title,
                row((self.weapon, 1), self.once, self.full, spacing=4),
                self.own,
                row((self.theirs, 1), self.more),
                (self.odds, 1),
                self.hindrances,
                spacing=4,
            )
        )

    @property
    def fight(self) -> Fight:
        return Fight.now(self.document.campaign)

    @property
    def attacker(self) -> Figure | None:
        return self.document.campaign.find(Figure, self.aim.other) or self.fight.acting

    def refresh(self) -> None:
        table, fight, attacker, target = self.document.table, self.fight, self.attacker, self.board.current
        chosen = self.aim.row(table, attacker) if attacker else None
        sheet = table.sheet(attacker.creature) if attacker and attacker.creature and chosen else None
        self._show_weapons([(found.title, found.row) for found in attack_table(sheet, False)] if sheet else [], chosen)
        self.situation = chosen.situation if chosen else Situation()
        if sheet and chosen:
            self.own.show_situation(attacker_switches(sheet, chosen), chosen.situation)
            self.theirs.show_situation(target_switches(sheet, self.aim.cover(target)), self.aim.cover(target))
        else:
            self.own.show_situation((), Situation())
            self.theirs.show_situation((), Situation())
        made, swing = attacks_made(fight, attacker) if attacker else 0, None
        title = fight.name(attacker) if attacker else "Attack"
        try:
            strike = self.aim.strike(table, attacker, target)
        except MusterError as error:
            self.odds.show_nothing(f"{capitalized(str(error))}.")
        else:
            swing = self.odds.show_strike(table, strike, made)
            title += f" against {table.creature(strike.target).name}"
        manner = "attack of opportunity" if self.aim.opportunity else "out of turn"
        self.title.setText(f"{title}, {manner} (Esc to drop it)" if self.aim.other else title)
        self.hindrances.setText(capitalized(", ".join(dict.fromkeys(hindrances(swing)))) if swing else "")
        if briefing := briefing_of(table, attacker):
            self.title.setText(briefing.title)
            self.hindrances.setText(briefing.hint)
            self.odds.show_briefing(table, briefing)
        for control in (self.weapon, self.once, self.full, self.more):
            control.setVisible(not briefing)
        self.hindrances.setVisible(bool(self.hindrances.text()))
        self.full.relabel("The rest" if made else "Full attack", "F")
        self.once.setEnabled(swing is not None)
        self.full.setEnabled(swing is not None and not self.aim.opportunity)
        self.more.setEnabled(sheet is not None)

    def _show_weapons(self, weapons: list[tuple[str, AttackRow]], chosen: AttackRow | None) -> None:
        if [title for title, _ in weapons] != [title for title, _ in self._weapons]:
            self.weapon.clear()
            self.weapon.addItems([title for title, _ in weapons])
        self._weapons, rows = weapons, [each for _, each in weapons]
        plain = [_plain(each) for each in rows]
        if chosen and _plain(chosen) in plain:
            self.weapon.setCurrentIndex(rows.index(chosen) if chosen in rows else plain.index(_plain(chosen)))
        self.weapon.setEnabled(bool(weapons))

    def commands(self) -> Iterator[Command]:
        yield Command("Attack", _ATTACK, "A", self.attack, "One attack at the selected row. Enter does the same.")
        yield Command("Full attack", _ATTACK, "F", partial(self.attack, True), "It stops if its target falls.")
        divide = partial(self.attack, True, most=1)
        yield Command("One of a full attack", _ATTACK, "Shift+D", divide, "To divide it among several foes.")
        yield Command("Full attacks by all selected…", _ATTACK, "Shift+F", self.ask_mass_attack, "In one step.")
        yield Command(
            "Attack of opportunity", _ATTACK, "O", self.take_opportunity, "By the selected row, at whoever is acting."
        )
        yield Command("Act out of turn", _ATTACK, "Shift+O", self.act_out_of_turn, "The selected row attacks or acts.")
        yield Command("Next weapon", _SITUATION, "W", self.next_weapon, idle=len(self._weapons) < 2)
        for status, key in (*self.own.offered, *self.theirs.offered):
            yield Command(status.name, _SITUATION, key, partial(self.toggle, status), status.summary)
        idle = not any(status.amount for status, _ in self.own.offered)
        for words, key, by in (("One point more", "]", 1), ("One point less", "[", -1)):
            change = partial(self._change_amount, by)
            yield Command(words, _SITUATION, key, change, "Of Power Attack or its like.", idle=idle)
        yield Command("Another situation…", _SITUATION, "Q", self.ask_situation)

    # Attacking

    def attack(self, full: bool = False, faces: tuple[int, ...] = (), most: int | None = None) -> None:
        attacker, out_of_turn = self.attacker, bool(self.aim.other)
        strike = self.aim.strike(self.document.table, attacker, self.board.current)
        if full and strike.opportunity:
            raise MusterError("an attack of opportunity is a single attack")
        if full and attacker:
            strike = replace(strike, full=True, skip=attacks_made(self.fight, attacker), most=most)
        self.document.apply(perform, strike, faces)
        attacker = self.attacker if Fight.running(self.document.campaign) else None
        if attacker and out_of_turn and not attacks_made(self.fight, attacker):
            self.back_to_turn()

    def needs_target(self) -> bool:
        """Whether no row is selected, or that of the one whose fall has cut a full attack short."""
        attacker, target = self.attacker, self.board.current
        if not attacker or not target:
            return target is None
        felled = attacker.target == target.id and not is_standing(self.document.table, target)
        return felled and bool(attacks_made(self.fight, attacker))

    def ask_mass_attack(self) -> None:
        table, fight = self.document.table, self.fight
        chosen = {figure.id for figure in self.board.chosen}
        attackers = [figure for figure in fight.order if figure.id in chosen and is_standing(table, figure)]
        if not attackers:
            raise MusterError("select the attackers' rows first, with Shift and the arrows")
        others = [figure for figure in fight.order if figure.creature and figure.id not in chosen]
        likeliest = likeliest_target(table, fight, attackers[0])
        others.sort(key=lambda figure: (figure != likeliest, fight.are_allies(figure, attackers[0])))
        choices = [Choice(fight.name(figure), figure.id, fight.encounter.side(figure.side).name) for figure in others]
        choices.insert(1, Choice("Each at its own target", "", "its last, or else the first enemy standing"))
        if (picked := pick(self, "Full attacks at", choices)) is None:
            return
        strikes: list[Strike] = []
        for attacker in attackers:
            target = table.campaign.find(Figure, picked) or likeliest_target(table, fight, attacker)
            strike = self.aim.strike(table, attacker, target)
            strikes.append(replace(strike, full=True, skip=attacks_made(fight, attacker), opportunity=False))
        self.document.apply(perform, Strikes(strikes=tuple(strikes)))

    # Who, and at whom

    def take_opportunity(self) -> None:
        acting = self.fight.acting
        self._let_act(opportunity=True)
        if acting:
            self._aim_at(acting)

    def act_out_of_turn(self) -> None:
        self._let_act(opportunity=False)
        self.aim_at_likeliest()

    def _let_act(self, opportunity: bool) -> None:
        figure = self.board.current
        if not figure or not figure.creature or figure.id == self.fight.encounter.turn:
            raise MusterError("select the row of a creature whose turn it is not")
        self.aim.other, self.aim.opportunity = figure.id, opportunity

    def back_to_turn(self) -> None:
        self.aim.other, self.aim.opportunity = "", False
        self.aim_at_likeliest()

    def aim_at_likeliest(self) -> None:
        attacker = self.attacker
        self._aim_at((likeliest_target(self.document.table, self.fight, attacker) or attacker) if attacker else None)

    def _aim_at(self, target: Figure | None) -> None:
        if target:
            self.board.select([target.id])
            self.board.bring_into_view(self.fight.encounter.turn, target.id)
            self.board.explain()
        self.refresh()

    # With what, and how

    def next_weapon(self) -> None:
        if self._weapons:
            self._take_up((self.weapon.currentIndex() + 1) % len(self._weapons))

    def _take_up(self, place: int) -> None:
        if attacker := self.attacker:
            self.aim.take_up(self.document.table, attacker, self._weapons[place][1])
            self.refresh()

    def toggle(self, status: Status) -> None:
        if attacker := self.attacker:
            self.aim.toggle(self.document.table, attacker, self.board.current, status)
            self.refresh()

    def _change_amount(self, by: int) -> None:
        if attacker := self.attacker:
            self.aim.change_amount(self.document.table, attacker, by)
            self.refresh()

    def ask_situation(self) -> None:
        if not (attacker := self.attacker) or not attacker.creature:
            raise MusterError("nobody is attacking")
        own = attack_situations(self.document.table.sheet(attacker.creature))
        choices = [Choice(status.name, status, "the attacker") for status in own]
        choices += [
            Choice(status.name, status, "the target") for status in self.document.library.effects if shelters(status)
        ]
        if status := pick(self, "Switch a situation on or off", choices, lambda status: status.summary):
            self.toggle(status)


def _plain(attack_row: AttackRow) -> AttackRow:
    return replace(attack_row, situation=Situation(), name="", pinned=False)
