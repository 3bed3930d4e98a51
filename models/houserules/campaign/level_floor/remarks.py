"""The GM's private notes on each player. Their words go into no log line, undo label or print."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from models.campaign.chronicle import GameNight, Player
from models.campaign.desk import Heading, Line, Listing, OneOf, Option, RuleAction, Text, Values
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.houserules.state import State


class Remark(State, frozen=True, kw_only=True):
    kind: ClassVar[str] = "level-floor/note"
    player: str
    date: str = ""  # of the last game night when it was written
    well: str = ""
    badly: str = ""


def _name(table: Table, player_id: str) -> str:
    player = table.campaign.find(Player, player_id)
    return player.name if player else "A former player"


def _kept(table: Table, remark: Remark, verb: str) -> Change:
    if not (remark.well or remark.badly):
        raise MusterError("write what went well or what went badly")
    log = table.log(f"The GM keeps a note for {_name(table, remark.player)}.", hidden=True)
    return Change(f"{verb} a private note", (remark.record(table.campaign),), log=log)


def _write(table: Table, player: str, well: str, badly: str) -> Change:
    date = max((night.date for night in table.campaign.all(GameNight)), default="")
    return _kept(table, Remark(id=table.new_id(), player=player, date=date, well=well, badly=badly), "Write")


def _edit(table: Table, note: str, well: str, badly: str) -> Change:
    return _kept(table, replace(Remark.get(table.campaign, note), well=well, badly=badly), "Edit")


def _remove(table: Table, note: str) -> Change:
    return Change("Remove a private note", deleted=(Remark.get(table.campaign, note).record(table.campaign),))


def _players(table: Table, _: Values) -> Iterator[Option]:
    return (Option(player.id, player.name) for player in table.campaign.all(Player))


def _notes(table: Table, _: Values) -> Iterator[Option]:
    for each in reversed(Remark.all(table.campaign)):
        yield Option(each.id, f"{_name(table, each.player)}: {(each.well or each.badly)[:40]}")


def _words(table: Table, note: str) -> Values:
    remark = Remark.get(table.campaign, note)
    return {"well": remark.well, "badly": remark.badly}


def _lines(table: Table) -> Iterator[Line]:
    newest_first = Remark.all(table.campaign)[::-1]
    for each in sorted(newest_first, key=lambda each: _name(table, each.player)):
        yield Line(each.id, (_name(table, each.player), each.date, each.well, each.badly), {"note": each.id})


_WORDS = Text("well", "Went well"), Text("badly", "Went badly")
_PRIVATE = "It is never printed, and never shown in the player window."
_NO_NOTE, _NO_PLAYER = "there is no note yet", "add the players on the Roster tab first"
_NOTE, _PLAYER = OneOf("note", "Note", _notes, _NO_NOTE), OneOf("player", "Player", _players, _NO_PLAYER)

LISTING = Listing(
    "Private notes",
    (Heading("Player", 14), Heading("Night", 11), Heading("Went well"), Heading("Went badly")),
    _lines,
    "After a game, write what went well and badly for each player. Only you see it.",
    (
        RuleAction("Edit a private note", _PRIVATE, (replace(_NOTE, fills=_words), *_WORDS), _edit, button="Edit"),
        RuleAction("Write a private note on a player", _PRIVATE, (_PLAYER, *_WORDS), _write, button="Write"),
        RuleAction("Remove a private note", "Undo brings it back.", (_NOTE,), _remove, button="Remove"),
    ),
    "Private notes",
)
