"""A saved list of castings, such as the party's morning buffs."""

from models.core.change import Record


class Routine(Record, frozen=True, kw_only=True):
    name: str
