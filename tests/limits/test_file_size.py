import os
from threading import Thread

import pytest

from desktop.main import main
from models.core.errors import MusterError
from models.exchange.folder.writing import campaign_files
from models.exchange.importing.batch import unpacked
from models.exchange.saving import save_folder
from tests.builders import empty_table
from tests.desktop.exchange_files import BLOCK, BREN, LOOT, PACK
from tests.limits.ways import bring_in, holds
from tests.models.exchange.pcgen.pcgen_files import pcg

MEGABYTE = 2**20


def padded(size):
    """A character file, with a comment."""
    return BREN + "#" * (size - len(BREN))


def test_a_file_can_be_20_mb(tmp_path):
    def way(size):
        (tmp_path / "bren.toml").write_text(padded(size))
        bring_in(tmp_path / "bren.toml")

    holds(way, 20 * MEGABYTE, "20 MB")


@pytest.mark.parametrize("start", [BREN, PACK, LOOT, BLOCK, pcg()], ids=["character", "pack", "loot", "block", "pcg"])
def test_no_larger_file_is_read_alone_in_a_folder_or_pasted(start, tmp_path):
    text = start.ljust(20 * MEGABYTE + 1)
    (tmp_path / "large.txt").write_text(text)
    for origin in (*unpacked([tmp_path]), text):
        with pytest.raises(MusterError, match="20 MB"):
            bring_in(origin)


@pytest.mark.parametrize("command", ["show", "sheet", "cards", "import"])
def test_each_command_refuses_a_larger_file(command, tmp_path, capsys):
    large, made = tmp_path / "bren.toml", tmp_path / "made"
    large.write_text(padded(20 * MEGABYTE + 1))
    words = {"show": [large], "import": [made, large]}.get(command, [large, "-o", made])
    assert main([command, *map(str, words)]) == 2
    assert "20 MB" in capsys.readouterr().err
    assert not made.exists()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_a_pipe_is_held_to_the_size_of_a_file(tmp_path, capsys):
    os.mkfifo(pipe := tmp_path / "pipe")
    Thread(target=pipe.write_text, args=[padded(20 * MEGABYTE + 1)], daemon=True).start()
    assert main(["show", str(pipe)]) == 2
    assert "20 MB" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["characters/bren.toml", "notes/long.md"])
def test_a_file_added_to_an_exported_folder_can_be_20_mb(name, tmp_path):
    def way(size):
        save_folder(tmp_path / "export", campaign_files(empty_table().campaign, ()) | {name: padded(size).encode()})
        bring_in(tmp_path / "export")

    holds(way, 20 * MEGABYTE, "20 MB")
