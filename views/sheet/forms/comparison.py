"""What would change on a sheet: each number and trait that differs, before and after."""

from collections.abc import Iterator

from models.creature.challenge import challenge
from models.creature.labels import features, stat_label, stat_text, summary
from models.creature.sheet import Sheet
from models.stats.abilities import ABILITIES
from views.document import Document
from views.explanation import Explanation, explain_stat
from views.widgets.controls import Tone
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_FIRST = ("hp", "ac", "ac.touch", *(f"ability.{name}" for name in ABILITIES))
_LAST = ("initiative", "bab", "grapple", "reach", "speed")
_IMMUNE = "has:immune:"


class Comparison(RowsView):
    def __init__(self, document: Document, empty: str) -> None:
        super().__init__(document, "What changes", _columns("Now", "Then"), empty)

    def compare(self, before: Sheet, after: Sheet, titles: tuple[str, str]) -> None:
        self.set_columns(_columns(*titles))
        rows = [*_facts(before, after), *_attacks(before, after), *_numbers(before, after), *_traits(before, after)]
        self.clearSpans()
        self.set_rows(rows)
        for number, row in enumerate(rows):
            if len(row.cells) == 2:
                self.setSpan(number, 1, 1, 2)


def _columns(before: str, after: str) -> list[Column]:
    return [Column("", 13), Column(before), Column(after)]


def _facts(before: Sheet, after: Sheet) -> Iterator[Row]:
    def facts(sheet: Sheet) -> dict[str, str]:
        return {
            "Size": sheet.whole_size.title(),
            "Type": sheet.library.types[sheet.body.type].name,
            "Hit Dice": str(sheet.level),
            "Challenge": str(challenge(sheet)),
        }

    for (name, old), new in zip(facts(before).items(), facts(after).values(), strict=True):
        if old != new:
            yield Row(name, [name, old, Cell(new, bold=True)])


def _attacks(before: Sheet, after: Sheet) -> Iterator[Row]:
    def attacks(sheet: Sheet) -> dict[str, str]:
        """Each weapon as it is first used."""
        found: dict[str, str] = {}
        for attack in sheet.attacks:
            found.setdefault(attack.name, f"{attack.bonuses_text}, {attack.damage_text}")
        return found

    had = attacks(before)
    for name, text in attacks(after).items():
        if text != had.get(name):
            yield Row(("attack", name), [name, had.get(name, "—"), Cell(text, text, bold=True)])


def _numbers(before: Sheet, after: Sheet) -> Iterator[Row]:
    for key in dict.fromkeys((*_FIRST, *after.saves, *_LAST, *after.other_speeds, *before.other_speeds)):
        old, new = before.stat(key), after.stat(key)
        if (old.total, old.absent) != (new.total, new.absent):
            tone: Tone = "good" if new.total > old.total else "bad"
            changed = Cell(stat_text(key, new), tone=tone, bold=True)
            yield _explained(key, [stat_label(after, key), stat_text(key, old), changed], _what_if(after, key))


def _what_if(sheet: Sheet, key: str) -> Explanation:
    """With nothing to roll or to modify, as the creature is not like this yet."""
    found = explain_stat(sheet, key)
    return Explanation(found.title, found.total, found.sections, found.text)


def _traits(before: Sheet, after: Sheet) -> Iterator[Row]:
    def traits(sheet: Sheet) -> dict[str, str]:
        named = {source.name: summary(source) for source in features(sheet) if not source.reason}
        immune = (tag.removeprefix(_IMMUNE) for tag in sorted(sheet.tags) if tag.startswith(_IMMUNE))
        numbers = (
            f"{stat_label(sheet, key)} {stat_text(key, sheet.stat(key))}"
            for key in sheet.defenses
            if sheet.stat(key).total
        )
        return named | dict.fromkeys((*numbers, *(f"Immunity to {name}" for name in immune)), "")

    old, new = traits(before), traits(after)
    for verb, these, others in (("Gains", new, old), ("Loses", old, new)):
        for name, text in these.items():
            if name not in others:
                yield _explained((verb, name), [Cell(verb, tone="dim"), name], Explanation(name, text=text))


def _explained(key: str | tuple[str, str], cells: list[Cell | str], explanation: Explanation) -> Row:
    return Row(key, cells, explain=lambda _: explanation)
