"""A piece of work in a crafter's hands."""

from models.core.change import Record


class Job(Record, frozen=True, kw_only=True):
    crafter: str
