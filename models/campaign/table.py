"""What every action and every view is given: the campaign, its rules, the dice, and new ids."""

from collections.abc import Callable
from copy import copy
from random import Random

from msgspec.structs import replace

from models.campaign.campaign import Campaign
from models.campaign.fight import hidden_in
from models.campaign.records import Homebrew, RuleState, Switch
from models.campaign.ruleset import Ruleset
from models.content.library import Library
from models.core.blob import Archive, Blob
from models.core.change import Change, LogLine
from models.core.ids import Ids
from models.creature.creature import Creature, Effect
from models.creature.rules import Rulebook
from models.creature.sheet import Sheet
from models.gear.item import Item


class Table:
    def __init__(self, campaign: Campaign, rules_of: Callable[[Campaign], Ruleset], dice: Random | None = None) -> None:
        self.campaign = campaign
        self.dice = dice or Random()
        self.new_id = Ids()
        self.archive: Archive | None = None  # the campaign's file, if it is open in the window
        self._rules_of = rules_of
        self._read_rules()

    def _read_rules(self) -> None:
        self.ruleset = self._rules_of(self.campaign)
        homebrew = filter(None, (record.entry() for record in self.campaign.all(Homebrew)))
        self.library = Library((*self.ruleset.content, *homebrew), unlisted=self.ruleset.unlisted)
        rules = replace(self.ruleset.creature, raises=self.ruleset.raises(self.campaign))
        self.rulebook = Rulebook(self.library, self.ruleset.gear, rules)
        self._sheets: dict[str, Sheet] = {}

    def after(self, change: Change) -> "Table":
        """The table as a change leaves it. Sheets that the change does not touch are not computed again."""
        table = copy(self)
        table.campaign = self.campaign.after(change)
        table._sheets = dict(self._sheets)
        if not table.campaign.shares(self.campaign, Switch, Homebrew) or self._raises_differ(table.campaign):
            table._read_rules()
        return table

    def _raises_differ(self, later: Campaign) -> bool:
        return not later.shares(self.campaign, RuleState) and self.ruleset.raises(later) != self.rulebook.rules.raises

    def creature(self, creature_id: str) -> Creature:
        return self.campaign.get(Creature, creature_id)

    def sheet(self, creature_id: str) -> Sheet:
        campaign, creature = self.campaign, self.creature(creature_id)
        items, effects = campaign.where(Item, "holder", creature_id), campaign.where(Effect, "creature", creature_id)
        owner = campaign.find(Creature, creature.master)
        master = self.sheet(owner.id) if owner and not owner.master else None
        sheet = self._sheets.get(creature_id)
        same_master = sheet and (master.has_numbers_of(sheet.master) if master else sheet.master is None)
        if not sheet or not same_master or (sheet.items, sheet.effects) != (items, effects):
            sheet = Sheet(creature, items, effects, self.rulebook, master=master)
        elif sheet.creature is not creature:
            sheet = sheet.updated(creature)
        self._sheets[creature_id] = sheet
        return sheet

    def blob(self, blob_id: str) -> bytes:
        """Nothing for no id, or for one that the campaign does not have."""
        found = self.campaign.find(Blob, blob_id) or (self.archive.blob(blob_id) if self.archive and blob_id else None)
        return found.data if found else b""

    def log(self, *texts: str, hidden: bool = False, topic: str = "") -> tuple[LogLine, ...]:
        """A line that names a hidden figure is hidden too."""
        campaign = self.campaign
        return tuple(
            LogLine(campaign.now, text, hidden or bool(hidden_in(campaign, text)), topic=topic) for text in texts
        )
