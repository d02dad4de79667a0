"""Caps on calls and spend. A call is counted at its worst before it is sent."""

import asyncio
from collections.abc import Mapping

from pydantic import BaseModel, ConfigDict, Field

from annotator.judging.calls import Request, Tokens
from annotator.judging.prices import Price

# Providers add their own instructions for structured output, and bill for them.
_HIDDEN_TOKENS = 2000


class Limits(BaseModel):
    """The caps hold for one job. `timeout` is in seconds and `max_spend` in US dollars."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    max_calls: int | None = Field(default=None, ge=0)
    max_spend: float | None = Field(default=None, ge=0)
    concurrency: int = Field(default=8, ge=1, le=256)
    timeout: float = Field(default=300, gt=0)
    retries: int = Field(default=4, ge=0, le=20)


class Budget:
    def __init__(self, limits: Limits, prices: Mapping[str, Price]) -> None:
        self.calls = 0
        self._limits = limits
        self._prices = prices
        self._spent = 0.0
        self._held: list[float] = []
        self._settled = asyncio.Event()

    async def reserve(self, request: Request) -> bool:
        """False when the request can never fit. Waits while calls in flight may yet leave room."""
        worst, cap = self._cost(request, None), self._limits.max_spend
        while cap is not None and self._spent + sum(self._held) + worst > cap:
            if not self._held:
                return False
            self._settled.clear()
            await self._settled.wait()
        if self.calls == self._limits.max_calls:
            return False
        self.calls += 1
        self._held.append(worst)
        return True

    def settle(self, request: Request, tokens: Tokens | None) -> None:
        """A call whose tokens are unknown stays counted at its worst."""
        self._held.remove(self._cost(request, None))
        self._spent += self._cost(request, tokens)
        self._settled.set()

    def _cost(self, request: Request, tokens: Tokens | None) -> float:
        if self._limits.max_spend is None:
            return 0
        tokens = tokens or Tokens(request.size + _HIDDEN_TOKENS, request.choice.max_output_tokens)
        return self._prices[request.choice.model].of(tokens)
