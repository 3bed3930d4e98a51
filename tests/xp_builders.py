"""Short ways to make characters who have XP."""

from models.campaign.chronicle import GameNight
from models.core.change import Change
from tests.builders import empty_table, with_character


def party_of(rules, *members):
    """A table, and then the ids of fighters, each given as a level and its XP."""
    table, ids = empty_table(*rules), []
    for name, (level, xp) in zip(("Bren", "Cade", "Dara", "Eda"), members, strict=False):
        table, who = with_character(f"xp = {xp}", table=table, name=name, levels=f"fighter {level}")
        ids.append(who)
    return table, *ids


def with_night(table, *players):
    return table.after(Change("", (GameNight(id=table.new_id(), date="2026-03-14", players=players),)))
