"""The sample's stash."""

from models.actions.treasure.stash import as_found, read_treasure, stash_loot
from models.core.money import Coins
from models.exchange.sample.story import Story

_FOUND = (
    "silver crown (2,000 gp)",
    "white pearl (120 gp)",
    "moonstone (60 gp)",
    "+1 light mace",
    "potion of invisibility",
    "chain shirt",
)


def stash_the_loot(story: Story) -> None:
    found = [each for typed in _FOUND for each in read_treasure(story.table, typed)[1]]
    story.do(stash_loot, Coins(gp=340, sp=1200), as_found(story.table, found, unidentified=True))
