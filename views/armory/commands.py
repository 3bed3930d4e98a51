"""What can be done with a design: save it, give it, buy it, have it made, or print its card."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from models.actions.designs import buy_improvement, save_design, with_draft
from models.actions.items import buy_item, give_item
from models.gear.price import AMMUNITION_LOT
from views.armory.bench import Bench
from views.widgets.controls import line_edit
from views.widgets.forms import FormDialog


def save(bench: Bench, parent: QWidget) -> None:
    name = line_edit("Name", bench.gear.name)
    summary = line_edit("Summary", placeholder="What it is, or where it comes from")
    name.selectAll()

    def submit() -> None:
        bench.document.apply(save_design, bench.design, name.text(), summary.text(), bench.draft)

    FormDialog(parent, "Save to compendium", (("Name", name), ("Summary", summary)), submit, "Save").run()


def give(bench: Bench, count: int) -> None:
    action = partial(give_item, holder_id=bench.document.creature_id, design=bench.design, count=count)
    bench.document.act(with_draft, bench.draft, action)


def buy(bench: Bench, count: int) -> None:
    document = bench.document
    if owned := bench.improved:
        document.act(buy_improvement, owned.item.id, bench.design, min(count, owned.item.count))
    else:
        action = partial(buy_item, holder_id=document.creature_id, design=bench.design, count=count)
        document.act(with_draft, bench.draft, action)


def send_to_workshop(bench: Bench, parent: QWidget, count: int) -> None:
    from views.workshop.new_job import start_job

    owned = bench.improved
    count = min(count, owned.item.count) if owned else count
    start_job(bench.document, parent, bench.design, count, owned.item.id if owned else None, bench.draft)


def print_card(bench: Bench, parent: QWidget) -> None:
    from views.preview.order import Designed
    from views.preview.print_dialog import print_item_cards

    design = replace(bench.design, size=bench.gear.size)
    print_item_cards(bench.document, parent, Designed(bench.gear.name, design, bench.draft))


def usual_count(bench: Bench) -> int:
    return AMMUNITION_LOT if bench.gear.ordinary.ammunition else 1
