"""Which format a file has, and bringing an older one up to date."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from models.core.errors import MusterError
from models.store.connection import connect
from models.store.drafts import drafted
from models.store.rows import Rows

APPLICATION_ID = 0x4D555354  # "MUST"
FORMATS = ("0001", "0002")  # under migrations/, oldest first; named here so that opening needs no Alembic
MIGRATIONS = Path(__file__).parent / "migrations"


def format_of(connection: sqlite3.Connection, path: Path) -> str:
    """The file's format. One that is no campaign, or is from a newer Muster, is refused."""
    if connection.execute("PRAGMA application_id").fetchall() != [(APPLICATION_ID,)]:
        raise MusterError(f"{path} is not a Muster campaign")
    found = str(connection.execute("SELECT max(version_num) FROM alembic_version").fetchall()[0][0])
    if found not in FORMATS:
        raise MusterError(f"{path} is from a newer version of Muster (format {found}); update Muster to open it")
    return found


def is_current(found: str) -> bool:
    return found == FORMATS[-1]


def back_up(path: Path, found: str) -> Path:
    names = (path.with_name(f"{path.name}.format-{found}{f'-{n}' if n > 1 else ''}.backup") for n in count(1))
    backup = next(name for name in names if not name.exists())
    with drafted(backup) as draft:
        shutil.copyfile(path, draft)
    return backup


def migrate(path: Path) -> None:
    """To the present format, in one transaction, which clears the undo steps and nothing else."""
    from alembic import command  # slow to import, and seldom needed
    from alembic.config import Config

    from models.store.writing import Writer

    with closing(connect(path)) as database:
        database.execute("PRAGMA foreign_keys = OFF")  # or the table rebuilds of Alembic's batch mode would lose rows
        with Writer(database, Rows()).transaction() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, FORMATS[-1])
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql("DELETE FROM steps")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise MusterError(f"{path} cannot be brought up to date, and is unchanged: it has a broken reference")
