"""The forms that move money."""

from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.ledger import hand_over_coins, pay, share_coins
from models.actions.treasure.stash import reaching
from models.campaign import roster
from models.campaign.roster import STASH, STASH_NAME, in_play
from models.core.money import parse_coins
from views.document import Document
from views.widgets.controls import combo_box, line_edit
from views.widgets.forms import FormDialog

_amount = partial(line_edit, "Amount", placeholder="1,200 gp 5 sp")


def sharers_of(document: Document) -> list[str]:
    """Those who share treasure. Companions do not."""
    return [creature.id for creature in roster.party(document.campaign)]


def ask_receive(document: Document, parent: QWidget, whose: str = "") -> None:
    amount, reason, who = _amount(), line_edit("Reason"), combo_box("Who", _recipients(document, whose))

    def submit() -> None:
        sharers, coins = _chosen(document, who.currentData()), parse_coins(amount.text())
        share = partial(share_coins, creature_ids=sharers, coins=coins, reason=reason.text())
        document.apply(reaching, who.currentData(), share)

    FormDialog(parent, "Receive money", [("Amount", amount), ("Reason", reason), ("Who", who)], submit, "Receive").run()


def ask_pay(document: Document, parent: QWidget, whose: str = "") -> None:
    payer, amount, reason = document.table.creature(whose or document.creature_id), _amount(), line_edit("Reason")

    def submit() -> None:
        document.apply(pay, payer.id, parse_coins(amount.text()).value, reason.text())

    hint = f"{payer.name} has {payer.coins}. Change is made as needed."
    FormDialog(parent, "Pay", [("Amount", amount), ("Reason", reason)], submit, "Pay", hint).run()


def ask_hand_over(document: Document, parent: QWidget, whose: str = "") -> None:
    giver, amount, reason = document.table.creature(whose or document.creature_id), _amount(), line_edit("Reason")
    holders = (*((other.name, other.id) for other in in_play(document.campaign)), (STASH_NAME, STASH))
    who = combo_box("To", ((name, other) for name, other in holders if other != giver.id))

    def submit() -> None:
        receiver, coins = who.currentData(), parse_coins(amount.text())
        document.apply(
            reaching, receiver, lambda table: hand_over_coins(table, giver.id, receiver, coins, reason.text())
        )

    fields = [("Coins", amount), ("To", who), ("Reason", reason)]
    FormDialog(parent, "Hand over coins", fields, submit, "Hand over", f"{giver.name} has {giver.coins}.").run()


def _recipients(document: Document, whose: str) -> list[tuple[str, str]]:
    creature, sharers = document.table.creature(whose or document.creature_id), len(sharers_of(document))
    shared = [(f"The party, shared among {sharers}", "")] * (sharers > 1)
    return [(creature.name, creature.id), *shared, *[(STASH_NAME, STASH)] * (creature.id != STASH)]


def _chosen(document: Document, creature_id: str) -> list[str]:
    return [creature_id] if creature_id else sharers_of(document)
