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
