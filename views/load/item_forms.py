"""The small forms that move, split, edit and sell what a creature has."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.items import rename_item, sell_item, set_charges, set_count
from models.actions.ledger import hand_over_coins
from models.actions.packing import move_item, split_stack, stash_coins
from models.actions.stacks import holding_of
from models.actions.steps import Action, in_one_step
from models.actions.treasure.stash import reaching
from models.campaign.roster import STASH, STASH_NAME
from models.campaign.table import Table
from models.core import limits
from models.core.change import Change
from models.core.money import money_text, parse_coins
from models.creature.creature import Creature
from views.document import Document
from views.load.inventory_rows import Spot
from views.widgets.controls import line_edit, spin_box
from views.widgets.forms import FormDialog
from views.widgets.picker import Choice, pick


def destinations(document: Document, spot: Spot) -> Iterator[Choice[Spot]]:
    """Its holder's containers come first."""
    moved = {inner.item.id for inner in holding_of(document.table, spot.item).walk()} if spot.item else set()
    stash = document.campaign.find(Creature, STASH)
    holders = [*document.creatures(fighting=True), *filter(None, [stash])]
    for creature in sorted(holders, key=lambda creature: creature.id != spot.holder):
        own = creature.id == spot.holder
        yield Choice("Stored" if own and spot.purse else creature.name, Spot(creature.id), "in no container")
        for holding in document.table.sheet(creature.id).fitted:
            if holding.takes_contents and holding.item.id not in moved:
                yield Choice(holding.name, Spot(creature.id, holding.item.id), creature.name)
    if not stash:
        yield Choice(STASH_NAME, Spot(STASH), "in no container")


def ask_move(document: Document, parent: QWidget, spot: Spot) -> None:
    if target := pick(parent, "Move to", list(destinations(document, spot))):
        if spot.purse:
            ask_coins(document, parent, spot.holder, target)
            return
        holding = holding_of(document.table, spot.item)
        count = spin_box("Count", 1, holding.item.count, holding.item.count)

        def move(table: Table) -> Change:
            return move_item(table, spot.item, target.holder, target.item or None, count.value())

        if holding.item.count == 1:
            document.act(reaching, target.holder, move)
        else:
            submit = partial(document.apply, reaching, target.holder, move)
            FormDialog(parent, f"Move {holding.name}", [("How many", count)], submit, "Move").run()


def ask_coins(document: Document, parent: QWidget, giver: str, target: Spot) -> None:
    """Coins go to another purse, into a container, or with neither, into storage."""
    amount = line_edit("Coins", str(document.table.creature(giver).coins))
    amount.selectAll()

    def move() -> None:
        coins, steps = parse_coins(amount.text()), list[Action]()
        if target.holder != giver:
            steps.append(partial(hand_over_coins, giver_id=giver, receiver_id=target.holder, coins=coins))
        if target.item or target.holder == giver:
            steps.append(partial(stash_coins, creature_id=target.holder, coins=coins, container=target.item or None))
        document.apply(reaching, target.holder, partial(in_one_step, label=f"Move {coins}", actions=steps))

    FormDialog(parent, "Move coins", [("Coins", amount)], move, "Move").run()


def ask_split(document: Document, parent: QWidget, item_id: str) -> None:
    holding = holding_of(document.table, item_id)
    count = spin_box("Count", 1, holding.item.count - 1, holding.item.count // 2)

    def split() -> None:
        document.apply(split_stack, item_id, count.value())

    FormDialog(parent, f"Split {holding.label}", [("In the new stack", count)], split, "Split").run()


def ask_edit(document: Document, parent: QWidget, item_id: str) -> None:
    holding = holding_of(document.table, item_id)
    name = line_edit("Name", holding.item.name, holding.gear.name)
    count = spin_box("Count", 1, limits.NUMBER, holding.item.count)
    fields: list[tuple[str, QWidget]] = [("Name", name), ("Count", count)]
    steps: list[Action] = [
        lambda table: rename_item(table, item_id, name.text()),
        lambda table: set_count(table, item_id, count.value()),
    ]
    if holding.charges is not None:
        charges = spin_box("Charges left", 0, holding.gear.kind.charges, holding.charges)
        fields.append(("Charges left", charges))
        steps.append(lambda table: set_charges(table, item_id, charges.value()))
    title = f"Edit {holding.name}"
    FormDialog(parent, title, fields, lambda: document.apply(in_one_step, title, steps)).run()


def ask_sell(document: Document, parent: QWidget, item_id: str) -> None:
    holding = holding_of(document.table, item_id)
    count, price = spin_box("Count", 1, holding.item.count, holding.item.count), line_edit("Price")

    def show_usual() -> None:
        price.setPlaceholderText(
            money_text(document.table.ruleset.sale_price(holding, document.library, count.value()))
        )

    def sell() -> None:
        document.apply(sell_item, item_id, count.value(), parse_coins(price.text()).value if price.text() else None)

    count.valueChanged.connect(show_usual)
    show_usual()
    hint = (
        "Loot sells for half its price, and trade goods, gems and art for all of it. A container's contents are kept."
    )
    FormDialog(parent, f"Sell {holding.name}", [("How many", count), ("For", price)], sell, "Sell", hint).run()
