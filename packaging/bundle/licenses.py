"""Gather the license texts of all that a bundle holds. build.py runs it in the environment that was bundled.

Usage: python licenses.py TAKEN FOLDER, where each line of TAKEN is the path of a file that PyInstaller took.
"""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

QT_TEXTS = Path(__file__).with_name("qt-licenses")  # PySide's wheels have none
QT_DISTRIBUTION = re.compile(r"pyside6|shiboken6", re.IGNORECASE)
QT_OTHERS = "the code of others that is compiled into Qt, such as PDFium: Qt's source has its notices"
TEXT_NAME = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
CODE = {".py", ".pyc", ".pyi"}
LIBRARY = re.compile(r".*\.(so(\.\d+)*|dylib|dll|pyd)", re.IGNORECASE)
COMMON_LICENSE = re.compile(r"common-licenses/([\w.+-]*\w)")
DEBIAN_SHARE = Path("/usr/share")


def gather(taken: Iterable[Path], folder: Path, installed: Iterable[Distribution]) -> list[str]:
    """Fills the folder, and returns what no text was found for, which its MISSING.txt lists too."""
    folder.mkdir(parents=True)
    unclaimed = {path.resolve() for path in taken}
    missing = copy_python(folder / f"Python-{platform.python_version()}")
    for distribution in installed:
        files = {Path(file.locate()).resolve() for file in distribution.files or ()}
        if files & unclaimed:
            unclaimed -= files
            missing += copy_distribution(distribution, folder / f"{distribution.name}-{distribution.version}")
    for path in unclaimed:
        if LIBRARY.fullmatch(path.name) and not is_pythons(path):
            missing += copy_system_library(path, folder / "system")
    missing = sorted(set(missing))
    if missing:
        lines = ["No license text was found for:", "", *missing, ""]
        (folder / "MISSING.txt").write_text("\n".join(lines), encoding="utf-8")
    return missing


def copy_python(folder: Path) -> list[str]:
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):  # the second on Windows
        if (text := Path(place, "LICENSE.txt")).is_file():
            copy(text, folder / text.name)
            return []
    return ["Python"]


def is_pythons(library: Path) -> bool:
    """The interpreter and its own modules, and not the libraries that they load from beside them."""
    return library.name.startswith(("libpython3", "python3")) or library.parent.name == "lib-dynload"


def copy_distribution(distribution: Distribution, folder: Path) -> list[str]:
    """Its own texts, and those among its data, such as a font's."""
    texts = [
        file
        for file in distribution.files or ()
        if TEXT_NAME.search(str(file)) and file.suffix not in CODE and Path(file.locate()).is_file()
    ]
    for text in texts:
        copy(Path(text.locate()), folder.joinpath(*(part for part in text.parts[1:] or text.parts if part != "..")))
    if QT_DISTRIBUTION.match(distribution.name):
        shutil.copytree(QT_TEXTS, folder.with_name("Qt-and-PySide"), dirs_exist_ok=True)
        return [QT_OTHERS]
    return [] if texts else [distribution.name]


def copy_system_library(library: Path, folder: Path) -> list[str]:
    """Its Debian package's copyright file, with the common licenses that such a file names and does not quote."""
    package = debian_package(library)
    if package is None or not (text := DEBIAN_SHARE / "doc" / package / "copyright").is_file():
        return [library.name]
    copy(text, folder / package / text.name)
    for name in COMMON_LICENSE.findall(text.read_text(encoding="utf-8", errors="replace")):
        if (common := DEBIAN_SHARE / "common-licenses" / name).is_file():
            copy(common, folder / "common-licenses" / name)
    return []


def debian_package(library: Path) -> str | None:
    if not shutil.which("dpkg-query"):
        return None
    path = str(library)
    for known_as in (path, path.removeprefix("/usr")):  # dpkg still knows some of /usr/lib as /lib
        found = subprocess.run(["dpkg-query", "--search", known_as], capture_output=True, text=True)
        if owner := re.search(r"^([a-z0-9+.-]+)[:,]", found.stdout, re.MULTILINE):
            return owner[1]
    return None


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


if __name__ == "__main__":
    listed, into = map(Path, sys.argv[1:])
    for name in gather(map(Path, listed.read_text(encoding="utf-8").splitlines()), into, distributions()):
        print(f"No license text for {name}", file=sys.stderr)
