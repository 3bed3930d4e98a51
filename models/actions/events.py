"""What can happen in a campaign, for `settle` to react to."""

from models.core.change import Event


class TimePassing(Event, frozen=True):
    """The clock is to move on, stopping at each deadline on the way."""

    until: int


class TimeReached(Event, frozen=True):
    """The clock has moved: whatever is due, is due now."""

    since: int = 0  # where it stood before


class Rested(Event, frozen=True):
    """A creature has had a night's rest."""

    creature: str
    in_bed: bool = False  # for the whole day and night
    tended: bool = False  # by one who made the Heal check for long-term care


class NightPassed(Event, frozen=True):
    """Everyone has rested, the armies too."""


class CountReached(Event, frozen=True):
    """A fight's round has come to the next figure's place."""


class FightBegan(Event, frozen=True):
    encounter: str


class FightEnded(Event, frozen=True):
    encounter: str = ""  # none for a fight that was not run on the table


class SpellBegan(Event, frozen=True):
    """A spell has begun to lie on a creature."""

    creature: str
