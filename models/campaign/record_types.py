"""Each type of record, by the name of its table in a campaign's file and of its file in an exported folder."""

from models.campaign.chronicle import GameNight, Note, Player
from models.campaign.records import Deadline, Homebrew, Info, LedgerEntry, RuleState, Switch
from models.campaign.routine import Routine
from models.core.change import Record
from models.core.prompt import Prompt
from models.crafting.job import Job
from models.creature.creature import Creature, Effect
from models.encounter.records import Encounter, Figure
from models.encounter.unit import Army, Unit
from models.gear.item import Item

UNKNOWN = "unknown-fields"  # the rule of a state that keeps a record's fields which this version does not know
RECORD_TYPES: dict[str, type[Record]] = {
    "campaign": Info,
    "switches": Switch,
    "rule_states": RuleState,
    "homebrew": Homebrew,
    "creatures": Creature,
    "items": Item,
    "effects": Effect,
    "ledger": LedgerEntry,
    "armies": Army,
    "units": Unit,
    "routines": Routine,
    "jobs": Job,
    "deadlines": Deadline,
    "encounters": Encounter,
    "figures": Figure,
    "prompts": Prompt,
    "players": Player,
    "game_nights": GameNight,
    "notes": Note,
}
