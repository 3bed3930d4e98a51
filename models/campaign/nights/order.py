"""The game nights in the order in which they were begun, and how each is named."""

from datetime import date

from models.campaign.campaign import Campaign
from models.campaign.chronicle import GameNight, Player
from models.core.errors import MusterError
from models.core.words import counted, listed

_UNITS = ((365, "year"), (30, "month"), (7, "week"), (1, "day"))


def read_date(text: str) -> str:
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError as error:
        raise MusterError(f'"{text}" is not a date; write it like "2026-03-14"') from error


def date_text(stored: str) -> str:
    day = date.fromisoformat(stored)
    return f"{day.day} {day:%B} {day.year}"


def ago_text(stored: str, today: date) -> str:
    days = (today - date.fromisoformat(stored)).days
    if abs(days) < 2:
        return ("tomorrow", "today", "yesterday")[days + 1]
    size, unit = next(pair for pair in _UNITS if abs(days) >= 2 * pair[0])
    span = counted(abs(days) // size, unit)
    return f"{span} ago" if days > 0 else f"in {span}"


def night_name(campaign: Campaign, night: GameNight) -> str:
    number = sum(each.id <= night.id for each in campaign.all(GameNight))
    return f"Night {number}" + (f": {night.title}" if night.title else "")


def night_after(campaign: Campaign, night: GameNight) -> GameNight | None:
    return next((each for each in campaign.all(GameNight) if each.id > night.id), None)


def byline(campaign: Campaign, night: GameNight) -> str:
    """Its date, and those who came and are still players."""
    came = listed(player.name for player in campaign.all(Player) if player.id in night.players)
    return date_text(night.date) + (f", with {came}" if came else "")
