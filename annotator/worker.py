"""A process that works out results, so that a server stays free, or a command has a second core.

Its owner writes a function and its arguments to the worker's standard input, and reads progress
and then the outcome from its standard output, all pickled.
"""

import gc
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
from importlib import import_module
from typing import IO, Any, TypeVar, cast

import psutil

from annotator.errors import AnnotatorError, UnavailableError

T = TypeVar("T")

_BEHIND = "--behind"
_IDLE_SECONDS = 1
_ENDED = (
    "The process that works out results ended, perhaps for lack of memory. "
    "Ratings are safe. Try again."
)
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Worker:
    """Starts with its first job, again after a crash, and ends on `close` or with this process.

    It takes one job at a time, so call `run` from one thread. It begins by importing `modules`,
    and runs at a lower priority if it is to stay `behind` this process.
    """

    def __init__(self, *modules: str, behind: bool = False) -> None:
        self.progress = (0.0, "")
        self._arguments = [_BEHIND, *modules] if behind else list(modules)
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def run(self, job: Callable[..., T], *arguments: object) -> T:
        """`job(progress, *arguments)`. The worker must be able to import `job` by its name."""
        request = pickle.dumps(pickle.dumps((job, arguments)))
        self.progress = (0.0, "Reading the study")
        process = self.start()
        requests, replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        try:
            requests.write(request)
            requests.flush()
            while (reply := pickle.load(replies))[0] == "progress":
                self.progress = reply[1]
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._kill()
            raise UnavailableError(_ENDED) from error
        if reply[0] == "error":
            raise reply[1]
        return cast(T, reply[1])

    def close(self) -> None:
        """For good, and from any thread: a job that is under way or yet to start fails."""
        self._closed = True
        self._kill()

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def start(self) -> "subprocess.Popen[bytes]":
        """Call it ahead of the first job to have the modules loaded by then."""
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *self._arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
        # Asked last, since `close` may have come while the process was starting.
        if self._closed:
            self._kill()
        return self._process


def _serve(arguments: list[str]) -> None:
    # Ctrl+C reaches the whole process group, and is the owner's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if _BEHIND in arguments:
        # But never waiting for an idle processor, which a busy machine lacks.
        with suppress(psutil.Error):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    # As in the command: libraries and results are many objects, and next to no garbage.
    gc.set_threshold(100_000)
    # The pipes move to new descriptors, out of reach of a library's prints and of children.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        """The pipe closes however the owner ends, also in the middle of a job."""
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                jobs.put(pickle.load(requests))
        os._exit(0)

    def reply(kind: str, content: Any) -> None:
        replies.write(pickle.dumps((kind, content)))
        replies.flush()

    threading.Thread(target=listen, daemon=True).start()
    for module in arguments:
        if module != _BEHIND:
            import_module(module)
    while True:
        _do(_next(jobs), reply)


def _next(jobs: "queue.SimpleQueue[bytes]") -> bytes:
    try:
        return jobs.get(timeout=_IDLE_SECONDS)
    except queue.Empty:
        # Outdated results are few objects and much memory, so they would seldom be collected.
        gc.collect()
        return jobs.get()


def _do(request: bytes, reply: Callable[[str, Any], None]) -> None:
    try:
        job, arguments = pickle.loads(request)
        reply("done", job(lambda *progress: reply("progress", progress), *arguments))
    except AnnotatorError as error:
        reply("error", error)
    except MemoryError:
        reply("error", UnavailableError(_ENDED))
    except Exception:  # noqa: BLE001 - the page that asked reports it
        reply("error", RuntimeError(f"In the worker:\n{traceback.format_exc()}"))


if __name__ == "__main__":
    _serve(sys.argv[1:])
