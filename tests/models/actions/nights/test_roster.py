import pytest

from models.actions.clock import rest
from models.actions.companions import add_companion
from models.actions.creatures import edit_creature, remove_creature
from models.actions.fight.setup.staging import add_encounter, add_party
from models.actions.nights.roster import add_player, follow, remove_player, rename_player, set_player, set_standing
from models.campaign.chronicle import Player
from models.campaign.experience import heroes
from models.campaign.fight import Fight
from models.campaign.pace import slowest
from models.campaign.roster import company, group_of, party
from models.core.errors import MusterError
from models.encounter.records import Encounter
from tests.builders import do, with_character, with_monster


@pytest.fixture
def trio():
    """Bren; Durn, who is slow and hurt; and a horse."""
    table, bren = with_character()
    table, durn = with_character("damage = 5", table=table, name="Durn", race="dwarf", levels="druid 3")
    table, horse = with_monster("light horse", table=table)
    return table, bren, durn, horse


def names(creatures):
    return [creature.name for creature in creatures]


def staged(table):
    table = do(table, add_encounter, "Ambush")
    encounter = table.campaign.all(Encounter)[0].id
    return Fight.of(do(table, add_party, encounter).campaign, encounter)


def test_a_removed_players_characters_stay_with_nobody_to_play_them(trio):
    table, bren, *_ = trio
    table = do(table, add_player, "  Player   1 ")
    (player,) = table.campaign.all(Player)
    table = do(table, set_player, bren, player.id)
    assert (player.name, table.creature(bren).player) == ("Player 1", player.id)
    assert do(table, remove_player, player.id).creature(bren).player == ""


@pytest.mark.parametrize(("name", "cause"), [(" ", "needs a name"), ("player 1", "already")])
def test_a_player_needs_a_name_of_their_own(trio, name, cause):
    table = do(do(trio[0], add_player, "Player 1"), add_player, "Player 2")
    with pytest.raises(MusterError, match=cause):
        rename_player(table, table.campaign.all(Player)[1].id, name)


@pytest.mark.parametrize("standing", ["retired", "dead"])
def test_one_who_has_left_play_is_out_of_the_party_with_their_companion(trio, standing):
    table, bren, durn, _ = trio
    table = do(table, add_companion, durn, "animal-companion", table.library.creatures.find("wolf"))
    assert slowest(table) == (20, "Durn")
    table = do(table, set_standing, durn, standing)
    assert names(party(table.campaign)) == names(company(table.campaign)) == ["Bren"]
    assert slowest(table) == (30, "Bren")
    assert do(table, rest).creature(durn).damage == 5
    fight = staged(table)
    assert [figure.creature for figure in fight.figures] == heroes(fight) == [bren]


def test_one_who_comes_back_is_as_they_left(trio):
    table, _, durn, _ = trio
    assert do(do(table, set_standing, durn, "retired"), set_standing, durn, "active").campaign == table.campaign


def test_one_who_is_dying_and_counted_dead_keeps_nobody_awake(trio):
    table, _, durn, _ = trio
    table = do(table, edit_creature, durn, "", damage=table.sheet(durn).stat("hp").total + 3)
    with pytest.raises(MusterError, match="Durn dying"):
        rest(table)
    assert rest(do(table, set_standing, durn, "dead"))


def test_a_mount_joins_an_encounter_after_its_leader_and_takes_no_share(trio):
    table, bren, durn, horse = trio
    fight = staged(do(table, follow, horse, bren, "mount"))
    assert [figure.creature for figure in fight.figures] == [bren, horse, durn]
    assert heroes(fight) == [bren, durn]


def test_a_follower_is_an_ordinary_npc_once_its_leader_is_retired_or_removed(trio):
    table, bren, _, horse = trio
    table = do(table, follow, horse, bren, "mount")
    tables = table, do(table, set_standing, bren, "retired"), do(table, remove_creature, bren)
    assert [group_of(each.campaign, each.creature(horse)) for each in tables] == ["pc", "npc", "npc"]


def test_nobody_both_leads_and_follows(trio):
    table, bren, durn, horse = trio
    table, orc = with_monster("orc", table=table)
    table = do(table, follow, horse, orc)
    for who, leader, cause in ((orc, bren, "both"), (orc, horse, "both"), (orc, orc, "own"), (bren, durn, "an NPC")):
        with pytest.raises(MusterError, match=cause):
            follow(table, who, leader)
