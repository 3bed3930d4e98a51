"""Set Muster up in this checkout, if it is not yet, and run it. Needs only Python 3.11 or later.

python packaging/start.py                  open the sample campaign
python packaging/start.py test [...]       run the tests; further arguments go to pytest
python packaging/start.py benchmark [...]  measure Muster against its speed targets
python packaging/start.py ...              any other arguments go to `muster`; try --help
"""

from __future__ import annotations  # so that an older Python gets as far as being told so

import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

LEAST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
BUILD_BACKEND = ("hatchling", "editables")

# What Qt loads on Linux, and the Debian package that has it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts")

NO_DISPLAY = """Muster is set up, but there is no display to open its window on. These commands need none:

  python packaging/start.py new sample.muster --sample
  python packaging/start.py show sample.muster
  python packaging/start.py sheet sample.muster -o sheets.pdf
  python packaging/start.py screenshot sample.muster -o window.png
  python packaging/start.py test
  python packaging/start.py --help"""


class SetupError(Exception):
    """Why Muster cannot start, in the user's words."""


def main(arguments: Sequence[str]) -> int:
    try:
        return start(list(arguments) or ["--sample"])
    except SetupError as error:
        say(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


def start(arguments: list[str]) -> int:
    if sys.version_info < LEAST_PYTHON:
        raise SetupError(f"Muster needs Python 3.11 or later, and this is {platform.python_version()}.")
    first, *rest = arguments
    module = {"test": "pytest", "benchmark": "tests.benchmarks"}.get(first)
    window = not module and opens_window(first)
    if sys.platform == "linux" and (module or window or first == "screenshot"):
        provide_qt_libraries(x11=first != "test" and bool(os.environ.get("DISPLAY")))
    python = str(prepare_environment(dev=bool(module)))
    if module:
        return subprocess.call([python, "-m", module, *rest], cwd=ROOT)
    if window and not has_display():
        raise SetupError(NO_DISPLAY)
    # -P: a folder named "models" or "views" where the user stands must not be taken for Muster's.
    return subprocess.call([python, "-P", "-m", "desktop", *arguments])


def say(text: str) -> None:
    """Standard output is left to Muster, whose JSON may be piped."""
    print(text, file=sys.stderr, flush=True)


def opens_window(first: str) -> bool:
    """A bare word is one of Muster's commands; anything else is a campaign."""
    return first == "--sample" or not (first.startswith("-") or first.isalpha())


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


# The environment


def prepare_environment(dev: bool) -> Path:
    """The environment's Python. The tools for tests and checks are installed only when `dev` asks for them."""
    python = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    stamp, state = VENV / "installed.txt", fingerprint()
    installed = stamp.read_text().split() if python.exists() and stamp.exists() else []
    if state in installed and ("dev" in installed or not dev):
        return python
    say(f"Installing Muster in {VENV}. The first time, this takes a few minutes.")
    if not succeeds([str(python), "-m", "pip", "--version"], quietly=True):
        make_environment()
    dev = dev or "dev" in installed
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", str(CONSTRAINTS)]
    # Constraints do not reach an isolated build, so the pinned backend is installed first and used in place.
    for wanted in (BUILD_BACKEND, ("--no-build-isolation", "--editable", ".[dev]" if dev else ".")):
        if not succeeds([*pip, *wanted]):
            raise SetupError("pip could not install what Muster needs; see its message above. It needs a network once.")
    succeeds([str(python), "-m", "compileall", "-q", "desktop", "models", "views"])  # pip skips an editable install
    stamp.write_text(f"{state} dev" if dev else state)
    return python


def fingerprint() -> str:
    """Changes when the dependencies do, or when the checkout moves, as an editable install names its folder."""
    declared = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    return hashlib.sha256(declared + os.fsencode(ROOT)).hexdigest()


def make_environment() -> None:
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        if not install_packages([package], "This Python lacks its venv or ensurepip module"):
            raise SetupError("Muster cannot be set up until both are there.")
    if not succeeds([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        raise SetupError(f"Python could not make an environment in {VENV}; see its message above.")


def succeeds(command: Sequence[str], quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return subprocess.call(command, cwd=ROOT, stdout=output, stderr=output) == 0
    except OSError:
        return False


# The system's packages


def provide_qt_libraries(x11: bool) -> None:
    """Muster is tried even if some stay missing: under Wayland, or with libraries kept elsewhere, it may well run."""
    wanted = {**QT_LIBRARIES, **(X11_LIBRARIES if x11 else {})}
    missing = {library: package for library, package in wanted.items() if not loads(library)}
    if not has_fonts():
        missing["a font"] = "fonts-dejavu-core"
    if missing:
        install_packages(list(missing.values()), f"Qt needs {', '.join(missing)}")


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_fonts() -> bool:
    """With no font, Qt draws every letter as a box and reports nothing."""
    return any(any(Path(folder).rglob("*.[ot]t[fc]")) for folder in FONT_FOLDERS)


def install_packages(packages: list[str], reason: str) -> bool:
    """Install Debian packages where that can be done and is allowed. Otherwise name them."""
    names = " ".join(packages)
    if not is_debian():
        say(f"{reason}. Install with this system's package manager what Debian calls: {names}")
        return False
    say(f"{reason}.")
    root = is_root()
    if root or (shutil.which("sudo") and agrees(f"Install {names} with sudo apt-get?")):
        apt = [*([] if root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds([*apt, "update"])  # one unreachable source fails this, and the packages may be found all the same
        if succeeds([*apt, "install", "--yes", "--no-install-recommends", *packages]):
            return True
    say(f"Not installed. To do it yourself, run as root: apt-get install {names}")
    return False


def is_debian() -> bool:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return False
    family = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    return "debian" in family or "ubuntu" in family


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def agrees(question: str) -> bool:
    """No terminal to ask at, or no answer, is a no."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    answer: str = sys.stdin.readline()
    return bool(answer) and answer.strip().lower() in ("", "y", "yes")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
