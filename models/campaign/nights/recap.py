"""A game night's recap, drafted in Markdown from its part of the log. It tells only what the players know."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from models.campaign.chronicle import GameNight
from models.campaign.nights.order import night_after
from models.campaign.table import Table
from models.core.change import LogLine
from models.core.clock import MINUTE, moment_text, span_text
from models.core.words import listed
from models.gear.item import Item

# By the topics of the log's lines. A line of any other topic goes under the last.
_SECTIONS = {
    "Fights": ("fight",),
    "Comings and goings": ("death", "roster"),
    "Treasure": ("loot", "money"),
    "Experience": ("xp", "level"),
    "Made": ("made",),
    "Along the way": (),
}
_SECTION_OF = {topic: section for section, topics in _SECTIONS.items() for topic in topics}
_FIGHT = re.compile(r"The fight ends: (?P<name>.+)\. (?P<rounds>[\d,]+ rounds?); (?P<foes>.+) defeated\.")
_SHARE = re.compile(r"(?P<who>.+?) (?P<verb>gain|lose|receive|pay)s (?P<rest>\d.*)")
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~]|%(?=%)|(?<=%)%|&(?=\S)")
NOTHING_YET = "Nothing has happened yet."


def recap_of(table: Table, night: GameNight) -> str:
    """What the GM wrote; or, until then, the draft."""
    return table.blob(night.recap).decode(errors="replace") if night.recap else draft(table, night)


def draft(table: Table, night: GameNight) -> str:
    following = night_after(table.campaign, night)
    log = table.archive.log_between(night.id, following.id if following else "") if table.archive else []
    told = [line for line in log if line.topic and not line.hidden]
    texts: dict[str, list[str]] = {section: [] for section in _SECTIONS}
    for line, text in zip(told, _as_known(table, told), strict=True):
        texts[_SECTION_OF.get(line.topic, "Along the way")].append(text)
    fights = sum(bool(_FIGHT.fullmatch(text)) for text in texts["Fights"])
    opening = _opening(table, night.began, following.began if following else table.campaign.now, fights)
    lists = (
        f"## {section}\n\n" + "\n".join(f"- {_item(text)}" for text in _gathered(found))
        for section, found in texts.items()
        if found
    )
    return ("\n\n".join(filter(None, (opening, *lists))) or NOTHING_YET) + "\n"


def _opening(table: Table, began: int, ended: int, fights: int) -> str:
    fought = f"The party fought {('once', 'twice')[fights - 1] if fights < 3 else f'{fights} times'}." if fights else ""
    if table.campaign.info.hidden_clock or ended - began < MINUTE:
        return fought
    start, end = (moment_text(time - time % MINUTE, table.campaign.calendar) for time in (began, ended))
    return _item(f"The story ran for {span_text(ended - began)}, from {start} to {end}. {fought}")


def _as_known(table: Table, lines: list[LogLine]) -> list[str]:
    """An item that the players have not identified goes by what they see of it."""
    seen: dict[str, str] = {}
    for sheet in map(table.sheet, sorted({item.holder for item in table.campaign.all(Item) if item.marks})):
        known = table.ruleset.as_known(sheet).fitted.by_id
        pairs = ((each.name, known[each.item.id].name) for each in sheet.fitted if each.item.id in known)
        seen |= {true.lower(): shown for true, shown in pairs if true != shown}
    if not seen:
        return [line.text for line in lines]
    names = re.compile("|".join(map(re.escape, sorted(seen, key=len, reverse=True))), re.IGNORECASE)
    return [names.sub(lambda found: seen.get(found[0].lower(), "an item"), line.text) for line in lines]


def _gathered(texts: Iterable[str]) -> Iterator[str]:
    """Like shares in one sentence: "Ilsa and Grusk each gain 450 XP"."""
    groups: dict[object, list[str]] = {}
    turns = Counter[str]()  # a second award of the same size is a sentence of its own
    for place, text in enumerate(texts):
        turns[text] += 1
        share = _SHARE.fullmatch(text)
        groups.setdefault((share["verb"], share["rest"], turns[text]) if share else place, []).append(text)
    for alike in groups.values():
        shares = [share for text in alike if (share := _SHARE.fullmatch(text))]
        yield (
            f"{listed(s['who'] for s in shares)} each {shares[0]['verb']} {shares[0]['rest']}"
            if shares[1:]
            else alike[0]
        )


def _item(text: str) -> str:
    """Names are the users' text, and must not be read as Markdown."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    if fight := _FIGHT.fullmatch(text):
        return f"**{fight['name']}** lasted {fight['rounds']}, and ended with {fight['foes']} defeated."
    return text
