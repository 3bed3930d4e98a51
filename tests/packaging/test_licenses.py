import importlib.util
import platform
import subprocess
from importlib.metadata import Distribution, distribution
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "bundle" / "licenses.py"


@pytest.fixture
def licenses(tmp_path, monkeypatch):
    """The module, on a system that has no dpkg."""
    spec = importlib.util.spec_from_file_location("licenses", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    monkeypatch.setattr(module.shutil, "which", lambda _: None)
    monkeypatch.setattr(module, "DEBIAN_SHARE", tmp_path / "share")
    return module


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def installed(site, name, *files):
    """A distribution whose files each hold their own name."""
    info = site / f"{name}-1.0.dist-info"
    write(info / "METADATA", f"Name: {name}\nVersion: 1.0\n")
    write(info / "RECORD", "".join(f"{file},,\n" for file in files))
    for file in files:
        write(site / file, file)
    return Distribution.at(info)


def texts(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_pythons_text_covers_the_interpreter_and_its_modules(licenses, tmp_path):
    taken = [tmp_path / "libpython3.11.so.1.0", tmp_path / "lib-dynload" / "_json.so"]
    assert licenses.gather(taken, tmp_path / "out", []) == []
    text = tmp_path / "out" / f"Python-{platform.python_version()}" / "LICENSE.txt"
    assert "PYTHON SOFTWARE FOUNDATION" in text.read_text(encoding="utf-8")
    assert not (tmp_path / "out" / "MISSING.txt").exists()


def test_only_the_distributions_that_were_taken_give_their_texts(licenses, tmp_path):
    files = ("ink/_fast.so", "ink/licenses.py", "ink/fonts/COPYING", "ink-1.0.dist-info/licenses/LICENSE")
    both = [installed(tmp_path, "ink", *files), installed(tmp_path, "tool", "tool/LICENSE")]
    assert licenses.gather([tmp_path / "ink/_fast.so"], tmp_path / "out", both) == []
    assert texts(tmp_path / "out" / "ink-1.0") == {"fonts/COPYING", "licenses/LICENSE"}
    assert not (tmp_path / "out" / "tool-1.0").exists()


def test_qt_gets_the_lgpl_with_the_gpl_and_icus_text(licenses, tmp_path):
    qt = distribution("PySide6-Essentials")
    library = next(file.locate() for file in qt.files if "QtCore" in file.name)
    assert licenses.gather([Path(library)], tmp_path / "out", [qt]) == [licenses.QT_OTHERS]
    assert texts(tmp_path / "out" / "Qt-and-PySide") == {"LGPL-3.0.txt", "GPL-3.0.txt", "ICU-73.txt"}


def test_a_debian_library_gets_its_copyright_file_and_the_licenses_that_it_names(licenses, tmp_path, monkeypatch):
    def dpkg(command, **_):
        known = command[-1] == "/lib/libink.so.1"
        return subprocess.CompletedProcess(command, int(not known), "libink1:amd64: /lib/libink.so.1\n" * known)

    write(tmp_path / "share/doc/libink1/copyright", "See /usr/share/common-licenses/LGPL-2.1.")
    for name in ("LGPL-2.1", "GPL-3"):
        write(tmp_path / "share/common-licenses" / name)
    monkeypatch.setattr(licenses.shutil, "which", str)
    monkeypatch.setattr(licenses.subprocess, "run", dpkg)
    taken = [Path("/usr/lib/libink.so.1"), Path("/opt/libown.so")]
    assert licenses.gather(taken, tmp_path / "out", []) == ["libown.so"]
    assert texts(tmp_path / "out" / "system") == {"libink1/copyright", "common-licenses/LGPL-2.1"}


def test_what_has_no_text_is_listed(licenses, tmp_path):
    taken = [tmp_path / name for name in ("bare.py", "libssl.3.dylib", "VCRUNTIME140.dll", "launch.py")]
    missing = licenses.gather(taken, tmp_path / "out", [installed(tmp_path, "bare", "bare.py")])
    assert missing == ["VCRUNTIME140.dll", "bare", "libssl.3.dylib"]
    assert (tmp_path / "out" / "MISSING.txt").read_text().splitlines()[2:] == missing
