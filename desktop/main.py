"""The entry point: reads the command line, and runs a command or opens the window."""

import builtins
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from desktop.arguments import parse
from models.core.errors import MusterError

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.disable()  # importing and reading the packs make many objects and no garbage
    try:
        options = parse(list(sys.argv[1:] if arguments is None else arguments))
        # Each command's module is imported when it runs, so that only the window loads Qt.
        module, function = options.run.split(":")
        _load_msgspec()
        if module == "application":
            _load_qt()
        getattr(import_module(f"desktop.{module}"), function)(options)
        sys.stdout.flush()
    except MusterError as error:
        print(f"muster: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.freeze()  # nor need the interpreter search them on its way out
        gc.enable()
    return 0


def _load_msgspec() -> None:
    """As if typing_extensions were not installed: msgspec can do without, and it is a fifteenth of `muster show`."""
    if (optional := "typing_extensions") not in sys.modules:
        sys.modules[optional] = None  # type: ignore[assignment]
        try:
            import_module("msgspec")
        finally:
            del sys.modules[optional]  # SQLAlchemy needs it


def _load_qt() -> None:
    """Without PySide's hook for `__feature__`, which Muster has no use for: it reads every module's source."""
    import_module("PySide6.QtCore")
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
