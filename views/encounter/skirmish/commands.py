"""The commands of a fight for whole sides, and for units."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from models.actions.fight.attack.aiming import is_standing
from models.actions.fight.order.initiative import alike_groups
from models.actions.fight.play import perform
from models.actions.fight.skirmish import commands
from models.actions.fight.skirmish.orders import MassAttack, SideTurn
from models.campaign.fight import Fight
from models.campaign.skirmish import unit_of
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted
from models.encounter.records import Figure
from models.encounter.unit import MEMBERS
from views.document import Document
from views.widgets.controls import combo_box, shortened, spin_box
from views.widgets.forms import FormDialog
from views.widgets.work import waiting

_WEAPONS = (("What each used last", ""), ("Melee weapons", "melee"), ("Ranged weapons", "ranged"))
_Groups = dict[str, tuple[str, ...]]  # figures, by what they are called


def side_attacks(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    with waiting():
        document.apply(perform, SideTurn())


def side_passes(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    document.apply(perform, SideTurn(attack=False))


def split_or_merge(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    document.apply(commands.split_or_merge, selected)


def put_members_out(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    hint = "Asleep, held, fled or slain outright: each takes one member's hit points from the unit."
    _ask_members(parent, document, selected, "Put members out", commands.put_members_out, 1, hint)


def set_reaching(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    """Of the selected units, or else of the one that is acting."""
    table = document.table
    units = selected if any(unit_of(table, each) for each in selected) else [actor] * bool(actor)
    ranks = unit_of(table, commands.units_among(table, units)[0])
    hint = "Against one who stands alone, each of them makes the unit's attacks."
    now = ranks.figure.reaching if ranks else 1
    _ask_members(parent, document, units, "Members in reach", commands.set_reaching, now, hint)


def _ask_members(
    parent: QWidget,
    document: Document,
    selected: Sequence[str],
    title: str,
    action: Callable[[Table, Sequence[str], int], Change],
    usual: int,
    hint: str,
) -> None:
    units, count = commands.units_among(document.table, selected), spin_box("Members", 1, MEMBERS, usual)
    whose = f"each of {len(units)} units" if units[1:] else shortened(document.table.creature(units[0]).name)
    count.selectAll()

    def submit() -> None:
        count.interpretText()
        document.apply(action, units, count.value())

    FormDialog(parent, title, [(f"Members of {whose}", count)], submit, hint=hint).run()


class MassAttackDialog(FormDialog):
    def __init__(self, parent: QWidget, document: Document, selected: Sequence[str]) -> None:
        self._document, self._fight = document, Fight.now(document.campaign)
        self._standing = [figure for figure in self._fight.order if is_standing(document.table, figure)]
        self._selected = [figure for figure in self._standing if figure.creature in selected]
        self._attackers, self._targets = self._who(), _Groups()
        if not self._attackers:
            raise MusterError("select the attackers' rows first, with Shift and the arrows")
        self.who, self.at = combo_box("Attackers", ((name, name) for name in self._attackers)), combo_box("At", ())
        self.weapons = combo_box("With", _WEAPONS)
        self.manner = combo_box("Attack", (("Full attacks", "full"), ("One attack each", "")), "full")
        fields = [("Attackers", self.who), ("At", self.at), ("With", self.weapons), ("Attack", self.manner)]
        hint = "Each keeps to its last target while that stands, and the rest spread out evenly."
        super().__init__(parent, "Many attacks in one step", fields, self._attack, "Attack", hint)
        self.who.currentIndexChanged.connect(self._list_targets)
        self._list_targets()

    def _who(self) -> _Groups:
        """The selected come first if they are several friends of the one who acts. Else they are likelier targets."""
        acting, selected = self._fight.acting, self._named("The selected", self._selected)
        own = [f for f in self._standing if acting and f.side == acting.side and not self._is_player(f)]
        if not acting or not own:
            return selected
        side = self._named(self._fight.encounter.side(acting.side).name, own)
        kinds = self._kinds(own)
        leads = len(self._selected) > 1 and all(figure.side == acting.side for figure in self._selected)
        return selected | side | kinds if leads else side | kinds | selected

    def _list_targets(self) -> None:
        first = self._document.campaign.get(Figure, self._attackers[self.who.currentData()][0])
        enemies = [figure for figure in self._standing if not self._fight.are_allies(first, figure)]
        chosen = self._named("The selected", [figure for figure in self._selected if figure in enemies])
        self._targets = {"The whole enemy": ()} | chosen | self._kinds(enemies)
        self.at.clear()
        self.at.addItems(list(self._targets))

    def _kinds(self, figures: list[Figure]) -> _Groups:
        found, fight = _Groups(), self._fight
        for group in alike_groups(self._document.table, figures):
            first = fight.campaign.get(Figure, group[0])
            name = fight.name(first)
            name = f"{name.rstrip('0123456789').strip()} ×{len(group)}" if group[1:] else name
            found[f"{name} of {fight.encounter.side(first.side).name}"] = group
        return found

    def _is_player(self, figure: Figure) -> bool:
        return self._document.table.creature(figure.creature or "").role == "pc"

    @staticmethod
    def _named(name: str, figures: list[Figure]) -> _Groups:
        return {f"{name}: {counted(len(figures), 'figure')}": tuple(f.id for f in figures)} if figures else {}

    def _attack(self) -> None:
        deed = MassAttack(
            attackers=self._attackers[self.who.currentData()],
            targets=self._targets[self.at.currentText()],
            weapons=self.weapons.currentData(),
            full=bool(self.manner.currentData()),
        )
        with waiting():
            self._document.apply(perform, deed)


def mass_attack(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    MassAttackDialog(parent, document, selected).run()
