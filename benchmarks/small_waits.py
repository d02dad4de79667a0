"""Two short waits: a small command's start, and requests sent back to back.

python -m benchmarks.small_waits [--baseline DIR]
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.releases import Checkout, add_baseline, checkouts
from tests.support.server import Server

RUNS, REQUESTS = 15, 100


def command_seconds(studies: dict[Checkout, Path]) -> list[float]:
    """Each one's median. They take turns, since a shared machine's speed drifts."""
    turns = [
        [code.annotator("people", "list", "--db", study).seconds for code, study in studies.items()]
        for _ in range(RUNS)
    ]
    return [median(runs) for runs in zip(*turns, strict=True)]


def request_seconds(code: Checkout, study: Path) -> float:
    server = Server(study, env=code.environment)
    try:
        with server.client() as client:
            waits = []
            for _ in range(REQUESTS):
                start = time.perf_counter()
                client.get("/health").raise_for_status()
                waits.append(time.perf_counter() - start)
        return median(waits)
    finally:
        server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_baseline(parser)
    # An installed program has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        studies = {code: Path(folder, f"{code.name}.db") for code in checkouts(parser.parse_args())}
        for code, study in studies.items():
            code.annotator("init", "--db", study)
            code.annotator("invite", "Rater A", "Rater B", "--db", study)
        for (code, study), command in zip(studies.items(), command_seconds(studies), strict=True):
            request = request_seconds(code, study)
            print(f"{code.name}: people list {command:.3f} s, a request {1000 * request:.1f} ms")


if __name__ == "__main__":
    main()
