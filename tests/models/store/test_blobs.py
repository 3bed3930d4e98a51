from contextlib import closing

import pytest

from models.campaign.campaign import Campaign
from models.campaign.chronicle import Note
from models.core.blob import Blob
from models.core.change import Change, LogLine
from models.store.campaign_file import CampaignFile, create_campaign, read_campaign

TEXT = Blob.of("The half-elf Žofie keeps the mage's +1 key.")
NOTE = Note(id="n", title="Ferry", body=TEXT.id)


@pytest.fixture
def file(tmp_path):
    create_campaign(tmp_path / "a.muster", Change(""))
    with closing(CampaignFile(tmp_path / "a.muster")) as opened:
        change = Change("Write", (TEXT, NOTE))
        opened.commit(change, Campaign().inverse(change))
        yield opened


def test_a_blob_is_read_only_when_it_is_wanted(file):
    assert (file.load().all(Blob), file.blob(TEXT.id), file.blob("blob-0")) == ([], TEXT, None)
    assert read_campaign(file.path, whole=True).all(Blob) == [TEXT]


@pytest.mark.parametrize("words", ["half-elf", "mage's", "+1", "zofie KEE", '"key'])
def test_text_is_found_by_any_words_in_it(file, words):
    assert (file.search(words), file.search(f"{words} ogre"), file.search("")) == ([TEXT.id], [], [])


def test_a_blob_is_dropped_once_no_record_or_step_names_it(file):
    file.step(undo=True)
    file.close()
    with closing(CampaignFile(file.path)) as again:
        assert again.blob(TEXT.id) == TEXT
        again.commit(Change("Other", (Blob.of(b"x", "data"),)), Change("Other"))
    with closing(CampaignFile(file.path)) as again:
        assert (again.blob(TEXT.id), again.search("key")) == (None, [])


def test_the_log_is_read_from_mark_to_mark(file):
    lines = tuple(LogLine(0, text, mark=text if text.isupper() else None) for text in "aAbcBd")
    file.commit(Change("Log", log=lines), Change("Log"))
    parts = [file.log_between(*marks) for marks in (("", "A"), ("A", "B"), ("B",), ("Z",))]
    assert ["".join(line.text for line in part) for part in parts] == ["a", "bc", "d", ""]
