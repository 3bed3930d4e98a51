"""Ids for records."""

import os
import time


class Ids:
    """Makes ids that sort in the order of their making, and that two copies of a campaign will not both make."""

    def __init__(self) -> None:
        self._last = 0
        self._maker = os.urandom(3).hex()

    def __call__(self) -> str:
        self._last = max(self._last + 1, time.time_ns() // 1000)
        return f"{self._last:014x}{self._maker}"
