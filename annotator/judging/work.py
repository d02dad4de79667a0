"""A job at work: many calls at once, with retries, under its caps."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from annotator.judging.answers import Answer
from annotator.judging.budget import Budget, Limits
from annotator.judging.calls import Remedy, Reply, Request, Status, Tokens
from annotator.judging.endpoints import Endpoint
from annotator.judging.jobs import State
from annotator.judging.ledger import Ledger
from annotator.judging.providers import Client, open_client

T = TypeVar("T")

FIRST_WAIT_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 300
FAILURES_IN_A_ROW = 20


class Work:
    """Once halted it sends nothing more; calls in flight end as usual, as they are paid for."""

    def __init__(self, limits: Limits, budget: Budget, ledger: Ledger) -> None:
        self.limits = limits
        self.budget = budget
        self.ledger = ledger
        self.state = State.RUNNING
        self.reason = ""
        self._halted = asyncio.Event()
        self._clients: dict[Endpoint, Client] = {}
        self._quiet_until = 0.0
        self._failures = 0

    @property
    def halted(self) -> bool:
        return self._halted.is_set()

    def halt(self, state: State, reason: str = "") -> None:
        """The first reason stands, unless a failure follows."""
        if not self.halted or (state is State.FAILED and self.state is not State.FAILED):
            self.state, self.reason = state, reason
        self._halted.set()

    async def each(self, items: Iterable[T], handle: Callable[[T], Awaitable[None]]) -> None:
        """Handle `items`, as many at once as the limits allow, until they end or the job halts."""
        waiting = iter(items)

        async def take_turns() -> None:
            try:
                for item in waiting:
                    await handle(item)
                    if self.halted:
                        return
            except BaseException:
                self.halt(State.FAILED)
                raise

        lanes = (take_turns() for _ in range(self.limits.concurrency))
        for outcome in await asyncio.gather(*lanes, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome

    async def ask(self, request: Request, read: Callable[[Reply], Answer]) -> Answer | None:
        """None if the job halted first, which leaves the item as it was for a later run."""
        for attempt in range(self.limits.retries + 1):
            sent = await self._send(request)
            if sent is None:
                return None
            answer = read(sent)
            reply = answer.reply
            again = reply.remedy in (Remedy.RETRY, Remedy.SLOW_DOWN)
            again = again and attempt < self.limits.retries
            self.ledger.note_call(request.choice.model, reply, retried=again)
            if reply.remedy is Remedy.STOP:
                self.halt(State.FAILED, reply.detail)
                return None
            if not again:
                break
            await self._back_off(reply, attempt)
        self._count_failure(reply)
        return answer

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()

    async def _send(self, request: Request) -> Reply | None:
        endpoint = request.choice.endpoint
        if endpoint not in self._clients:
            self._clients[endpoint] = open_client(endpoint, self.limits.timeout)
        while not self.halted and (
            time.monotonic() < self._quiet_until or not self.ledger.claim_is_fresh
        ):
            await self._pause(max(self._quiet_until - time.monotonic(), 0.05))
        if self.halted:
            return None
        if not await self.budget.reserve(request):
            self.halt(State.CAPPED, "One more call could have exceeded the cap.")
            return None
        reply = None
        try:
            # The job may have halted while this call waited for room in the budget.
            if not self.halted:
                reply = await self._clients[endpoint].send(request)
            return reply
        finally:
            self.budget.settle(request, reply.tokens if reply else Tokens())

    async def _back_off(self, reply: Reply, attempt: int) -> None:
        wait = reply.retry_after
        if wait is None:
            wait = min(FIRST_WAIT_SECONDS * 2**attempt, 30) * random.uniform(1, 1.5)
        if wait > LONGEST_WAIT_SECONDS:
            self.halt(State.FAILED, f"The provider asks for a wait of {wait / 60:,.0f} minutes.")
        if reply.remedy is Remedy.SLOW_DOWN:
            self._quiet_until = max(self._quiet_until, time.monotonic() + wait)
        await self._pause(wait)

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._halted.wait(), seconds)

    def _count_failure(self, reply: Reply) -> None:
        """A long run of failures means a wrong setting. Refusals and overlong items do not."""
        if reply.status is Status.OK:
            self._failures = 0
        elif reply.status is not Status.REFUSED and reply.remedy is not Remedy.SKIP:
            self._failures += 1
            if self._failures >= FAILURES_IN_A_ROW:
                reason = f"{FAILURES_IN_A_ROW} items failed in a row. The last: {reply.detail}"
                self.halt(State.FAILED, reason)
