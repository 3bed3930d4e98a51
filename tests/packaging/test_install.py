import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are for Linux")


def bundle_in(folder):
    shutil.copytree(ROOT / "packaging" / "linux", folder / "desktop")
    shutil.copy(ROOT / "resources" / "icons" / "muster.svg", folder / "desktop")
    (folder / "muster").touch(0o755)
    return folder


def install(bundle, data, *arguments):
    command = ["sh", bundle / "desktop" / "install.sh", *arguments]
    return subprocess.run(command, env=os.environ | {"XDG_DATA_HOME": str(data)}, capture_output=True, text=True)


def installed(data):
    return sorted(path.name for path in data.rglob("muster.*"))


def test_the_menu_entry_starts_the_bundle_where_it_is(tmp_path):
    bundle, data = bundle_in(tmp_path / "R&D games"), tmp_path / "share"
    assert install(bundle, data).returncode == 0
    assert installed(data) == ["muster.desktop", "muster.svg", "muster.xml"]
    lines = (data / "applications" / "muster.desktop").read_text().splitlines()
    assert [line for line in lines if line.startswith("Exec=")] == [f'Exec="{bundle}/muster" %f']


def test_removing_takes_away_all_that_was_installed(tmp_path):
    bundle, data = bundle_in(tmp_path / "bundle"), tmp_path / "share"
    assert install(bundle, data).returncode == install(bundle, data, "--remove").returncode == 0
    assert installed(data) == []


def test_a_folder_that_an_entry_cannot_name_is_refused(tmp_path):
    done = install(bundle_in(tmp_path / "100%"), tmp_path / "share")
    assert done.returncode == 2 and "Move the bundle" in done.stderr
    assert not (tmp_path / "share").exists()
