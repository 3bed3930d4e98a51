"""Finding the stat blocks in a text, and the columns in a table."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct

from models.core.errors import MusterError
from models.exchange.importing.imported import LONGEST_NAME, Remark, RemarkKind
from models.exchange.stat_blocks.cleaning import Lines, clean, one_line
from models.exchange.stat_blocks.labels import MOST_FIELDS, NOTE, REPEATABLE, Field, fields_of
from models.stats.size import Size

MOST_BLOCKS = 200
_LONGEST_FIELD = 4000
_MOST_LINES = 20_000
_LONGEST_TEXT = 1_000_000
_TYPES = (
    r"aberration|animal|construct|dragon|elemental|fey|giant|humanoid|magical\s+beast|monstrous\s+humanoid|ooze"
    r"|outsider|plant|undead|vermin|beast|shapechanger|object"
)
NATURE = re.compile(
    rf"\b(?P<size>{'|'.join(Size)})(?P<old>-\s?sized?)?\s{{1,4}}(?P<type>{_TYPES})\b(?:\s{{0,4}}[(\[](?P<sub>[^()\]]{{0,200}})[)\]])?",
    re.IGNORECASE,
)
_FIRST_FIELD = re.compile(
    r"[\s;,.]{0,40}(?:class(?:es| levels):[^\n]{0,300}\s{1,9})?(?:hit\s{1,3}d\w{2,4}|hd|hp|init\w{0,8}|cr)(?![a-z])",
    re.IGNORECASE,
)
_NEXT_COLUMN = re.compile(r"\s{1,40}")
CHALLENGE = re.compile(r"\bCR:?\s{0,3}(\d{1,3}(?:/\d{1,2})?)", re.IGNORECASE)
_AFTER_NAME = re.compile(r": |, (?=(?:fe)?male\b)", re.IGNORECASE)
_SIZE_LABEL = re.compile(r"size ?(?:/|and|&) ?type ?:?", re.IGNORECASE)
_HIT_POINTS = re.compile(r"\(\s?\d+\s?(?:hp)?\s?\)", re.IGNORECASE)


class Block(Struct):
    """One creature's text, by field, with what there is to say about reading it."""

    name: str
    line: int
    head: str  # what stands between its name and its size: race, classes, alignment
    nature: str
    fields: dict[str, str] = {}
    lines: dict[str, int] = {}
    labels: set[str] = set()
    notes: list[tuple[str, str]] = []  # titles and paragraphs
    remarks: list[Remark] = []

    def get(self, key: str) -> str:
        return self.fields.get(key, "")

    def say(self, kind: RemarkKind, text: str, key: str = "") -> None:
        remark = Remark(kind, f"{self.name}: {text}", self.lines.get(key, self.line))
        if remark not in self.remarks:
            self.remarks.append(remark)

    def error(self, text: str, key: str = "") -> MusterError:
        return MusterError(f"line {self.lines.get(key, self.line)}: {self.name}: {text}")

    @property
    def edition(self) -> str:
        """The rules that it was written for, if not 3.5."""
        if self.labels & {"cmb", "cmd"} or re.search(r"(?i)\bperception [-+]\d", self.get("senses")):
            return "Pathfinder"
        old = self.labels & {"face/reach", "face", "climate/terrain", "damage"} or "-size" in self.nature.lower()
        return "3.0" if old and "grapple" not in self.fields and "/" not in self.get("bab") else ""


class _Text:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.text = "\n".join(line for _, line in lines)
        self.starts = [0, *accumulate(len(line) + 1 for _, line in lines)]

    def index(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self.lines)) - 1

    def number(self, offset: int) -> int:
        return self.lines[self.index(offset)][0]


def find_blocks(text: str) -> tuple[list[Block], list[Remark]]:
    """The blocks, and remarks on the text that belongs to none."""
    if len(text) > _LONGEST_TEXT or text.count("\n") > _MOST_LINES:
        raise MusterError(f"stat blocks can have {_LONGEST_TEXT:,} characters and {_MOST_LINES:,} lines at most")
    lines, page_heads = clean(text)
    source = _Text(_with_subtypes_joined(lines))
    openings = list(_openings(source.text))
    if not openings:
        raise MusterError('has no stat block: one has a size and type, such as "Large Giant", then Hit Dice or Init')
    if sum(map(len, openings)) > MOST_BLOCKS:
        raise MusterError(f"one import can have {MOST_BLOCKS} stat blocks at most")
    floors = [0, *(natures[-1].end() for natures in openings)]
    starts = [_head_start(source, natures, floor) for natures, floor in zip(openings, floors, strict=False)]
    blocks = []
    for natures, start, end in zip(openings, starts, [*starts[1:], len(source.text)], strict=True):
        blocks += _columns(source, natures, start, end)
    remarks = [Remark("assumed", f'"{head}" is taken for a page header.', number) for number, head in page_heads]
    if before := one_line(source.text[: starts[0]]):
        remarks.append(Remark("unknown", f'The text before the first block is not read: "{before[:80]}"', 1))
    return blocks, remarks


def _with_subtypes_joined(lines: Lines) -> Lines:
    """A table may have its subtypes in a row of their own, under the sizes and types."""
    joined: Lines = []
    for number, line in lines:
        own, above = line.strip().split("\t"), joined[-1][1].strip().split("\t") if joined else []
        is_row = len(own) == len(above) > 1 and all(cell.strip().startswith("(") for cell in own)
        if is_row and all(NATURE.search(cell) for cell in above):
            joined[-1] = joined[-1][0], "\t".join(f"{a.strip()} {b.strip()}" for a, b in zip(above, own, strict=True))
        else:
            joined.append((number, line))
    return joined


def _openings(text: str) -> Iterator[list[re.Match[str]]]:
    """The size and type of each block that is followed by a first field; several for a table of several columns."""
    run: list[re.Match[str]] = []
    for nature in NATURE.finditer(text):
        run = [*run[-20:], nature] if run and _NEXT_COLUMN.fullmatch(text, run[-1].end(), nature.start()) else [nature]
        if _FIRST_FIELD.match(text, nature.end()):
            # "Small Elemental" may be a name, over "Small Elemental (Air)".
            is_named = len(run) > 1 and len(_HIT_POINTS.findall(text, nature.end(), nature.end() + 600)) < len(run)
            yield run[len(run) // 2 :] if is_named and len(run) % 2 == 0 else run
            run = []


def _head_start(source: _Text, natures: list[re.Match[str]], floor: int) -> int:
    """Where the block's name begins, which is found by going back from its size and type."""
    at = source.index(natures[0].start())
    own = source.text[source.starts[at] : natures[0].start()]
    above = [n for n in range(at - 1, max(-1, at - 30), -1) if source.starts[n] >= floor and source.lines[n][1].strip()]
    texts = {at: own} | {n: source.lines[n][1] for n in above}
    for n in (at, *above[:4]):
        if rating := CHALLENGE.search(texts[n]):
            earlier = [m for m in above if m < n]
            is_named = re.search(r"\w", texts[n][: rating.start()])
            return max(floor, source.starts[n if is_named or not earlier else earlier[0]])
        if n != at and re.match(r"\s*[\w /]+:", texts[n]) and not _SIZE_LABEL.match(texts[n].strip()):
            break
    if ";" in own or ":" in _SIZE_LABEL.sub("", own):
        return max(floor, source.starts[at])
    above = [n for n in above if not _SIZE_LABEL.fullmatch(texts[n].strip())]
    names = len(natures) if above and not re.search(r"\S(?:\t| {2})\s*\S", texts[above[0]]) else 1
    if len(above) < names:
        return max(floor, source.starts[at])
    first = above[names - 1]
    if len(above) > names and re.fullmatch(r"[^:;.+]{1,60}", texts[title := above[names]].strip()):
        preceding = source.lines[title - 1][1].strip().lower() if title else ""
        first = title if not preceding or re.match(r"level adj.*[-\d]", preceding) else first
    return source.starts[first]


def _columns(source: _Text, natures: list[re.Match[str]], start: int, end: int) -> list[Block]:
    head = _SIZE_LABEL.sub("", source.text[start : natures[0].start()])[-_LONGEST_FIELD:]
    body, line, count = natures[-1].end(), source.number(start), len(natures)
    if count == 1:
        blocks = [_headed(head, line, natures[0][0])]
    else:
        rows = [row for row in head.split("\n") if row.strip()]
        names = (_cells(rows[-1], count) or _cells("\n".join(rows[-count:]), count)) if rows else None
        if not names:
            raise _ambiguous(line, "names", count)
        blocks = [_headed(name, line, nature[0]) for name, nature in zip(names, natures, strict=True)]
    if len(fields := fields_of(source.text[body:end])) > MOST_FIELDS:
        raise MusterError(f"line {line}: a stat block can have {MOST_FIELDS} fields and paragraphs at most")
    for field in fields:
        number = source.number(body + field.start)
        if field.key != NOTE and len(field.text) > _LONGEST_FIELD:
            raise MusterError(f"line {number}: a field can have {_LONGEST_FIELD:,} characters at most")
        if field.key == NOTE and "spell" in field.label.lower():  # each level or frequency has a line
            field.text = re.sub(
                r"(?i)(?<![:;\s])\s{0,3}\n\s{0,3}(?=(?:\d\w\w|0|at will|\d/\w+) ?[-(])", "; ", field.text
            )
        cells = [field.text] * count if count == 1 or field.key == NOTE else _row(field, count, number)
        for block, cell in zip(blocks, cells, strict=True):
            _put(block, field, _resolved(one_line(cell), field.key, blocks), number)
    return blocks


def _cells(text: str, count: int) -> list[str] | None:
    for separator in (r"\t", r"\n", r" {2,}"):
        if len(cells := [cell for cell in re.split(separator, text) if cell.strip()]) == count:
            return cells
    cells = text.strip("\n").removeprefix("\t").split("\t")  # some may be empty
    return cells if len(cells) == count else None


def _row(field: Field, count: int, number: int) -> list[str]:
    if cells := _cells(field.text, count):
        return cells
    if not field.text.strip(" \t\n-") or (field.text.startswith("\t") and "\t" not in field.text.strip()):
        return [field.text] * count  # one cell that spans the table
    raise _ambiguous(number, field.label, count)


def _ambiguous(line: int, row: str, count: int) -> MusterError:
    return MusterError(
        f"line {line}: the table has {count} columns, but its row of {row} cannot be told apart into {count}; "
        'put a tab or "|" between the cells, or paste one column'
    )


def _resolved(cell: str, key: str, blocks: list[Block]) -> str:
    """A cell such as "(same as human form)" is that of the column that it names."""
    if same := re.fullmatch(r"\(?same as (?:for |the )?([^()]{1,60})\)?", cell, re.IGNORECASE):
        named = (block for block in blocks if same[1].lower() in block.name.lower())
        return next(named, blocks[0]).get(key) or cell
    return cell


def _headed(head: str, line: int, nature: str) -> Block:
    rating = CHALLENGE.search(head)
    if rating:
        name, _, rest = _AFTER_NAME.sub(";", one_line(head[: rating.start()])).partition(";")
        rest += "; " + head[rating.end() :].replace("\n", "; ")
    else:
        *rows, last = head.split("\n")
        rows = [row for row in rows if row.strip()]
        name, rest = (rows[-1], last) if rows else _AFTER_NAME.sub(";", last).partition(";")[::2]
    name = one_line(name).strip(" :,-").removesuffix("(").strip()[:LONGEST_NAME]
    if not re.search(r"[^\W_]", name):
        raise MusterError(f'line {line}: the stat block has no name; put one on a line above "{one_line(nature)}"')
    block = Block(
        name.capitalize() if name.isupper() or name.islower() else name, line, one_line(rest), one_line(nature)
    )
    if rating:
        block.fields["cr"] = rating[1]
    return block


def _put(block: Block, field: Field, text: str, number: int) -> None:
    key, label = field.key, " ".join(field.label.split())
    if key == NOTE:
        if text.strip(" .:"):
            block.notes.append((label, text.lstrip(": ")))
    elif key not in block.fields or not block.fields[key]:
        block.fields[key], block.lines[key] = text, number
        block.labels.add(label.lower())
    elif key in REPEATABLE and len(block.fields[key]) < _LONGEST_FIELD:
        block.fields[key] += (" or " if key in ("melee", "ranged") else ", ") + text
    elif key == "attack" and "full attack" not in block.fields:  # the label of the row above, repeated
        block.fields["full attack"], block.lines["full attack"] = text, number
    elif text != block.fields[key]:
        block.notes.append((label, text))
        block.say("assumed", f'"{label}" is given twice; the first is used, and the second kept as text.', key)
