"""The characters of another campaign, such as a player's copy."""

from msgspec.structs import replace

from models.campaign.campaign import Campaign
from models.campaign.roster import regulars
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError, at
from models.core.words import counted, listed
from models.exchange.characters.writing import character_toml
from models.exchange.importing import character_files
from models.exchange.importing.imported import Imported, Remark, Wishes
from models.houserules.switches import table_for


def read_characters(table: Table, other: Campaign, name: str, wishes: Wishes) -> Imported:
    """Each goes by way of its character file, so that it is added or updated just as that file would be."""
    theirs = table_for(other)
    characters = [creature for creature in regulars(other) if not creature.master]
    if not characters:
        raise MusterError("is a campaign that has no characters")
    who = listed(each.name for each in characters) if len(characters) < 3 else counted(len(characters), "character")
    whole, remarks, creatures = Change(f"Import {who}"), list[Remark](), list[str]()
    for character in characters:
        with at(character.name):
            one = character_files.read(table, character_toml(theirs, character.id), name, wishes)
        whose = f"{character.name}: " if len(characters) > 1 else ""
        remarks += [replace(remark, text=whose + remark.text, line=0) for remark in one.remarks]
        creatures += one.creatures
        whole, table = whole.then(one.change), table.after(one.change)
    return Imported(whole, f"a campaign, for {who}", tuple(remarks), tuple(creatures))
