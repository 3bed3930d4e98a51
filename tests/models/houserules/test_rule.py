import pytest

from models.content.library import Library
from models.core.errors import MusterError
from models.houserules.rule import SettingSpec


@pytest.mark.parametrize("typed", ["101", "-1", "2.5", "00000000009999", "0" * 5000], ids=lambda typed: typed[:20])
def test_a_number_out_of_its_range_is_refused_however_it_is_written(typed):
    with pytest.raises(MusterError, match="whole number from 0 to 100"):
        SettingSpec("share", "Share", 5).read(typed, Library())
