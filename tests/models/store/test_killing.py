import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_process_killed_while_it_edits_imports_or_migrates_loses_nothing_that_it_confirmed(tmp_path):
    program = Path(__file__).with_name("killing.py")
    run = subprocess.run([sys.executable, program, tmp_path], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    kills, in_a_transaction = map(int, run.stdout.split())
    assert kills == 200
    assert in_a_transaction > 0
