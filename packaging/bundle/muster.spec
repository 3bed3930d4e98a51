# What PyInstaller bundles: the Muster that is installed in its environment. build.py runs it.
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

import resources

HERE = Path(SPECPATH)
INSTALLED = resources.RESOURCES.parent

# Pages, house rules, deeds and formats are imported by name, where no analysis finds them: take every module.
modules = [
    ".".join(path.relative_to(INSTALLED).with_suffix("").parts).removesuffix(".__init__")
    for package in ("desktop", "models", "views")
    for path in sorted((INSTALLED / package).rglob("*.py"))
]
data = [
    *collect_data_files("resources"),
    *collect_data_files("models.store.migrations", include_py_files=True),  # Alembic reads them as files
    *copy_metadata("muster-d20", recursive=True),
]

unused = ["readline", "tkinter"]  # the first would bring in a library that is under the GPL

analysis = Analysis(
    [str(HERE / "launch.py")], pathex=[str(HERE.parent)], hiddenimports=modules, datas=data, excludes=unused
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="muster", upx=False)
COLLECT(program, analysis.binaries, analysis.datas, name="muster", upx=False)

# For licenses.py. The program begins with PyInstaller's own bootloader.
taken = [*analysis.pure, *analysis.scripts, *analysis.binaries, *analysis.datas, *program.exefiles]
sources = [source for _, source, kind in taken if source and kind != "SYMLINK"]
Path("taken.txt").write_text("\n".join(sources), encoding="utf-8")
