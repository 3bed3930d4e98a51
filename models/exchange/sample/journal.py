"""The sample's journal."""

from models.actions.journal.links import Draft
from models.actions.journal.notes import add_note, hide_note, tag_note, write_note
from models.campaign.chronicle import Note
from models.exchange.sample.story import Story

_SECRET = "The ferryman's bargain"
_NOTES = {  # by title, the tags and the text
    "Harrow Ford": (
        "place",
        """\
A walled village of four hundred, at the only crossing in thirty miles that a wagon can use. [[Baron Aldric]] holds \
it with a levy of dwarves and elves, and [[The Red Fang|the Red Fang]] is two days off.

## Ways over the river

| Crossing | Takes | Held by |
|---|---|---|
| The ford | wagons, at low water | the levy |
| The ferry | ten at a time | the ferryman |
| [[The old bridge]] | single file | [[Old Mossjaw]] |

## What people say

- Lights move on the far bank, and nobody has been to [[The mill|the mill]] since the ambush.
- [[Rowan]] has not been seen in the village for a week.

%%The ferry's rope is half cut already: see [[The ferryman's bargain]].%%
""",
    ),
    "Baron Aldric": (
        "person",
        """\
Lord of [[Harrow Ford]]: a gray half-elf who counts everything twice. He has paid each of the party **60 gp** in \
advance, and promises as much again if the gate stands at the new moon.

> Hold the ford three days, and I will not ask how.

He trusts [[Dagna]], and locks up the spoons when [[Ilsa]] calls. %%His strongbox is empty.%%
""",
    ),
    "The Red Fang": (
        "faction, threat",
        """\
A horde of [[orc|orcs]] and [[goblin|goblins]], driven out of the hills by a hard winter. It wants the granaries of \
[[Harrow Ford]], and has a ram for the gate.

1. Scouts burned [[The mill|the mill]].
2. Raiders will try the landing next. %%Run [[Raiders at the ferry]].%%
3. The assault comes at low water.
""",
    ),
    "The mill": (
        "place",
        """\
A mile upstream of [[Harrow Ford|the ford]], and roofless since the ambush. [[Grusk]] held the door while \
[[Sefirel]] caught the scouts in a [[web]].

The miller is *still missing*. His daughter thinks that he made for [[the hermit's cave]].
""",
    ),
    "The old bridge": (
        "place, threat",
        """\
Three stone arches, and the only way behind [[The Red Fang|the horde]]. [[Old Mossjaw]] lives under it, and asks a \
horse for each who crosses. [[Rowan]] says to bring [[alchemist's fire]].

%%He would rather haggle than burn. If it comes to blows, run [[Old Mossjaw's toll]].%%
""",
    ),
    _SECRET: (
        "plot",
        """\
[[Ilsa]] paid the ferryman 12 gp for his silence, but [[The Red Fang|the Red Fang]] holds his son. He will hang a \
lantern on the landing when the watch changes, which begins [[Raiders at the ferry]].

- A [[Sense Motive]] check against DC 15 shows that he is afraid.
- If the boy is freed, he tells [[Baron Aldric]] everything.
""",
    ),
}


def write_journal(story: Story) -> None:
    ids = {title: story.do(add_note, title) for title in _NOTES}
    for title, (tags, text) in _NOTES.items():
        story.do(write_note, story.table.campaign.get(Note, ids[title]), Draft(text))
        story.do(tag_note, ids[title], tags)
    story.do(hide_note, ids[_SECRET], True)
