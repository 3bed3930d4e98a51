"""Keeping text from running as a formula in a spreadsheet, and taking that guard off again."""

import re

# A spreadsheet that is set to another separator begins a cell after a semicolon, a tab or a line break too.
_CELL_START = r"(?:\A|(?<=[;\t\n\r]))"
_FORMULA = r"""(?=(?:[^\S\t\n\r]|['"\u200b\ufeff])*+[=+\-@\uff1d\uff0b\uff0d\uff20\u2212])"""
_CONTROL = r"(?=[' ]*+[\t\n\r])"
_TO_GUARD = re.compile(rf"{_CELL_START}{_FORMULA}|\A{_CONTROL}")
_GUARD = re.compile(rf"{_CELL_START}'{_FORMULA}|\A'{_CONTROL}")


def guarded(text: str) -> str:
    """An apostrophe marks a cell as text. Text that looks guarded already gets one more, and so reads back as it is."""
    return _TO_GUARD.sub("'", text)


def unguarded(text: str) -> str:
    return _GUARD.sub("", text) if "'" in text else text
