from models.core.change import Change, Record
from models.core.ids import Ids


class Note(Record, frozen=True, kw_only=True):
    text: str = ""


def test_a_later_change_has_the_last_word_on_a_record():
    first = Change("First", put=(Note(id="a"), Note(id="b")), deleted=(Note(id="c"),))
    later = Change("Later", put=(Note(id="a", text="new"), Note(id="c")), deleted=(Note(id="b"),))
    assert first.then(later) == Change("First", later.put, later.deleted)


def test_ids_are_distinct_and_sort_in_the_order_of_their_making():
    new_id = Ids()
    made = [new_id() for _ in range(200)]
    assert made == sorted(set(made))
