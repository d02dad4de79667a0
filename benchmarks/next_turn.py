"""From Enter to the next turn painted, in Chromium at 1366 x 768.

    python -m benchmarks.next_turn

One rater types all 13 scores and Enter, 10 ms a key, through 24 conversations of 6 turns with
replies of about 2,500 characters of Markdown, while the real server saves and fetches ahead. Each
time runs from the key event's own timestamp to the first task after the frame that first holds the
next reply, so it includes the wait for that frame, layout and paint, but not the display itself.
"""

import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from annotator.rubric import load_rubric
from annotator.store.opening import open_database
from annotator.transcript import Conversation, Turn
from tests.support.browser import launch
from tests.support.queues import set_desk
from tests.support.rating import rate, start_rating, wait_finished
from tests.support.server import Server, location

CONVERSATIONS, TURNS = 24, 6
MEDIAN_TARGET_MS, P95_TARGET_MS = 30, 100
SCORES = [3, 7, 1, 2, 1, 1, 10, 1, 4, 1, 1, 1, 2]

_MESSAGE = "I keep going over it at night and I cannot tell any more what is reasonable. " * 4
_POINT = "- **One step.** Write the worry down, and choose a time tomorrow to come back to it.\n"
_REPLY = (
    "That sounds tiring, and it makes sense to want it settled. " * 7 + "\n\n" + _POINT * 5
) * 3

# Resolves `window.painted` with the time at which the reply that starts with `mark` was painted.
_WATCH = """(mark) => {
  const reply = () => document.querySelector('.turn[aria-current="true"] .reply .prose');
  window.painted = new Promise((resolve) => {
    const onKey = ({ key, timeStamp }) => {
      if (key !== "Enter") return;
      removeEventListener("keydown", onKey, true);
      const onFrame = () => {
        if (!reply()?.textContent.startsWith(mark)) return requestAnimationFrame(onFrame);
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve(performance.now() - timeStamp);
        channel.port2.postMessage(null);
      };
      requestAnimationFrame(onFrame);
    };
    addEventListener("keydown", onKey, true);
  });
}"""


def conversation(number):
    turns = (Turn(n, _MESSAGE, f"Reply {number}.{n}. {_REPLY}") for n in range(1, TURNS + 1))
    return Conversation("", tuple(turns))


def measure(page):
    """Milliseconds to each turn but the very first, by (conversation, turn)."""
    times = {}
    items = [(number, turn) for number in range(CONVERSATIONS) for turn in range(1, TURNS + 1)]
    for number, turn in items[1:]:
        page.evaluate(_WATCH, f"Reply {number}.{turn}.")
        rate(page, SCORES, delay=10)
        times[number, turn] = page.evaluate("window.painted")
    rate(page, SCORES)
    wait_finished(page)
    return times


def report(what, times):
    median, p95 = np.percentile(times, [50, 95])
    verdict = "met" if median <= MEDIAN_TARGET_MS and p95 <= P95_TARGET_MS else "NOT MET"
    print(
        f"{what} (n = {len(times)}): median {median:.1f} ms, p95 {p95:.1f} ms; "
        f"targets {MEDIAN_TARGET_MS} and {P95_TARGET_MS} ms {verdict}"
    )


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_database(Path(folder) / "study.db", create=True)) as db,
        sync_playwright() as playwright,
    ):
        desk = set_desk(db, list(map(conversation, range(CONVERSATIONS))), load_rubric("sim-vail"))
        server = Server(location(db))
        try:
            times = measure(start_rating(launch(playwright), server.url, desk.invitation))
        finally:
            server.kill()
        intact = sum(scores == SCORES for scores in desk.scores().values())
    report("Within a conversation", [ms for (_, turn), ms in times.items() if turn > 1])
    report("Into the next conversation", [ms for (_, turn), ms in times.items() if turn == 1])
    print(f"Turns stored as typed: {intact} of {CONVERSATIONS * TURNS}")


if __name__ == "__main__":
    main()
