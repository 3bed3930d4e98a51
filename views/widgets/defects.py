"""Keeping an unexpected exception from ending the process."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def reported() -> Iterator[None]:
    """For the body of a show event. PySide crashes if one raises while another widget is being shown."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
