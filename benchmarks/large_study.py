"""The rater's page on the demo, and on a study ten times SIM-VAIL's size.

The large study has 8,100 conversations, 63,670 turns, a judge's scores and two ratings on each.
Both servers run at once and are measured by turns: the time from following the link to the form
in Chromium (median of 9), and the time to save a turn (median of 25).
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from annotator.accounts.actors import COMMAND_LINE, Role
from annotator.accounts.links import Invitation, invite
from annotator.demo.build import VISITOR, ensure_demo
from annotator.store.opening import open_database
from benchmarks.served_study import served_study
from tests.support.browser import launch
from tests.support.load import SimulatedRater
from tests.support.rating import start_rating
from tests.support.server import Server


def seconds_to_form(browser: Browser, server: Server, rater: Invitation) -> float:
    started = time.perf_counter()
    page = start_rating(browser, server.url, rater)
    seconds = time.perf_counter() - started
    page.context.close()
    return seconds


def compare(studies: list[tuple[Server, Invitation]]) -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        openings = [[seconds_to_form(browser, *each) for each in studies] for _ in range(9)]
    raters = [SimulatedRater(server.client(rater), 0) for server, rater in studies]
    for rater in raters * 25:
        rater.save_turn()
    timings = {
        "Link to form": zip(*openings, strict=True),
        "Saving a turn": (rater.save_seconds for rater in raters),
    }
    for what, both in timings.items():
        demo, large = (1000 * median(seconds) for seconds in both)
        print(f"{what}: demo {demo:.0f} ms, large {large:.0f} ms, ratio {large / demo:.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ensure_demo(folder / "demo.db")
        with closing(open_database(folder / "demo.db")) as db:
            [visitor] = invite(db, COMMAND_LINE, [VISITOR], Role.RATER)
        with served_study(folder / "large.db", raters=20, queue=40, scale=10) as large:
            demo = Server(folder / "demo.db")
            try:
                compare([(demo, visitor), (large.server, large.raters[0])])
            finally:
                demo.kill()


if __name__ == "__main__":
    main()
