"""Build the wheel, install it in a clean environment away from the checkout, and use it.

Usage: check_wheel.py

Only the declared dependencies are installed, at the pinned versions. Qt's system libraries must be there already.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("desktop", "models", "resources", "views")
LICENSES = ("LICENSE", "resources/packs/srd/OGL.txt", "resources/fonts/LICENSE.txt")
OLD_CAMPAIGN = ROOT / "tests" / "models" / "store" / "formats" / "0001.muster"
ATTEMPTS = 3  # at a download


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        builder = environment(folder / "builder", "hatchling")
        run(ROOT, builder / "python", "-I", "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
        (wheel,) = folder.glob("*.whl")
        if lacking := left_out(wheel):
            sys.exit(f"The wheel lacks {', '.join(lacking)}")
        user = environment(folder / "user", wheel)
        run(folder, user / "python", "-I", ROOT / "packaging" / "trial.py", OLD_CAMPAIGN, user / "muster")


def environment(folder: Path, requirement: str | Path) -> Path:
    """The folder of a new environment's commands."""
    run(folder.parent, sys.executable, "-m", "venv", folder)
    pip = [folder / "bin" / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    install = [*pip, "-c", ROOT / "packaging" / "constraints.txt", requirement]
    for _ in range(ATTEMPTS):
        done = subprocess.run(install, cwd=folder, capture_output=True, text=True)
        if not done.returncode:
            return folder / "bin"
    sys.exit(f"pip could not install {requirement}:\n{done.stderr}")


def left_out(wheel: Path) -> list[str]:
    """Hatchling passes over whatever git ignores, and says nothing."""
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())
    paths = (path.relative_to(ROOT) for path in files)
    wanted = {str(path) for path in paths if not any(part.startswith((".", "__pycache__")) for part in path.parts)}
    licenses = {name.partition(".dist-info/licenses/")[2] for name in names}
    return sorted((wanted - names) | (set(LICENSES) - licenses))


def run(folder: Path, *command: str | Path) -> None:
    if subprocess.call(command, cwd=folder):
        sys.exit(f"Failed: {' '.join(map(str, command))}")


if __name__ == "__main__":
    main()
