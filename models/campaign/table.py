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
        self.library = Library(homebrew, unlisted=self.ruleset.unlisted, of_rules=self.ruleset.content)
        rules = replace(self.ruleset.creature, raises=self.ruleset.raises(self.campaign))
        self.rulebook = Rulebook(self.library, self.ruleset.gear, rules)
        self._sheets: dict[str, Sheet] = {}  # those known to be true of this campaign
        self._latest: dict[str, Sheet] = {}  # shared with the tables before and after, such as those of a deed's steps

    def after(self, change: Change) -> "Table":
        """The table as a change leaves it. Sheets that the change does not touch are not computed again."""
        table = copy(self)
        table.campaign = self.campaign.after(change)
        table._sheets = dict(self._sheets)
        for creature_id in self._touched_by(change):
            table._sheets.pop(creature_id, None)
        if not table.campaign.shares(self.campaign, Switch, Homebrew) or self._raises_differ(table.campaign):
            table._read_rules()
        return table

    def _touched_by(self, change: Change) -> set[str]:
        """The creatures whose sheets are made from its records, as they were or as they will be."""
        records = change.put + change.deleted
        both = (*records, *(self.campaign.find(type(record), record.id) for record in records))
        touched = {record.id for record in both if isinstance(record, Creature)}
        touched.update(record.creature for record in both if isinstance(record, Effect))
        touched.update(record.holder for record in both if isinstance(record, Item) and record.holder)
        return touched | {each.id for master in touched for each in self.campaign.where(Creature, "master", master)}

    def _raises_differ(self, later: Campaign) -> bool:
        return not later.shares(self.campaign, RuleState) and self.ruleset.raises(later) != self.rulebook.rules.raises

    def creature(self, creature_id: str) -> Creature:
        return self.campaign.get(Creature, creature_id)

    def sheet(self, creature_id: str) -> Sheet:
        if creature_id not in self._sheets:
            self._sheets[creature_id] = self._latest[creature_id] = self._find_sheet(creature_id)
        return self._sheets[creature_id]

    def _find_sheet(self, creature_id: str) -> Sheet:
        """The one that was last asked for if it still fits, or else a new one."""
        campaign, creature = self.campaign, self.creature(creature_id)
        items, effects = campaign.where(Item, "holder", creature_id), campaign.where(Effect, "creature", creature_id)
        owner = campaign.find(Creature, creature.master)
        master = self.sheet(owner.id) if owner and not owner.master else None
        sheet = self._latest.get(creature_id)
        same_master = sheet and (master.has_numbers_of(sheet.master) if master else sheet.master is None)
        if sheet and not master and same_master and sheet.creature is creature and sheet.items == items:
            return sheet if sheet.effects == effects else sheet.with_effects(effects)
        if not sheet or not same_master or (sheet.items, sheet.effects) != (items, effects):
            return Sheet(creature, items, effects, self.rulebook, master=master)
        return sheet if sheet.creature is creature else sheet.updated(creature)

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
