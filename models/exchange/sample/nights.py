"""The sample's players, and the game night that they are in the middle of."""

from models.actions.nights.nights import begin_night
from models.actions.nights.roster import add_player, set_player
from models.campaign.chronicle import Player
from models.exchange.sample.story import Story


def sit_down(story: Story, party: list[str]) -> None:
    for number, name in enumerate(party, 1):
        story.do(set_player, story.who(name), story.do(add_player, f"Player {number}"))
    story.do(begin_night, "2026-03-14", "The mill and the ferry", [p.id for p in story.table.campaign.all(Player)])
