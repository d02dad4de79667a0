"""The server's memory over ten minutes of use, with Streamlit's own garbage collection off.

20 simulated raters save a turn every 2 s. In Chromium a rater opens their page again and again,
and each minute a lead opens the Overview page, whose figures stand for five minutes. Resident
memory is read at the end of every minute. The ratings grow by half in the run, so the lead's cached
tables must grow with them; `--no-lead` leaves the lead out.
"""

import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.served_study import raters_at_work, served_study
from tests.support.browser import launch, new_page, settle
from tests.support.rating import start_rating

MINUTES = 10


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        served_study(Path(folder) / "study.db", raters=21, queue=48) as served,
        sync_playwright() as playwright,
        raters_at_work(served, served.raters[1:]) as raters,
    ):
        browser, url = launch(playwright), served.server.url
        server, started = psutil.Process(served.server.process.pid), time.monotonic()
        for minute in range(1, MINUTES + 1):
            if "--no-lead" not in sys.argv:
                page = new_page(browser)
                page.goto(served.lead.link(url))
                page.get_by_role("heading", name="second clinician").wait_for(timeout=300_000)
                settle(page)
                page.context.close()
            while time.monotonic() < started + 60 * minute:
                start_rating(browser, url, served.raters[0]).context.close()
                time.sleep(3)
            saves = sum(len(rater.save_seconds) for rater in raters)
            errors = sum(rater.failures for rater in raters)
            own = server.memory_info().rss / 1e6
            worker = sum(each.memory_info().rss for each in server.children(recursive=True)) / 1e6
            print(
                f"Minute {minute}: {own:.0f} MB, and {worker:.0f} MB in its worker; "
                f"{saves} saves, {errors} errors",
                flush=True,
            )


if __name__ == "__main__":
    main()
