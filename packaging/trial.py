"""Use an installed Muster as a user would, to find what its packaging left out.

Usage: trial.py OLD_CAMPAIGN MUSTER

Run by the Python that Muster is installed in, or by a bundle; MUSTER is that installation's command. OLD_CAMPAIGN is
a file of an earlier format, and is left as it is. Needs no display, and writes only to a temporary folder.
"""

import json
import os
import pkgutil
import shutil
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QIcon, QImage
from PySide6.QtWidgets import QApplication

from desktop.application import start
from desktop.frame.workspace import PAGES
from desktop.window import MainWindow
from models.core.change import Change
from models.houserules.flipping import flip_rule
from models.houserules.registry import RULES
from models.houserules.switches import is_on
from resources import RESOURCES
from views.campaign.journal.pictures import picture_blob
from views.campaign.tabs import TABS as CAMPAIGN_TABS
from views.document import Document
from views.preview.handout_dialog import HandoutDialog
from views.sheet.page import TABS as PARTY_TABS

PATIENCE = 300  # seconds for any one step: enough on a busy machine, and a hang still ends


def main(old_campaign: str, muster: str) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(QT_QPA_PLATFORM="offscreen", MUSTER_HOME=name)
        shutil.copyfile(old_campaign, folder / "old.muster")
        try_commands(Path(muster).absolute(), folder)
        try_modules()
        try_window(folder / "sample.muster")


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def try_commands(muster: Path, folder: Path) -> None:
    def run(*arguments: str) -> str:
        done = subprocess.run([muster, *arguments], cwd=folder, capture_output=True, encoding="utf-8", timeout=PATIENCE)
        if done.returncode or "Traceback" in done.stderr:
            sys.exit(f"FAILED: muster {' '.join(arguments)}\n{done.stderr}")
        return done.stdout

    run("new", "sample.muster", "--sample")
    run("screenshot", "sample.muster", "-o", "window.png")
    expect(QImage(str(folder / "window.png")).width() > 800, "makes the sample and opens it")

    run("sheet", "sample.muster", "-o", "sheets.pdf")
    expect(b"DejaVuSans" in (folder / "sheets.pdf").read_bytes(), "prints sheets in its own font")

    run("import", "one.muster", str(RESOURCES / "sample" / "grusk.toml"))
    run("export", "one.muster", "--format", "text", "-o", "block.txt")
    run("import", "two.muster", "block.txt")
    one, two = (json.loads(run("show", name, "--json"))["stats"]["ac"] for name in ("one.muster", "two.muster"))
    expect(one["total"] == two["total"], "imports a character file, and then its stat block")

    run("screenshot", "old.muster", "-o", "old.png")
    backups = list(folder.glob("old.muster.format-*.backup"))
    expect(backups and json.loads(run("show", "old.muster", "--json")), "migrates a campaign of an earlier format")


def try_modules() -> None:
    """Pages, house rules, deeds and formats are imported by name, so a missing library shows only when one is."""
    names = [
        module.name
        for package in ("desktop", "models", "views")
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
        if not module.name.endswith((".__main__", ".migrations.env"))  # importing these runs them
    ]
    expect([import_module(name) for name in names], f"imports its {len(names)} modules")


def try_window(campaign: Path) -> None:
    application = start()
    raised: list[BaseException] = []

    def note(kind: type[BaseException], error: BaseException, trace: object) -> None:
        raised.append(error)
        sys.__excepthook__(kind, error, error.__traceback__)

    usual, sys.excepthook = sys.excepthook, note  # Qt reports an exception in a slot, and carries on
    document = Document(campaign)
    window = MainWindow(document)
    try:
        window.show()
        expect(not QIcon(str(RESOURCES / "icons" / "muster.svg")).pixmap(32).isNull(), "draws its icon")
        try_rules(application, document)
        try_pages(application, window)
        try_handout(application, document)
    finally:
        window.close()
        sys.excepthook = usual
    expect(not raised, "raises nothing in the window")


def try_rules(application: QApplication, document: Document) -> None:
    stuck = []
    for rule in RULES.values():
        if not is_on(document.campaign, rule):
            document.apply(flip_rule, rule)
            application.processEvents()
            if not is_on(document.campaign, rule):
                stuck.append(rule.id)
            document.undo()
    expect(not stuck, f"plays under each of {len(RULES)} house rules {' '.join(stuck)}".strip())


def try_pages(application: QApplication, window: MainWindow) -> None:
    tabs = {"Party": PARTY_TABS, "Campaign": CAMPAIGN_TABS}
    for page in PAGES:
        view = window.workspace.show_page(page)
        application.processEvents()
        for tab in tabs.get(page, ()):
            view.show_tab(tab)
            application.processEvents()
        expect(view.isVisible() and not window.grab().isNull(), f"shows the {page} page")


def try_handout(application: QApplication, document: Document) -> None:
    image = QImage(120, 80, QImage.Format.Format_RGB32)
    image.fill(0x9A3B26)
    picture = picture_blob(image)
    document.apply(lambda _: Change("Add a picture", (picture,)))
    dialog = HandoutDialog(document, None, "The ford", f"A **map**:\n\n![Map]({picture.id})", "")
    dialog.show()
    deadline = time.monotonic() + PATIENCE
    while dialog.drawing.busy and time.monotonic() < deadline:
        application.processEvents()
        time.sleep(0.02)
    printout = dialog.printout
    dialog.reject()
    expect(printout and b"/Subtype /Image" in printout.data, "previews and prints a handout with a picture")


if __name__ == "__main__":
    main(*sys.argv[1:])
