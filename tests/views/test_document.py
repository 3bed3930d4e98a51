from contextlib import closing
from shutil import copy

import pytest

from models.actions import creatures, items, ledger
from models.content.items import Design
from models.core.errors import MusterError
from views.document import Document


def state(document):
    return document.campaign, document.log_page(0, 1000)


def test_a_refused_action_changes_nothing_and_says_why(qtbot, sample):
    before = state(sample)
    with qtbot.waitSignal(sample.refused) as refusal, qtbot.assertNotEmitted(sample.changed):
        assert sample.act(ledger.pay, sample.creature_id, 10**9) is None
    assert "more than" in refusal.args[0]
    assert (state(sample), sample.undo_label) == (before, None)


def test_removing_the_selected_creature_selects_another(sample):
    sample.act(creatures.remove_creature, sample.creature_id)
    assert sample.sheet.creature.name == "Grusk"


def test_a_record_that_could_not_be_read_again_is_refused(qapp, sample_path, tmp_path):
    path = copy(sample_path, tmp_path / "gems.muster")
    with closing(Document(path)) as document:
        document.apply(items.give_item, document.creature_id, Design(item="emerald", value=2_500_000))
        kept = document.campaign
        with pytest.raises(MusterError, match=r"item cannot be stored: design\.value"):
            document.apply(items.give_item, document.creature_id, Design(item="emerald", value=10**12))
    with closing(Document(path)) as document:
        assert document.campaign == kept
