import importlib.util
import io
import re
import sys
import tomllib
from pathlib import Path

import pytest

from models.content.pack import SRD

ROOT = Path(__file__).parents[2]


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def start(tmp_path, monkeypatch):
    """The script in a checkout of its own on a complete Debian desktop. Commands are recorded in `ran`, not run."""
    (tmp_path / "packaging").mkdir()
    for name in ("pyproject.toml", "packaging/start.py", "packaging/constraints.txt"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    spec = importlib.util.spec_from_file_location("start", tmp_path / "packaging/start.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.ran, script.failing = [], None

    def call(command, **_):
        line = " ".join(command)
        if "--version" in command:
            return 0 if Path(command[0]).exists() else 1
        script.ran.append(line)
        if "venv" in command:
            for python in (script.VENV / "bin/python", script.VENV / "Scripts/python.exe"):
                python.parent.mkdir(parents=True, exist_ok=True)
                python.touch()
        return 1 if script.failing and script.failing in line else 0

    system = {name: getattr(sys, name) for name in ("executable", "version_info")}
    script.sys = type("System", (), {**system, "platform": "linux", "stdin": None, "stderr": io.StringIO()})
    script.subprocess = type("Subprocess", (), {"call": call, "DEVNULL": None})
    script.shutil = type("Shutil", (), {"which": lambda name: name})
    script.loads, script.has_fonts = lambda _: True, lambda: True
    script.is_debian, script.is_root = lambda: True, lambda: False
    for name in ("WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISPLAY", ":0")
    return script


def ran(start, words):
    return [line for line in start.ran if words in line]


def said(start):
    return start.sys.stderr.getvalue()


@pytest.mark.parametrize(
    ("arguments", "command"),
    [
        ([], "-m desktop --sample"),
        (["test", "-k", "load"], "-m pytest -k load"),
        (["benchmark"], "-m tests.benchmarks"),
        (["show", "Ogre", "--json"], "-m desktop show Ogre --json"),
    ],
)
def test_arguments_choose_what_runs(start, arguments, command):
    assert start.main(arguments) == 0
    assert start.ran[-1].startswith(str(start.VENV))
    assert start.ran[-1].endswith(command)


def test_the_exit_status_is_that_of_what_ran(start):
    start.failing = "-m pytest"
    assert start.main(["test"]) == 1


def test_windows_has_its_python_under_scripts(start, monkeypatch):
    monkeypatch.delenv("DISPLAY")
    start.sys.platform, start.loads = "win32", lambda _: False
    assert start.main([]) == 0
    assert start.ran[-1].startswith(str(start.VENV / "Scripts/python.exe"))
    assert not ran(start, "apt-get")


def test_nothing_is_installed_again_until_a_pin_changes(start):
    start.main(["test"])
    start.main([])
    assert len(ran(start, "--editable")) == 1
    start.CONSTRAINTS.write_text("msgspec==1\n")
    start.main([])
    assert len(ran(start, "--editable .[dev]")) == 2
    assert len(ran(start, "-m venv")) == 1


def test_the_test_tools_wait_until_they_are_wanted(start):
    start.main([])
    assert not ran(start, "[dev]")
    start.main(["test"])
    assert ran(start, "[dev]")


def test_an_install_that_failed_is_tried_again(start):
    start.failing = "--editable"
    assert start.main([]) == 2
    assert "pip could not install" in said(start)
    start.failing = None
    assert start.main([]) == 0
    assert len(ran(start, "--editable")) == 2


def test_an_old_python_is_refused(start):
    start.sys.version_info = (3, 10)
    assert start.main([]) == 2
    assert "3.11 or later" in said(start)
    assert not start.ran


@pytest.mark.parametrize("arguments", [[], ["ours.muster"]])
def test_with_no_display_it_points_to_the_commands_that_need_none(start, monkeypatch, arguments):
    monkeypatch.delenv("DISPLAY")
    assert start.main(arguments) == 2
    assert "no display" in said(start)
    assert "start.py show" in said(start)
    assert not ran(start, "-m desktop")
    assert start.main(["show", "Ogre"]) == 0


def test_root_installs_only_the_missing_libraries_without_asking(start):
    start.is_root, start.loads = lambda: True, lambda library: "cursor" not in library
    start.main([])
    assert ran(start, "apt-get")[-1].endswith("--no-install-recommends libxcb-cursor0")
    assert not ran(start, "sudo")


@pytest.mark.parametrize(
    ("stdin", "installs"),
    [
        (Terminal("y\n"), True),
        (Terminal("n\n"), False),
        (Terminal(""), False),
        (io.StringIO("\n"), False),
        (None, False),
    ],
)
def test_anyone_else_is_asked_and_no_answer_is_a_no(start, stdin, installs):
    start.sys.stdin, start.has_fonts = stdin, lambda: False
    assert start.main([]) == 0
    assert bool(ran(start, "sudo")) == installs
    assert ("apt-get install fonts-dejavu-core" in said(start)) != installs


def test_another_linux_is_told_what_is_missing(start):
    start.is_debian, start.is_root, start.loads = lambda: False, lambda: True, lambda library: "EGL" not in library
    start.main(["test"])
    assert "libEGL.so.1" in said(start)
    assert not ran(start, "apt-get")


def test_a_command_that_loads_no_qt_asks_for_no_library(start):
    start.is_root, start.loads = lambda: True, lambda _: False
    start.main(["show", "Ogre"])
    assert not ran(start, "apt-get")


def test_a_missing_venv_module_is_installed_first(start):
    start.is_root = lambda: True
    start.importlib = type("Importlib", (), {"util": type("Util", (), {"find_spec": lambda name: name == "venv"})})
    start.main(["show", "Ogre"])
    assert re.search(r"install .* python3\.\d+-venv$", start.ran[1])
    assert "-m venv" in start.ran[2]


def test_every_dependency_is_pinned_by_version_alone(start):
    def plain(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    pins = [line for line in start.CONSTRAINTS.read_text().splitlines() if not line.startswith("#")]
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    project = declared["project"]
    wanted = (*project["dependencies"], *project["optional-dependencies"]["dev"], *declared["build-system"]["requires"])
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", pin) for pin in pins)
    assert set(map(plain, (*wanted, *start.BUILD_BACKEND))) <= set(map(plain, pins))


def test_the_srd_pack_carries_its_license_and_notices():
    notices = (SRD / "OGL.txt").read_text("utf-8").partition("15. COPYRIGHT NOTICE")[2]
    assert "System Reference Document Copyright 2000-2003" in notices
    assert "Muster Copyright" in notices
