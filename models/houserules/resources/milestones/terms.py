"""The rule's settings, as a deed carries them."""

from msgspec import Struct

from models.houserules.rule import Settings


class Terms(Struct, frozen=True):
    parts: int  # each milestone restores one such part of a daily allowance
    spells: str  # that a slot may come back with: "cast", "prepared" or "known"
    by_level: bool  # spell levels equal to the character's level, in place of a share of the slots
    past_maximum: bool

    @classmethod
    def of(cls, settings: Settings) -> "Terms":
        parts, by_level = 3 if settings["share"] == "third" else 4, settings["slots"] == "level"
        return cls(parts, str(settings["spells"]), by_level, bool(settings["above-maximum"]))

    def share(self, allowance: int, milestones: int) -> int:
        return allowance * milestones // self.parts
