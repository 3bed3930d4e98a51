"""What a release has stored or printed by name may be added to, and is never renamed or removed."""

from tests.released_names import present, released


def test_no_released_field_deed_state_rule_setting_or_content_id_has_vanished():
    before, now = released(), present()
    assert {owner.split()[0] for owner in before} == {"record", "log", "deed", "state", "rule", "ids"}
    assert sorted(before.keys() - now.keys()) == []
    assert [f"{owner}: {name}" for owner in before for name in sorted(before[owner] - now[owner])] == []
