"""Players, whose characters they play, who is still in play, and who follows whom."""

from typing import Literal

from msgspec.structs import replace

from models.actions.creatures import edit_creature
from models.campaign.chronicle import Player
from models.campaign.fight import figure_in_fight
from models.campaign.roster import leader_of
from models.campaign.table import Table
from models.core.blob import Blob
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.creature import Creature

Standing = Literal["active", "retired", "dead"]
Service = Literal["cohort", "mount", "follower"]
_NEWS = {"active": "is back in play", "retired": "retires", "dead": "is counted among the dead"}


def add_player(table: Table, name: str) -> Change:
    player = Player(id=table.new_id(), name=_free_name(table, name))
    return Change(f"Add {player.name}", (player,))


def rename_player(table: Table, player_id: str, name: str) -> Change:
    before = table.campaign.get(Player, player_id)
    player = replace(before, name=_free_name(table, name, player_id))
    return Change(f"Rename {before.name}", (player,) if player != before else ())


def remove_player(table: Table, player_id: str) -> Change:
    """Their characters stay, with nobody to play them."""
    player = table.campaign.get(Player, player_id)
    freed = (replace(each, player="") for each in table.campaign.where(Creature, "player", player_id))
    return Change(f"Remove {player.name}", tuple(freed), (player,))


def _free_name(table: Table, name: str, own_id: str = "") -> str:
    if not (name := " ".join(name.split())):
        raise MusterError("a player needs a name")
    if any(each.name.casefold() == name.casefold() and each.id != own_id for each in table.campaign.all(Player)):
        raise MusterError(f"there is a player named {name} already")
    return name


def set_player(table: Table, creature_id: str, player_id: str) -> Change:
    player = table.campaign.get(Player, player_id).id if player_id else ""
    return edit_creature(table, creature_id, "player", player=player)


def set_standing(table: Table, creature_id: str, standing: Standing) -> Change:
    """Nothing else about the creature changes, so that it can come back just as it left."""
    creature = table.creature(creature_id)
    if creature.standing == standing:
        return Change("")
    figure = figure_in_fight(table.campaign, creature_id)
    if standing == "retired" and figure and not figure.gone:
        raise MusterError(f"{creature.name} cannot retire in the middle of a fight")
    text = f"{creature.name} {_NEWS[standing]}"
    known = creature.role == "pc" or leader_of(table.campaign, creature) is not None
    log = table.log(f"{text}.", hidden=not known, topic="roster")
    return Change(text, (replace(creature, standing=standing),), log=log)


def follow(table: Table, creature_id: str, leader_id: str, serves_as: Service = "cohort") -> Change:
    """With no leader, it goes its own way again. Unlike a bond, this changes none of its numbers."""
    campaign, creature = table.campaign, table.creature(creature_id)
    if not leader_id:
        return edit_creature(table, creature_id, "follow nobody", leader="")
    leader = table.creature(leader_id)
    if creature.master:
        raise MusterError(f"{creature.name} is bonded to {table.creature(creature.master).name}; unlink it first")
    if creature.role != "npc":
        raise MusterError(f"only an NPC can follow another; make {creature.name} one on the Build tab")
    if leader is creature:
        raise MusterError(f"{creature.name} cannot be their own {serves_as}")
    leads = any(leader_of(campaign, each) for each in campaign.where(Creature, "leader", creature_id))
    if leads or leader.master or leader_of(campaign, leader):
        raise MusterError(f"{(creature if leads else leader).name} cannot both lead and follow")
    if (creature.leader, creature.serves_as) == (leader_id, serves_as):
        return Change("")
    text = f"{creature.name} becomes {leader.name}'s {serves_as}"
    log = table.log(f"{text}.", hidden=leader.role != "pc", topic="roster")
    return Change(text, (replace(creature, leader=leader_id, serves_as=serves_as),), log=log)


def set_portrait(table: Table, creature_id: str, jpeg: bytes) -> Change:
    """Of a picture that is scaled down already. With none, the portrait is removed."""
    if not jpeg:
        return edit_creature(table, creature_id, "remove the portrait", portrait="")
    picture = Blob.of(jpeg, "picture")
    change = edit_creature(table, creature_id, "portrait", portrait=picture.id)
    return change.then(Change("", (picture,))) if change else change
