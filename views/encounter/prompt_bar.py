"""The oldest question that waits for an answer. It is under every page, and takes the keyboard at once."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from models.actions.fight.play import answer, dismiss
from models.core.prompt import Prompt
from views.document import Document
from views.encounter.key_button import KeyButton
from views.widgets.controls import ENTER, ElidedLabel, column, label, line_edit, row, shortened, tooltip
from views.widgets.picker import Choice, pick
from views.widgets.theme import font
from views.widgets.view import View

_MOST_BUTTONS, _LONGEST_OPTION = 5, 36
_MOST_STORY, _MOST_QUESTION = 300, 400  # characters
_ALL = "?"


def option_keys(options: tuple[str, ...]) -> list[str]:
    """For each, an initial or another letter of its own that no earlier option has."""
    keys: list[str] = []
    for option in options:
        letters = (*(word[0] for word in option.upper().split()), *option.upper(), *"ABCDEFGHIJ")
        keys.append(next(letter for letter in letters if "A" <= letter <= "Z" and letter not in keys))
    return keys


class PromptBar(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setObjectName("prompt")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.prompt: Prompt | None = None
        self._keys: list[str] = []
        self._before: QWidget | None = None  # what had the keyboard
        self.story, self.question = label(wrap=True), label(wrap=True)
        self.question.setFont(font(1.1, bold=True))
        self.number = line_edit("The number rolled")
        self.number.setFixedWidth(11 * self.fontMetrics().horizontalAdvance("0"))
        self.options = [KeyButton("", "", partial(self._choose, n), primary=not n) for n in range(_MOST_BUTTONS)]
        self.all_options = KeyButton("All answers…", _ALL, self._pick)
        self.waiting = ElidedLabel(tone="dim")
        self.dismiss = KeyButton("Dismiss", "Esc", self._dismiss, "Drop the question, and all that led to it")
        answers = row(self.number, *self.options, self.all_options, (self.waiting, 1), self.dismiss)
        self.setLayout(column(self.story, self.question, answers, spacing=5, margin=10))
        self.number.installEventFilter(self)

    def refresh(self) -> None:
        prompts = self.document.campaign.all(Prompt)
        self.waiting.setText(f"{len(prompts) - 1} more to come" if len(prompts) > 1 else "")
        if prompts and prompts[0] != self.prompt:
            self._show(prompts[0])
            self.take_keyboard()

    def _show(self, prompt: Prompt) -> None:
        self.prompt, shown = prompt, prompt.options[:_MOST_BUTTONS]
        self._keys, story = option_keys(shown), " ".join(prompt.story)
        self.story.setText(story if len(story) <= _MOST_STORY else f"…{story[-_MOST_STORY:]}")
        self.story.setToolTip(tooltip("\n".join(prompt.story[-30:])))
        self.story.setVisible(bool(story))
        self.question.setText(shortened(prompt.text, _MOST_QUESTION))
        self.setAccessibleName(prompt.text)
        self.number.clear()
        self.number.setAccessibleDescription(prompt.text)
        self.number.setPlaceholderText("{} to {}".format(*prompt.span) if prompt.span else "")
        self.number.setVisible(prompt.span is not None)
        for place, (option_button, option, key) in enumerate(zip(self.options, shown, self._keys, strict=False)):
            option_button.relabel(shortened(option, _LONGEST_OPTION), key if place else f"{key} or Enter", option)
        for place, option_button in enumerate(self.options):
            option_button.setVisible(place < len(shown))
        self.all_options.setVisible(len(shown) < len(prompt.options))

    def take_keyboard(self) -> None:
        focus = self.window().focusWidget()
        if focus is not None and focus is not self and not self.isAncestorOf(focus):
            self._before = focus
        (self.number if self.prompt and self.prompt.span else self).setFocus()

    def give_back_keyboard(self) -> bool:
        """Gives whether what had it before can take it."""
        self.prompt, before, self._before = None, self._before, None
        if before is None or not isValid(before) or not before.isVisible():
            return False
        before.setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._take(event):
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and self._take(event)

    def _take(self, event: QKeyEvent) -> bool:
        letter = event.text().upper()
        if event.key() in ENTER:
            self._answer(self.number.text())
        elif event.key() == Qt.Key.Key_Escape:
            self._dismiss()
        elif letter in self._keys:
            self._choose(self._keys.index(letter))
        elif letter == _ALL:
            self._pick()
        else:
            return letter.isalpha() or letter == " "  # a key that was meant for the page is no part of a number
        return True

    def _choose(self, place: int) -> None:
        if self.prompt:
            self._answer(self.prompt.options[place])

    def _pick(self) -> None:
        if prompt := self.prompt:
            choices = [Choice(option, option) for option in prompt.options]
            if option := pick(self, shortened(prompt.text, 80), choices):
                self._answer(option)

    def _answer(self, given: str) -> None:
        if self.prompt and self.document.act(answer, self.prompt.id, given) is None:
            self.number.selectAll()

    def _dismiss(self) -> None:
        if self.prompt:
            self.document.act(dismiss, self.prompt.id)
