"""100 simulated raters, each saving a turn of 13 scores every 2 s, while a lead reads results.

    python -m benchmarks.load [--database sqlite|postgres] [--lead reads|downloads] [--baseline DIR]

The study has SIM-VAIL's size and two ratings on every turn. Raters start 5 s before the lead and
stop when the lead is done. The lead opens Overview and Agreement in Chromium, and then downloads
the bundle. A save is timed from request to acknowledgement, with durable commits, and afterwards
every acknowledged score is looked up in the database. All of it shares one machine, and the lead's
browser, which would be on another, runs at the lowest priority. A baseline runs its own version of
this script, since it cannot open a study that this code made.
"""

import argparse
import io
import os
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.releases import add_baseline
from benchmarks.served_study import Served, raters_at_work, served_study
from tests.support.browser import go_to, launch, new_page, settle
from tests.support.load import stored_scores
from tests.support.postgres import Postgres

RATERS = 100


def download_bundle(served: Served) -> None:
    response = served.server.client(served.lead).get("/download/bundle.zip", timeout=600)
    zipfile.ZipFile(io.BytesIO(response.raise_for_status().content)).getinfo("report.html")


def lower_session(process: psutil.Process) -> None:
    """Linux can share processors out by session, whatever the priorities within each."""
    group = Path(f"/proc/{process.pid}/autogroup")
    if group.exists() and os.getsid(process.pid) == process.pid and process.nice() == 19:
        group.write_text("19", encoding="ascii")


def read_results(served: Served) -> None:
    earlier = set(psutil.Process().children())
    with sync_playwright() as playwright:
        # Playwright's own process, whose priority the browser inherits.
        for driver in set(psutil.Process().children()) - earlier:
            for thread in driver.threads():
                os.setpriority(os.PRIO_PROCESS, thread.id if psutil.LINUX else driver.pid, 19)
        browser = launch(playwright)
        for process in set(psutil.Process().children(recursive=True)):
            lower_session(process)
        page = new_page(browser)
        page.goto(served.lead.link(served.server.url))
        page.get_by_role("heading", name="second clinician").wait_for()
        settle(page)
        go_to(page, "Agreement")


JOBS = {"reads": read_results, "downloads": download_bundle}


def stolen_seconds() -> float:
    """Processor time that a virtual machine's host gave to others. With much, a run says little."""
    return getattr(psutil.cpu_times(), "steal", 0.0)


def measure(name: str, place: str | Path, jobs: list[str]) -> None:
    with served_study(place, raters=RATERS, queue=24) as served:
        for job in jobs:
            with raters_at_work(served, served.raters) as raters:
                time.sleep(5)
                started, stolen = time.perf_counter(), stolen_seconds()
                JOBS[job](served)
                seconds, stolen = time.perf_counter() - started, stolen_seconds() - stolen
            stored = stored_scores(served.db).items()
            lost = sum(len(rater.acknowledged.items() - stored) for rater in raters)
            saves = 1000 * np.concatenate([rater.save_seconds for rater in raters])
            print(
                f"{name}, the lead {job} ({seconds:.0f} s): {len(saves)} saves, "
                f"median {np.median(saves):.0f} ms, p95 {np.percentile(saves, 95):.0f} ms, "
                f"{sum(rater.failures for rater in raters)} errors, {lost} scores lost; "
                f"the machine's host took {stolen / seconds:.2f} cores"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=("sqlite", "postgres"), help="By default, both.")
    parser.add_argument("--lead", choices=JOBS, help="By default, one and then the other.")
    add_baseline(parser)
    arguments = parser.parse_args()
    jobs = [arguments.lead] if arguments.lead else list(JOBS)
    if baseline := arguments.baseline:
        print(f"Baseline:\n{baseline.python('-m', 'benchmarks.load').output}")
    print("Target: no error, no loss, p95 at most 100 ms")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANNOTATOR_CACHE"] = folder
        if arguments.database != "postgres":
            measure("SQLite", Path(folder) / "study.db", jobs)
        if arguments.database != "sqlite":
            postgres = Postgres(durable=True)
            try:
                measure("PostgreSQL", postgres.new_database(), jobs)
            finally:
                postgres.remove()


if __name__ == "__main__":
    main()
