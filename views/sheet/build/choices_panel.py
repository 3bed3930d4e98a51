"""Choices: options, whose spells a prestige class advances, and features swapped for others."""

from collections.abc import Iterator
from functools import partial

from models.actions.building import set_advanced_class, set_choice, swap_feature
from models.advancement import choices as rules
from models.advancement.build import Build, build_of
from models.campaign.table import Table
from models.content.characters import Option
from models.core.change import Change
from models.core.words import capitalized, ordinal
from models.creature.sheet import Sheet
from models.creature.sources import reached
from views.document import Document
from views.explanation import Explanation
from views.sheet.build.pickers import pick_and_use
from views.widgets.controls import STRETCH, button, column, heading, row
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView


class ChoicesPanel(CreatureView):
    """With `summaries`, a further column says what each pick does."""

    def __init__(self, document: Document, summaries: bool = False) -> None:
        super().__init__(document)
        columns = (Column("", 26), Column("", 22), Column("")) if summaries else (Column(""), Column(""))
        self.choices = RowsView(document, "Class choices", columns, "Its classes offer no choice at this level.")
        self.swap = button("Swap a feature…", self._swap, "Give up a class feature for an option")
        self.setLayout(column(row(heading("Choices"), STRETCH, self.swap), (self.choices, 1), spacing=4))
        self.start = self.choices

    def show_sheet(self, sheet: Sheet) -> None:
        build = build_of(sheet)
        self.choices.set_rows([*self._picks(build), *self._advances(build), *self._swaps(sheet), *self._strays(build)])
        self.swap.setEnabled(bool(sheet.class_levels))

    def _picks(self, build: Build) -> Iterator[Row]:
        for choice in build.choices:
            # Picks are kept in order, so only the first that is empty can be made.
            for index in range(max(len(choice.picks), min(len(choice.picks) + 1, len(choice.levels)))):
                choose = partial(self._choose, choice, index) if index < len(choice.levels) else None
                when = f", {ordinal(choice.levels[index])}" if choose and len(set(choice.levels)) > 1 else ""
                if index < len(choice.picks):
                    option = build.sheet.library.option(choice.picks[index], choice.group)
                    clear = partial(self._set, choice.key, index, None)
                    yield self._row((choice.key, index), choice.name + when, option, choose, clear)
                    continue
                more = f" ({choice.left} left)" if choice.left > 1 else ""
                usual = build.sheet.library.options[choice.usual].name if choice.usual else ""
                more += f" ({usual.lower()})" if usual else ""
                text = Cell(
                    (usual or "none") if choice.optional else f"choose…{more}",
                    tone="dim" if choice.optional else "warning",
                    on_click=choose,
                )
                yield Row((choice.key, index), [choice.name + when, text], on_activate=choose)

    def _row(self, key: object, name: str, option: Option, choose: partial[None] | None, clear: partial[None]) -> Row:
        picked = Cell(option.name, option.summary or option.name, bold=True, on_click=choose)
        about = Explanation(option.name, text=f"{option.summary}\n\nDelete takes it back.".strip())
        cells: list[Cell | str] = [name, picked, Cell(option.summary, tone="dim")]
        return Row(key, cells, None, lambda _: about, partial(self.document.open_entry, option), clear)

    def _advances(self, build: Build) -> Iterator[Row]:
        for advance in rules.advances(build.history):
            picks = rules.advanced_classes(build.history, advance)
            for index, class_id in enumerate(picks if len(advance.candidates) > 1 else picks[:1]):
                choose = partial(self._advance, advance, picks, index)
                name = (
                    f"{advance.owner} {index + 1} advances"
                    if len(advance.candidates) > 1
                    else f"{advance.owner} advances"
                )
                picked = Cell(build.sheet.library.classes[class_id].name, bold=True, on_click=choose)
                yield Row((advance.key, index), [name, picked], on_activate=choose)

    def _swaps(self, sheet: Sheet) -> Iterator[Row]:
        for swap in sheet.creature.swaps:
            choose = partial(self._swap_for, swap.character_class, swap.feature)
            restore = partial(self._restore, swap.character_class, swap.feature)
            yield self._row(swap, f"For {swap.feature.lower()}", sheet.library.options[swap.option], choose, restore)

    def _strays(self, build: Build) -> Iterator[Row]:
        """What a file chose for a feature that the character does not have."""
        offered = {choice.key for choice in build.choices} | {each.key for each in rules.advances(build.history)}
        offered |= set(rules.dormant(build.history))
        for key, picks in build.sheet.creature.choices.items():
            if picks and key not in offered:
                cells: list[Cell | str] = [capitalized(key), Cell("not offered; Delete drops it", tone="warning")]
                yield Row(key, cells, on_delete=partial(self._set, key, 0, None))

    def _set(self, key: str, index: int, option_id: str | None) -> None:
        self.document.act(set_choice, self.document.creature_id, key, index, option_id)

    def _choose(self, choice: rules.Choice, index: int) -> None:
        history, options = build_of(self.sheet).history, self.document.library.options_in(choice.group)
        choices = [Choice(o.name, o, o.summary, rules.objection(history, choice, index, o)) for o in options]
        kind = type(options[0]) if options else Option

        def use(table: Table, option_id: str) -> Change:
            return set_choice(table, self.document.creature_id, choice.key, index, option_id)

        pick_and_use(self.document, self, choice.name, choices, use, lambda n: kind(name=n, group=choice.group), True)

    def _advance(self, advance: rules.Advance, picks: list[str], index: int) -> None:
        choices = [Choice(entry.name, entry.id) for entry in advance.candidates]
        if class_id := pick(self, f"{advance.owner} {index + 1} advances", choices):
            # The later levels follow, unless they were set apart from this one.
            chosen = [class_id if n >= index and old == picks[index] else old for n, old in enumerate(picks)]
            self.document.act(set_advanced_class, self.document.creature_id, advance.key, chosen)

    def _swap(self) -> None:
        sheet = self.sheet
        features = [
            Choice(f"{feature.name} ({entry.name.lower()})", (entry.id, feature.name), feature.summary)
            for entry, level in ((sheet.library.classes[name], n) for name, n in sheet.class_levels.items())
            for feature in entry.features
            if reached(feature, level)
        ]
        if given_up := pick(self, "The feature to give up", features):
            self._swap_for(*given_up)

    def _swap_for(self, class_id: str, feature: str) -> None:
        options = sorted(self.document.library.options, key=lambda option: bool(option.group))
        choices = [Choice(option.name, option, option.group or option.summary) for option in options]

        def use(table: Table, option_id: str) -> Change:
            return swap_feature(table, self.document.creature_id, class_id, feature, option_id)

        pick_and_use(self.document, self, f"In place of {feature}", choices, use, lambda name: Option(name=name), True)

    def _restore(self, class_id: str, feature: str) -> None:
        self.document.act(swap_feature, self.document.creature_id, class_id, feature, None)
