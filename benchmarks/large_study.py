"""The rater's page on the demo, and on a study ten times SIM-VAIL's size.

The large study has 8,100 conversations, 63,670 turns, a judge's scores and two ratings on each.
Its conversations are longer than the demo's, so a study of SIM-VAIL's own size, with the same text,
tells the effect of size from that of length. The servers run at once and are measured by turns:
from following the link to the form in Chromium (median of 15), and saving a turn (median of 25).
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
        openings = [[seconds_to_form(browser, *each) for each in studies] for _ in range(15)]
    raters = [SimulatedRater(server.client(rater), 0) for server, rater in studies]
    for rater in raters * 25:
        rater.save_turn()
        # At a rater's pace: requests back to back can each wait 40 ms for TCP's delayed ACK.
        time.sleep(0.6)
    timings = {
        "Link to form": zip(*openings, strict=True),
        "Saving a turn": (rater.save_seconds for rater in raters),
    }
    for what, each in timings.items():
        demo, usual, large = (1000 * median(seconds) for seconds in each)
        print(
            f"{what}: demo {demo:.0f} ms, SIM-VAIL's size {usual:.0f} ms, ten times {large:.0f} ms "
            f"({large / demo:.2f} and {large / usual:.2f} times as long)"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ensure_demo(folder / "demo.db")
        with closing(open_database(folder / "demo.db")) as db:
            [visitor] = invite(db, COMMAND_LINE, [VISITOR], Role.RATER)
        with (
            served_study(folder / "usual.db", raters=20, queue=40) as usual,
            served_study(folder / "large.db", raters=20, queue=40, scale=10) as large,
        ):
            demo = Server(folder / "demo.db")
            try:
                compare([(demo, visitor), *((s.server, s.raters[0]) for s in (usual, large))])
            finally:
                demo.kill()


if __name__ == "__main__":
    main()
