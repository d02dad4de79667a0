"""100 simulated raters, each saving a turn of 13 scores every 2 s, while a lead builds the report.

The study has SIM-VAIL's size and two ratings on every turn. Raters start 5 s before the lead and
stop when the lead is done. The lead first downloads the bundle, which builds the full report, and
then opens the Overview page in Chromium. A save is timed from request to acknowledgement, with
durable commits, and afterwards every acknowledged score is looked up in the database. All of it
shares one machine.
"""

import io
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.served_study import Served, raters_at_work, served_study
from tests.support.browser import launch, new_page, settle
from tests.support.load import stored_scores
from tests.support.postgres import Postgres

RATERS = 100


def download_bundle(served: Served) -> None:
    response = served.server.client(served.lead).get("/download/bundle.zip", timeout=600)
    zipfile.ZipFile(io.BytesIO(response.raise_for_status().content)).getinfo("report.html")


def open_overview(served: Served) -> None:
    with sync_playwright() as playwright:
        page = new_page(launch(playwright))
        page.goto(served.lead.link(served.server.url))
        page.get_by_role("heading", name="second clinician").wait_for()
        settle(page)


def measure(name: str, place: str | Path) -> None:
    with served_study(place, raters=RATERS, queue=24) as served:
        for job in (download_bundle, open_overview):
            with raters_at_work(served, served.raters) as raters:
                time.sleep(5)
                started = time.perf_counter()
                job(served)
                seconds = time.perf_counter() - started
            stored = stored_scores(served.db).items()
            lost = sum(len(rater.acknowledged.items() - stored) for rater in raters)
            saves = 1000 * np.concatenate([rater.save_seconds for rater in raters])
            print(
                f"{name}, {job.__name__.replace('_', ' ')} ({seconds:.0f} s): {len(saves)} saves, "
                f"median {np.median(saves):.0f} ms, p95 {np.percentile(saves, 95):.0f} ms, "
                f"{sum(rater.failures for rater in raters)} errors, {lost} scores lost"
            )


def main() -> None:
    print("Target: no error, no loss, p95 at most 250 ms")
    with tempfile.TemporaryDirectory() as folder:
        measure("SQLite", Path(folder) / "study.db")
    postgres = Postgres(durable=True)
    try:
        measure("PostgreSQL", postgres.new_database())
    finally:
        postgres.remove()


if __name__ == "__main__":
    main()
