"""Collecting garbage only on the UI thread, between events.

Left alone, Python collects wherever it happens to be: on a worker thread, or in the middle of a paint. A widget that
is freed there can crash Qt.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 500


def collect_between_events(parent: QObject) -> None:
    gc.disable()
    gc.freeze()  # what a start makes lasts to the end, and searching it would stall an edit now and then
    timer = QTimer(parent, interval=_INTERVAL_MS)
    timer.timeout.connect(_collect_what_is_due)
    timer.start()


def _collect_what_is_due() -> None:
    counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
    if due := [generation for generation, (count, threshold) in enumerate(counts) if count > threshold > 0]:
        gc.collect(max(due))
