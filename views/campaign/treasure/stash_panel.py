"""What the party has in common, and the commands on it."""

from collections.abc import Callable
from functools import partial

from models.actions.items import remove_item
from models.actions.steps import in_one_step
from models.actions.treasure.identifying import hide_all
from models.actions.treasure.stash import read_treasure, sell_items, selling_price, stash_loot, stash_weight, stashed
from models.content.items import VALUABLES
from models.core.money import Coins
from models.core.weight import COIN, weight_text
from models.core.words import counted
from models.creature.disguise import known_name
from models.gear.inventory import Holding
from models.gear.secret import Secret
from models.gear.worth import worth
from views.campaign.treasure import forms
from views.campaign.treasure.roll_dialog import ask_roll
from views.campaign.treasure.split_dialog import ask_split
from views.document import Document
from views.load.explaining import explain_price
from views.load.inventory_rows import gold_text
from views.widgets.controls import STRETCH, ElidedLabel, button, column, line_edit, row
from views.widgets.keys import StashKey
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import View

_COLUMNS = (
    Column("Item"),
    Column("", 27),
    Column("Weight", 8, ">"),
    Column("Worth", 11, ">"),
    Column("Sells for", 11, ">"),
)
_TIPS = {
    "Identify…": "Tell the players what a hidden item is",
    "Hide": "Make it unidentified, so that the players know it only by its looks",
}


class StashPanel(View):
    """A command acts on the ticked items, or with none, on the current one."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._ticked: set[str] = set()
        empty = "The stash is empty. Roll a treasure, type one above, or send a fight's loot here."
        self.start = self.table = RowsView(document, "The party's stash", _COLUMNS, empty)
        self.typed = line_edit("Add to the stash", placeholder="Add “120 gp”, “+1 longsword” or “jade (90 gp)”")
        self.typed.returnPressed.connect(self._add)
        self.summary = ElidedLabel()
        self.summary.setFont(font(bold=True))
        self.roll = button("Roll treasure…", partial(ask_roll, document, self), primary=True)
        self.split = button("Split…", partial(ask_split, document, self), "Share out the coins and what is claimed")
        self.valuables = button("Tick gems and art", self._tick_valuables)
        commands: dict[str, Callable[[list[str]], object]] = {
            "Give…": partial(forms.ask_give, document, self),
            "Identify…": partial(forms.ask_identify, document, self),
            "Hide": lambda chosen: document.act(hide_all, chosen),
            "Sell": lambda chosen: document.act(sell_items, chosen),
            "Remove": self._remove,
        }
        self.buttons = {
            text: button(text, partial(self._run, run), _TIPS.get(text, "")) for text, run in commands.items()
        }
        StashKey.ADD.bind(self, self.typed.setFocus)
        for key in (StashKey.GIVE, StashKey.IDENTIFY, StashKey.HIDE, StashKey.SELL):
            key.press(self.buttons[key.does])
        self.table.selectionModel().currentChanged.connect(self._enable)
        top = row(self.roll, (self.typed, 1), button("Add", self._add), self.split)
        bottom = row(self.valuables, STRETCH, *self.buttons.values())
        self.setLayout(column(top, self.summary, (self.table, 1), bottom, spacing=8, margin=10))

    def refresh(self) -> None:
        table = self.document.table
        coins, top = stashed(table)
        holdings = self._holdings()
        self._ticked &= holdings.keys()
        self.table.set_rows([*[_coins_row(coins)] * bool(coins.count), *map(self._row, holdings.values())])
        value = coins.value + sum(worth(each, table.library).total for each in holdings.values())
        text = f"Worth {gold_text(value)}, and weighs {weight_text(stash_weight(table))}."
        if self._ticked:
            price = sum(selling_price(table, each) for each in self._ticked)
            text += f"  Ticked: {counted(len(self._ticked), 'item')}, to sell for {gold_text(price)}."
        self.summary.setText(text)
        self.summary.setVisible(bool(coins.count or top))
        self.valuables.setEnabled(any(each.gear.kind.category in VALUABLES for each in holdings.values()))
        self._enable()

    def _holdings(self) -> dict[str, Holding]:
        return {inner.item.id: inner for outer in stashed(self.document.table)[1] for inner in outer.walk()}

    def _chosen(self) -> list[Holding]:
        chosen = self._ticked or {self.table.current}
        return [holding for item_id, holding in self._holdings().items() if item_id in chosen]

    def _enable(self) -> None:
        chosen = self._chosen()
        items = (each.item for each in chosen if each.gear.is_magic or each.item.marks or each.item.design.value)
        secrets = [Secret.of(item) for item in items]
        able = {
            "Give…": bool(chosen) or self.table.current == "coins",
            "Identify…": any(secret.hides_anything for secret in secrets),
            "Hide": any(not secret.unidentified for secret in secrets),
        }
        for text, pushed in self.buttons.items():
            pushed.setEnabled(able.get(text, bool(chosen)))

    def _run(self, command: Callable[[list[str]], object]) -> None:
        command([each.item.id for each in self._chosen()])

    def _row(self, holding: Holding) -> Row:
        table, item = self.document.table, holding.item
        tick, name = partial(self._tick, item.id), "\u2003" * bool(item.container) + holding.unpriced_label
        if Secret.of(item).hides_anything:
            seen = f"known as “{known_name(item, holding.gear, table.rulebook)}”"
            note = Cell(seen, f"{seen}\n{table.ruleset.notes_on(item)}", "warning")
        else:
            charges = "" if holding.charges is None else counted(holding.charges, "charge")
            note = Cell(table.ruleset.notes_on(item) or charges, tone="dim")
        cells = (
            Cell(
                name,
                f"{holding.label}\n{holding.gear.kind.summary}".strip(),
                checked=item.id in self._ticked,
                on_check=tick,
            ),
            note,
            weight_text(holding.weight) if holding.weight else "—",
            gold_text(worth(holding, table.library).total),
            gold_text(selling_price(table, item.id)),
        )
        look_up = partial(self.document.open_entry, table.library.items[item.design.item])
        return Row(item.id, cells, item.id, partial(explain_price, item.id), look_up, partial(self._remove, [item.id]))

    def _tick(self, item_id: str, ticked: bool) -> None:
        self._ticked = self._ticked | {item_id} if ticked else self._ticked - {item_id}
        self.refresh()

    def _tick_valuables(self) -> None:
        self._ticked = {key for key, each in self._holdings().items() if each.gear.kind.category in VALUABLES}
        self.refresh()

    def _add(self) -> None:
        if self.document.act(lambda table: stash_loot(table, *read_treasure(table, self.typed.text()))):
            self.typed.clear()

    def _remove(self, item_ids: list[str]) -> None:
        steps = [partial(remove_item, item_id=each) for each in reversed(item_ids)]  # contents before their container
        self.document.act(in_one_step, f"Remove {counted(len(steps), 'item')} from the stash", steps)


def _coins_row(coins: Coins) -> Row:
    cells = (
        Cell(str(coins), bold=True),
        Cell(counted(coins.count, "coin"), tone="dim"),
        weight_text(coins.count * COIN),
    )
    return Row("coins", (*cells, gold_text(coins.value)), "coins")
