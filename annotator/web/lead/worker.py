"""The process that works out results, so that the server stays free for raters' saves.

The server writes a function and its arguments to the worker's standard input, and reads progress
and then the outcome from its standard output, all pickled.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

import psutil

from annotator.errors import AnnotatorError, UnavailableError

T = TypeVar("T")

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Worker:
    """Starts with its first job, again after a crash, and ends with this process.

    It takes one job at a time, so call `run` from one thread.
    """

    def __init__(self) -> None:
        self.progress = (0.0, "")
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, job: Callable[..., T], *arguments: object) -> T:
        """`job(progress, *arguments)`. The worker must be able to import `job` by its name."""
        request = pickle.dumps(pickle.dumps((job, arguments)))
        self.progress = (0.0, "Reading the study")
        process = self._started()
        requests, replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        try:
            requests.write(request)
            requests.flush()
            while (reply := pickle.load(replies))[0] == "progress":
                self.progress = reply[1]
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise UnavailableError(
                "The process that works out results ended, perhaps for lack of memory. "
                "Ratings are safe. Try again."
            ) from error
        if reply[0] == "error":
            raise reply[1]
        return cast(T, reply[1])

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
        return self._process


def _serve() -> None:
    # Ctrl+C reaches the whole process group, and is the server's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Behind the server, but never waiting for an idle processor, which a busy machine lacks.
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    # The pipes move to new descriptors, out of reach of a library's prints and of children.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        """The pipe closes however the server ends, also in the middle of a job."""
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                jobs.put(pickle.load(requests))
        os._exit(0)

    def reply(kind: str, content: Any) -> None:
        replies.write(pickle.dumps((kind, content)))
        replies.flush()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            job, arguments = pickle.loads(jobs.get())
            reply("done", job(lambda *progress: reply("progress", progress), *arguments))
        except AnnotatorError as error:
            reply("error", error)
        except Exception:  # noqa: BLE001 - the page that asked reports it
            reply("error", RuntimeError(f"In the worker:\n{traceback.format_exc()}"))


if __name__ == "__main__":
    _serve()
