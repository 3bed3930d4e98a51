"""Keeping an unexpected exception from ending the process.

PySide crashes if a method that Qt calls raises while other Python code is waiting on Qt, as it nearly always is.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from types import FunctionType

from PySide6.QtCore import QObject, QSize, Qt

# What Qt is told by a method that failed, by the type that it returns; None for any other.
_NOTHING: dict[object, Callable[[], object]] = {
    annotation: kind
    for kind, name in ((bool, "bool"), (int, "int"), (QSize, "QSize"))
    for annotation in (kind, name)  # a name, in a module whose annotations are postponed
}


@contextmanager
def reported() -> Iterator[None]:
    """Report an exception as unexpected, and carry on."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)


@cache
def guard_overrides() -> None:
    """From now on, any of Muster's overrides of a Qt method reports its exception, and Qt carries on."""
    QObject.__init_subclass__ = classmethod(_on_subclass)  # type: ignore[assignment, method-assign]
    waiting = QObject.__subclasses__()
    while waiting:
        _guard(kind := waiting.pop())
        waiting += kind.__subclasses__()


def _on_subclass(kind: type[QObject]) -> None:
    super(QObject, kind).__init_subclass__()
    _guard(kind)


def _guard(kind: type) -> None:
    if not kind.__module__.startswith(("views.", "desktop.")):
        return
    qt = next(base for base in kind.__mro__ if base.__module__.startswith("PySide6."))
    for name, method in list(vars(kind).items()):
        if isinstance(method, FunctionType) and not name.startswith("_") and hasattr(qt, name):
            setattr(kind, name, _guarded(method))


def _guarded(method: FunctionType) -> Callable[..., object]:
    @wraps(method)
    def guarded(*arguments: object, **options: object) -> object:
        try:  # and not `reported`, which costs ten times as much at each cell that is painted
            return method(*arguments, **options)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            if method.__name__ == "flags":
                return Qt.ItemFlag.NoItemFlags
            return _NOTHING.get(method.__annotations__.get("return"), lambda: None)()

    return guarded
