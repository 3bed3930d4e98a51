"""A player's copy of a campaign. Only what is listed here goes in, so a new kind of record stays with the GM."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from models.campaign.chronicle import Link, Note, Player
from models.campaign.records import Homebrew, Info, Switch
from models.campaign.table import Table
from models.content.kinds import KIND_NAMED
from models.core.blob import Blob, BlobKind
from models.core.change import Change, Record
from models.core.errors import MusterError
from models.core.markup import link_names, picture_ids, without_secrets
from models.exchange.characters.character import Character, character_of
from models.exchange.characters.own_homebrew import homebrew_used
from models.exchange.copies.as_known import known_character, origin_of

_ONLY_IF_HAD = ("creature", "item")


def players_copy(table: Table, creature_ids: Sequence[str]) -> Change:
    """The contents of a new campaign, with these characters and their companions."""
    if not creature_ids:
        raise MusterError("choose the characters that the player's copy is for")
    campaign, info = table.campaign, table.campaign.info
    true = {each.head.id: each for each in (character_of(campaign, creature_id) for creature_id in creature_ids)}
    known = [known_character(table, character) for character in true.values()]
    records: list[Record] = [
        Info(name=info.name, now=info.now, point_buy=info.point_buy, own_dice=info.own_dice, calendar=info.calendar),
        *campaign.all(Switch),
        *_homebrew(table, list(true.values()), known),
        *_characters(table, known),
    ]
    records += _notes(table, {record.id for record in records})
    return Change("A player's copy", tuple({(type(record), record.id): record for record in records}.values()))


def _homebrew(table: Table, true: list[Character], known: list[Character]) -> list[Homebrew]:
    """A special ability that an item has in secret is withheld too."""
    had = homebrew_used(table, (record for each in known for record in each.records))
    hidden = [r for r in homebrew_used(table, (item for each in true for item in each.items)) if r.kind == "property"]
    return [
        record
        for record in table.campaign.all(Homebrew)
        if record in had or (record.kind in KIND_NAMED and record.kind not in _ONLY_IF_HAD and record not in hidden)
    ]


def _characters(table: Table, known: list[Character]) -> Iterator[Record]:
    items = {item.id for character in known for item in character.items}
    for character in known:
        effects = tuple(effect for effect in character.effects if not effect.on or effect.on in items)
        character = replace(character, effects=effects)
        yield from (*character.homebrew, *character.records)
        for creature in character.creatures:
            yield origin_of(character, creature)
            yield from _blobs(table, [creature.portrait], "picture")
            if player := table.campaign.find(Player, creature.player):
                yield Player(id=player.id, name=player.name)


def _notes(table: Table, copied: set[str]) -> Iterator[Record]:
    notes = table.campaign.where(Note, "hidden", False)
    copied = copied | {note.id for note in notes}
    withheld = {record.id for record in table.campaign.all(Homebrew)} - copied

    def told(link: Link) -> Link:
        if link.target.startswith("compendium/"):
            is_there = link.target.removeprefix("compendium/") not in withheld
        else:
            is_there = link.target.partition(":")[2] in copied
        return link if is_there else Link(link.written)

    for note in notes:
        text = without_secrets(table.blob(note.body).decode(errors="replace"))
        body, names, pictures = Blob.of(text), link_names(text), picture_ids(text)
        links = tuple(told(link) for link in note.links if link.written in names)
        yield Note(
            id=note.id, title=note.title, body=body.id if text else "", tags=note.tags, links=links, pictures=pictures
        )
        yield from [body] if text else []
        yield from _blobs(table, [each for each in pictures if each in note.pictures], "picture")


def _blobs(table: Table, blob_ids: Sequence[str], kind: BlobKind) -> Iterator[Blob]:
    """A text may name any blob as its picture, such as the body of a hidden note. An id tells a blob's kind."""
    return (blob for blob_id in blob_ids if (blob := Blob.of(table.blob(blob_id), kind)).id == blob_id)
