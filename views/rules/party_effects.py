"""What a change of rules would do to the party, in words."""

from models.campaign.roster import party
from models.campaign.table import Table
from models.core.change import Change
from models.houserules.consequences import differences


def party_effects(table: Table, change: Change) -> str:
    if not (members := party(table.campaign)):
        return "Once the party has characters, this says what it would do to each."
    after = table.after(change)
    found = [(each.name, differences(table.sheet(each.id), after.sheet(each.id))) for each in members]
    if not any(changes for _, changes in found):
        return "No number on the party's sheets would change."
    return "\n\n".join(f"{name}: {', '.join(changes) or 'no change'}" for name, changes in found)
