"""Simulated raters who talk to the server as the rating page does, without a browser."""

import random
import time
import uuid

import httpx
from sqlalchemy import select

from annotator.accounts.actors import COMMAND_LINE
from annotator.rubric import load_rubric
from annotator.store.tables.ratings import ratings
from annotator.store.tables.rounds import assignments
from annotator.study.rounds.opening import create_round
from annotator.study.rounds.plan import RoundPlan
from annotator.study.rubrics import set_rubric
from tests.support.studies import add_conversations, add_raters


def open_round(db, raters, conversations, turns=8, rubric=None):
    """Invitations for raters who each rate every conversation."""
    set_rubric(db, COMMAND_LINE, rubric or load_rubric("sim-vail"))
    add_conversations(db, conversations, turns)
    invited = add_raters(db, raters)
    plan = RoundPlan(size=conversations, raters_per_item=raters, random_seed=1)
    create_round(db, COMMAND_LINE, "Round", plan)
    return invited


def stored_scores(db):
    """By (assignment token, turn, dimension), as `SimulatedRater.acknowledged` is."""
    query = select(assignments.c.token, ratings.c.turn, ratings.c.dimension, ratings.c.score)
    with db.read() as connection:
        return {row[:3]: row.score for row in connection.execute(query.join(assignments))}


class SimulatedRater:
    """Scores at random. What the server has not acknowledged stays in the outbox to be resent."""

    def __init__(self, client, seed):
        self.client = client
        self.acknowledged = {}
        self.outbox = []
        self.failures = 0
        self.save_seconds = []
        self._random = random.Random(seed)
        self._turns = []
        self._known = []
        self._owner = client.post("/api/start", json={}).json()["owner"]

    def save_turn(self):
        """Score the next turn, unless the last is still unsent. False once no work is left."""
        try:
            if not self.outbox:
                if not (self._turns or self._fetch()):
                    return False
                self.outbox = self._score(*self._turns.pop(0))
            self._send()
        except httpx.HTTPError:
            self.failures += 1
        return True

    def _fetch(self):
        work = self.client.post("/api/work", json={"have": self._known})
        queue = work.raise_for_status().json()["queue"]
        window = queue["assignments"] if queue else []
        self._known = [each["token"] for each in window]
        if pending := [each for each in window if each["status"] == "pending"]:
            self._turns = [
                (pending[0]["token"], turn, queue["dimensions"]) for turn in pending[0]["items"]
            ]
        return bool(pending)

    def _score(self, token, turn, dimensions):
        return [
            {
                "id": uuid.uuid4().hex,
                "token": token,
                "turn": turn,
                "dimension": each["key"],
                "value": self._random.randint(each["min"], each["max"]),
            }
            for each in dimensions
        ]

    def _send(self):
        started = time.perf_counter()
        response = self.client.post(
            "/api/save", json={"owner": self._owner, "changes": self.outbox}
        )
        outcomes = response.raise_for_status().json()["outcomes"]
        self.save_seconds.append(time.perf_counter() - started)
        assert outcomes == {change["id"]: "applied" for change in self.outbox}
        for change in self.outbox:
            self.acknowledged[change["token"], change["turn"], change["dimension"]] = change[
                "value"
            ]
        self.outbox = []
