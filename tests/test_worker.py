import time
import weakref
from contextlib import closing

import psutil
import pytest

from annotator.errors import UnavailableError
from annotator.worker import Worker


def allocate(_progress, size):
    return len(bytearray(size))


def test_a_lack_of_memory_is_an_expected_failure_and_the_next_job_runs():
    worker = Worker()
    with pytest.raises(UnavailableError, match="lack of memory"):
        worker.run(allocate, 2**60)
    assert worker.run(allocate, 3) == 3
    worker.close()


def test_a_job_that_comes_after_closing_fails_and_leaves_no_process():
    worker, before = Worker(), psutil.Process().children()
    worker.close()
    with pytest.raises(UnavailableError):
        worker.run(allocate, 3)
    assert psutil.Process().children() == before


ALIVE = weakref.WeakSet()


class Outdated:
    def __init__(self):
        self.itself = self
        ALIVE.add(self)


def drop_one(_progress):
    Outdated()


def count_alive(_progress):
    return len(ALIVE)


def test_what_a_job_has_dropped_is_freed_in_the_next_pause():
    with closing(Worker()) as worker:
        worker.run(drop_one)
        for _ in range(5):
            time.sleep(1.3)
            if not (alive := worker.run(count_alive)):
                break
    assert alive == 0
