"""Drawing, stowing, dropping and picking up."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.maneuvers.maneuver import HANDS, Maneuver, choice, is_free, move
from models.actions.fight.maneuvers.opportunity import provoke_all
from models.actions.fight.play import Play
from models.actions.packing import move_item, set_use
from models.actions.stacks import holding_of
from models.campaign.combat import FightParts
from models.campaign.desk import OneOf, Option, Tick
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.table import Table
from models.content.items import Use
from models.creature.sheet import Sheet
from models.encounter.records import Figure
from models.gear.inventory import Holding
from models.gear.item import Item
from models.gear.uses import in_the_way, usual_use


def drop(play: Play, item_id: str) -> None:
    """It lies on the ground, and is its holder's until someone else picks it up."""
    item = play.table.campaign.get(Item, item_id)
    play.put(replace(item, use=Use.STORED, container=None, dropped=item.use))
    forget_row(play, item)


def take(play: Play, creature: str, item_id: str) -> None:
    """Into a free hand if there is one, and else into the creature's gear."""
    item = play.table.campaign.get(Item, item_id)
    play.put(replace(item, use=Use.CARRIED, dropped=None))
    forget_row(play, item)
    if item.holder != creature:
        moved = move_item(play.table, item_id, creature)
        play.do(moved, quietly=True)
        item_id = moved.put[0].id
    sheet, gear = play.sheet(creature), holding_of(play.table, item_id).gear
    usual = usual_use(gear, sheet.body.size)
    uses: tuple[Use, ...] = (usual, Use.OFF_HAND) if usual is Use.MAIN_HAND else (usual,)
    if item.holder == creature and item.dropped:
        uses = (item.dropped, *uses)
    elif usual is Use.WORN:
        return
    if not item.broken and (use := next((u for u in uses if not in_the_way(sheet.fitted, gear, u, item_id)), None)):
        play.do(set_use(play.table, item_id, use), quietly=True)


def forget_row(play: Play, item: Item) -> None:
    figure = figure_in_fight(play.table.campaign, item.holder)
    if figure and figure.row and figure.row.arm == item.id:
        play.put(replace(figure, row=None))


def lying(table: Table, creature: str) -> list[Item]:
    return [item for item in table.campaign.where(Item, "holder", creature) if item.is_dropped]


def held(sheet: Sheet) -> list[Holding]:
    return [holding for holding in sheet.inventory.top if holding.in_hand]


class _WithItem(Maneuver, frozen=True, kw_only=True):
    item: str

    def did(self, play: Play, verb: str) -> str:
        return self.told(play, f"{play.name(self.actor)} {verb} {holding_of(play.table, self.item).name}")


class Draw(_WithItem, frozen=True, kw_only=True):
    kind = "draw"
    off_hand: bool = False

    def play(self, play: Play) -> str:
        sheet, gear = play.sheet(self.actor), holding_of(play.table, self.item).gear
        use = Use.OFF_HAND if self.off_hand or gear.is_shield else Use.MAIN_HAND
        label = self.did(play, "draws")
        play.do(set_use(play.table, self.item, Use.WORN if usual_use(gear, sheet.size) is Use.WORN else use))
        if figure := figure_in_fight(play.table.campaign, self.actor):
            play.put(replace(figure, row=None))
        return label


class Stow(_WithItem, frozen=True, kw_only=True):
    kind = "stow"

    def play(self, play: Play) -> str:
        if not provoke_all(play, self.actor) or not holding_of(play.table, self.item).in_hand:
            return self.did(play, "fails to put away")
        label = self.did(play, "puts away")
        forget_row(play, play.table.campaign.get(Item, self.item))
        play.do(set_use(play.table, self.item, Use.CARRIED))
        return label


class Drop(_WithItem, frozen=True, kw_only=True):
    kind = "drop"

    def play(self, play: Play) -> str:
        drop(play, self.item)
        return self.did(play, "drops")


class PickUp(_WithItem, frozen=True, kw_only=True):
    kind = "pick up"

    def play(self, play: Play) -> str:
        if not provoke_all(play, self.actor):
            return self.did(play, "fails to pick up")
        label = self.did(play, "picks up")
        take(play, self.actor, self.item)
        return label


def _sheathed(table: Table, sheet: Sheet) -> list[Option]:
    holdings = (arm.holding for arm in sheet.arms.values() if arm.holding and not arm.holding.in_use)
    return [Option(h.item.id, h.name) for h in holdings if h.gear.is_shield or not h.gear.armor]


def _in_hand(table: Table, sheet: Sheet) -> list[Option]:
    return [Option(holding.item.id, holding.name) for holding in held(sheet)]


def _on_the_ground(table: Table, _: object = None) -> list[Option]:
    fight = Fight.running(table.campaign)
    items = (item for f in (fight.figures if fight else ()) if f.creature for item in lying(table, f.creature))
    return [Option(i.id, f"{holding_of(table, i.id).name} ({table.creature(i.holder).name}'s)") for i in items]


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    return (f"dropped {holding_of(table, item.id).name}" for item in lying(table, figure.creature or ""))


_HELD = choice("item", "Item", _in_hand, "its hands are empty")

PARTS = FightParts(
    badges=(_badges,),
    moves=(
        move(
            Draw,
            "Draw a weapon",
            "A move action, or a free one with Quick Draw. What was in that hand is put away.",
            choice("item", "Weapon", _sheathed, "it has no weapon to draw"),
            Tick("off_hand", "In the off hand"),
            group=HANDS,
            when=lambda table, actor: is_free(table, actor) and _sheathed(table, table.sheet(actor)),
        ),
        move(
            Stow,
            "Stow a weapon",
            "A move action that provokes.",
            _HELD,
            group=HANDS,
            when=lambda table, actor: held(table.sheet(actor)),
        ),
        move(Drop, "Drop an item", "A free action.", _HELD, group=HANDS, when=lambda t, actor: held(t.sheet(actor))),
        move(
            PickUp,
            "Pick up an item",
            "A move action that provokes.",
            OneOf("item", "Item", _on_the_ground, "nothing lies on the ground"),
            group=HANDS,
            when=lambda table, actor: is_free(table, actor) and _on_the_ground(table),
        ),
    ),
)
