import shutil
from random import Random

import pytest

from models.store.campaign_file import create_campaign
from tests.odd_names.campaign import at_rest, in_a_fight
from views.document import Document


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    for make in (at_rest, in_a_fight):
        create_campaign(folder / f"{make.__name__}.muster", make())
    return folder


@pytest.fixture
def campaign_path(originals, tmp_path):
    return shutil.copy(originals / "at_rest.muster", tmp_path / "odd.muster")


@pytest.fixture(params=["at_rest", "in_a_fight"])
def document(request, qapp, originals, tmp_path):
    opened = Document(shutil.copy(originals / f"{request.param}.muster", tmp_path / "odd.muster"), Random(1))
    yield opened
    opened.close()
