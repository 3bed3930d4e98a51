"""What a figure can do once between one of its turns and the next. Outside a fight nothing is counted."""

from msgspec.structs import replace

from models.actions.fight.play import Play
from models.campaign.fight import figure_in_fight
from models.campaign.table import Table


def has_used(table: Table, creature_id: str, what: str) -> bool:
    figure = figure_in_fight(table.campaign, creature_id)
    return figure is not None and what in figure.used


def use(play: Play, creature_id: str, what: str) -> None:
    if figure := figure_in_fight(play.table.campaign, creature_id):
        play.put(replace(figure, used=(*figure.used, what)))
