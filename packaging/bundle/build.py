"""Build Muster as one folder that needs no Python, in dist/muster, and try it.

Usage: python packaging/bundle/build.py
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUNDLE = ROOT / "dist" / "muster"
OLD_CAMPAIGN = ROOT / "tests" / "models" / "store" / "formats" / "0001.muster"
LICENSES = {
    "LICENSE": "LICENSE.txt",
    "resources/packs/srd/OGL.txt": "OGL.txt",
    "resources/fonts/LICENSE.txt": "LICENSE-fonts.txt",
}


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        python = install(folder)
        options = ("--noconfirm", "--log-level", "WARN", "--distpath", BUNDLE.parent)
        run(folder, python, "-m", "PyInstaller", *options, HERE / "muster.spec")
        run(folder, python, HERE / "licenses.py", "taken.txt", BUNDLE / "licenses")  # the spec writes that list
        for source, copy in LICENSES.items():
            shutil.copy(ROOT / source, BUNDLE / copy)
        if sys.platform == "linux":
            shutil.copytree(HERE.parent / "linux", BUNDLE / "desktop")
            shutil.copy(ROOT / "resources" / "icons" / "muster.svg", BUNDLE / "desktop")
        run(folder, BUNDLE / "muster", "--trial", OLD_CAMPAIGN)
    print(f"Built and tried {BUNDLE}")


def install(folder: Path) -> Path:
    """In a new environment, so that only what Muster declares is bundled. Returns its Python."""
    run(folder, sys.executable, "-m", "venv", "env")
    python = folder / "env" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    pins = HERE.parent / "constraints.txt"
    pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile", "-c", pins)
    run(folder, *pip, "hatchling", "pyinstaller")
    run(folder, *pip, "--no-build-isolation", ROOT)  # constraints do not reach an isolated build
    return python


def run(folder: Path, *command: str | Path) -> None:
    if subprocess.call(command, cwd=folder):
        sys.exit(f"Failed: {' '.join(map(str, command))}")


if __name__ == "__main__":
    main()
