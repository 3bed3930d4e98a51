"""The small forms that hand over and identify what is in the stash."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from models.actions.packing import move_item
from models.actions.stacks import holding_of
from models.actions.steps import in_one_step
from models.actions.treasure.identifying import diviners, identify_by_spell, pearl_for, reveal_all
from models.campaign.roster import STASH
from models.core.money import money_text
from models.core.words import counted
from models.gear.secret import Secret
from views.document import Document
from views.load import item_forms
from views.load.inventory_rows import Spot
from views.widgets.controls import combo_box, label
from views.widgets.forms import FormDialog
from views.widgets.picker import pick


def ask_give(document: Document, parent: QWidget, item_ids: list[str]) -> None:
    """With no items, coins."""
    if len(item_ids) <= 1:
        item_forms.ask_move(document, parent, Spot(STASH, "".join(item_ids), purse=not item_ids))
        return
    places = [each for each in item_forms.destinations(document, Spot(STASH)) if each.value.holder != STASH]
    if target := pick(parent, "Give to", places):
        outer = [each for each in item_ids if holding_of(document.table, each).item.container not in item_ids]
        steps = [
            partial(move_item, item_id=each, holder_id=target.holder, container=target.item or None) for each in outer
        ]
        document.act(in_one_step, f"Give {counted(len(steps), 'item')}", steps)


class IdentifyDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget, item_ids: list[str]) -> None:
        self._document, table = document, document.table
        secrets = {each: Secret.of(holding_of(table, each).item) for each in item_ids}
        self._hidden = [each for each, secret in secrets.items() if secret.hides_anything]
        self._unknown = [each for each, secret in secrets.items() if secret.unidentified]
        self._diviners = diviners(table) if self._unknown else {}
        casters = (
            (f"{table.creature(who).name} casts {each.spell.name.lower()}", who) for who, each in self._diviners.items()
        )
        self.how = combo_box("How", [("The GM's word", ""), *casters])
        self.curse, self.buy = QCheckBox("Reveal any curse too"), QCheckBox("Buy each pearl")
        self.cost = label(tone="dim", wrap=True)
        fields = [("How", self.how), ("", self.curse), ("", self.buy), ("", self.cost)]
        super().__init__(parent, f"Identify {counted(len(self._hidden), 'item')}", fields, self._identify, "Identify")
        self.how.currentIndexChanged.connect(self._follow)
        self.buy.toggled.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        who = self.how.currentData()
        price = self._diviners[who].pearl_price if who else 0
        self.curse.setEnabled(not who)
        self.buy.setEnabled(bool(price))
        text = "Each item takes one casting and an hour." if who else "It takes no time, and costs nothing."
        if price and self.buy.isChecked():
            text += f" A pearl costs {money_text(price)}, from the stash or else the caster's purse."
        elif price:
            pearl = pearl_for(self._document.table, who, price)
            text += f" It uses up {pearl.name}." if pearl else f" No pearl worth {money_text(price)} is at hand."
        self.cost.setText(text)

    def _identify(self) -> None:
        if who := self.how.currentData():
            self._document.apply(identify_by_spell, self._unknown, who, self.buy.isChecked())
        else:
            self._document.apply(reveal_all, self._hidden, self.curse.isChecked())


def ask_identify(document: Document, parent: QWidget, item_ids: list[str]) -> None:
    IdentifyDialog(document, parent, item_ids).run()
