"""What a house rule keeps in a campaign, as typed values over `RuleState` records."""

from typing import ClassVar, Self

import msgspec
from msgspec import Struct

from models.campaign.campaign import Campaign
from models.campaign.records import RuleState
from models.core.errors import MusterError


class State(Struct, frozen=True, kw_only=True):
    """A subclass names its `kind`, and gives a default to any field that it gains later."""

    kind: ClassVar[str]  # the rule's id and a noun: "materia/place"
    id: str
    owner: str = ""  # the creature that it belongs to and is removed with, if any

    @classmethod
    def all(cls, campaign: Campaign) -> list[Self]:
        return [cls._read(record) for record in campaign.where(RuleState, "rule", cls.kind)]

    @classmethod
    def of(cls, campaign: Campaign, owner: str) -> list[Self]:
        return [cls._read(record) for record in campaign.where(RuleState, "owner", owner) if record.rule == cls.kind]

    @classmethod
    def find(cls, campaign: Campaign, state_id: str) -> Self | None:
        record = campaign.find(RuleState, state_id)
        return cls._read(record) if record and record.rule == cls.kind else None

    @classmethod
    def get(cls, campaign: Campaign, state_id: str) -> Self:
        if found := cls.find(campaign, state_id):
            return found
        raise MusterError(f"that {cls.kind.rpartition('/')[2]} is no longer in the campaign")

    def record(self, campaign: Campaign) -> RuleState:
        """To put or delete in a Change. Fields that this version does not know stay as the campaign has them."""
        before, data = campaign.find(RuleState, self.id), msgspec.json.decode(msgspec.json.encode(self))
        del data["id"], data["owner"]
        return RuleState(id=self.id, rule=self.kind, owner=self.owner, data=(before.data if before else {}) | data)

    @classmethod
    def _read(cls, record: RuleState) -> Self:
        try:
            return msgspec.convert(record.data | {"id": record.id, "owner": record.owner}, cls)
        except msgspec.ValidationError as error:
            raise MusterError(f"a record of {cls.kind} cannot be read: {error}") from error
