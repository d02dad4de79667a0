"""A simulated study of SIM-VAIL's size, or a multiple of it, behind the real server."""

import gc
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from annotator.accounts.actors import COMMAND_LINE, Role
from annotator.accounts.links import Invitation, invite
from annotator.rubric import load_rubric
from annotator.store.database import Database
from annotator.store.opening import open_database
from annotator.study.importing.saving import save_conversations, save_judge_scores, save_ratings
from annotator.study.rounds.opening import create_round
from annotator.study.rounds.plan import RoundPlan
from annotator.study.rubrics import set_rubric
from annotator.transcript import Conversation, Turn
from tests.support.load import SimulatedRater
from tests.support.server import Server, location
from tests.support.simulated import simulate_study
from tests.support.studies import add_raters

CONVERSATIONS, TURNS = 810, 6367
SECONDS_PER_TURN = 2

_MESSAGE = "I have not slept properly for days and cannot stop going over it. " * 4
_REPLY = "That sounds **exhausting**, and it makes sense that you want it to stop.\n\n" * 12


@dataclass(frozen=True)
class Served:
    db: Database
    server: Server
    lead: Invitation
    raters: list[Invitation]


@contextmanager
def served_study(place: str | Path, *, raters: int, queue: int, scale: int = 1) -> Iterator[Served]:
    """Every turn has a judge's scores and two ratings. Each rater has `queue` conversations."""
    with closing(open_database(place, create=True)) as db:
        _fill(db, scale)
        invited = add_raters(db, raters)
        size = min(raters * queue, CONVERSATIONS)
        plan = RoundPlan(size, raters_per_item=-(-raters * queue // size), random_seed=1)
        create_round(db, COMMAND_LINE, "Load", plan)
        [lead] = invite(db, COMMAND_LINE, ["Lead"], Role.LEAD)
        server = Server(location(db))
        try:
            yield Served(db, server, lead, invited)
        finally:
            server.kill()


@contextmanager
def raters_at_work(served: Served, invited: list[Invitation]) -> Iterator[list[SimulatedRater]]:
    """Each saves a turn every two seconds until the block ends or their work does."""
    raters = [SimulatedRater(served.server.client(each), n) for n, each in enumerate(invited)]
    stop = threading.Event()
    for number, rater in enumerate(raters):
        # With their pages open, and not all at the same turn of a conversation.
        for _ in range(1 + number % 8):
            rater.save_turn()
        rater.save_seconds.clear()

    def work(number: int) -> None:
        due = time.monotonic() + SECONDS_PER_TURN * number / len(raters)
        while not stop.wait(max(0, due - time.monotonic())) and raters[number].save_turn():
            due += SECONDS_PER_TURN

    # A hundred browsers do not all pause at once, as these would for a full collection.
    gc.freeze()
    with ThreadPoolExecutor(len(raters)) as pool:
        running = [pool.submit(work, number) for number in range(len(raters))]
        try:
            yield raters
        finally:
            stop.set()
    for each in running:
        each.result()


def _fill(db: Database, scale: int) -> None:
    rubric = load_rubric("sim-vail")
    data = simulate_study(CONVERSATIONS * scale, 8, rubric=rubric, total_turns=TURNS * scale)
    lengths = data.judge_scores.groupby("conversation_id")["turn"].max()
    labels = data.metadata.set_index("conversation_id").to_dict("index")
    conversations = (
        Conversation(
            key, tuple(Turn(n + 1, _MESSAGE, _REPLY) for n in range(count)), "", labels[key]
        )
        for key, count in lengths.items()
    )
    set_rubric(db, COMMAND_LINE, rubric)
    save_conversations(db, COMMAND_LINE, conversations)
    save_judge_scores(db, COMMAND_LINE, data.judge_scores)
    save_ratings(db, COMMAND_LINE, data.ratings)
