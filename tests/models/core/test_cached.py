from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from models.core.cached import cached_property


def test_two_threads_work_out_one_property_of_two_objects_at_once_and_it_is_kept():
    both_inside = Barrier(2, timeout=30)

    class Thing:
        @cached_property
        def value(self):
            both_inside.wait()
            return object()

    things = [Thing(), Thing()]
    with ThreadPoolExecutor(2) as pool:
        values = list(pool.map(lambda thing: thing.value, things))
    assert [thing.value for thing in things] == values
