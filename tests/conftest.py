import gc
import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the user's preferences or sample."""
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def garbage_between_tests():
    """As in the application, no widget is freed in the middle of an event; see desktop/garbage.py."""
    gc.disable()
    gc.collect(1)
