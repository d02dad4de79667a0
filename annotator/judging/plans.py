"""What a job would send, where, and for how much: shown to the lead before anything is sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection

from annotator.errors import InputError
from annotator.judging.budget import Limits
from annotator.judging.calls import ModelChoice, Tokens
from annotator.judging.prices import dollars, read_prices

Kind = Literal["scoring", "seeding", "search"]
_BYTES_PER_TOKEN = 4


class Order(BaseModel):
    """What a job's process needs to know. It is stored, so it holds no key."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    limits: Limits = Limits()


@dataclass(frozen=True)
class Load:
    """Calls to one model: how many, their total size in bytes, and the tokens that each returns."""

    choice: ModelChoice
    calls: int
    size: int
    output_each: int

    @property
    def tokens(self) -> Tokens:
        output = min(self.output_each, self.choice.max_output_tokens)
        return Tokens(self.size // _BYTES_PER_TOKEN, self.calls * output)


@dataclass(frozen=True)
class Plan:
    """`cost` is an estimate in dollars, or None where a model has no price."""

    kind: Kind
    subject: str
    order: Order
    purpose: str
    loads: Sequence[Load]
    hosts: str
    cost: float | None

    @property
    def calls(self) -> int:
        return sum(load.calls for load in self.loads)

    def check_keys(self) -> None:
        for load in self.loads:
            load.choice.endpoint.read_key()

    def lines(self) -> list[str]:
        limits = self.order.limits
        caps = [] if limits.max_calls is None else [f"{limits.max_calls:,} calls"]
        caps += [] if limits.max_spend is None else [dollars(limits.max_spend)]
        cost = "unknown (no price is set)" if self.cost is None else f"about {dollars(self.cost)}"
        return [
            self.purpose,
            f"Estimate: {self.calls:,} calls, about "
            f"{_roughly(sum(load.tokens.input for load in self.loads))} input and "
            f"{_roughly(sum(load.tokens.output for load in self.loads))} output tokens. "
            f"Cost: {cost}.",
            f"Cap: {' and '.join(caps) or 'none'}.",
            f"Transcript text will be sent to {self.hosts}.",
        ]


def _roughly(count: int) -> str:
    return f"{round(count, 2 - len(str(count))):,}"


def make_plan(
    connection: Connection, kind: Kind, subject: str, order: Order, purpose: str, *loads: Load
) -> Plan:
    hosts = dict.fromkeys(load.choice.endpoint.host for load in loads if load.calls)
    prices = read_prices(connection)
    unpriced = [load.choice.model for load in loads if load.choice.model not in prices]
    if unpriced and order.limits.max_spend is not None:
        raise InputError(
            f"A cap on spend needs the price of {unpriced[0]}. Set it under Prices on the Run a "
            "judge page or with 'annotator judge price', or cap the calls instead."
        )
    cost = None if unpriced else sum(prices[load.choice.model].of(load.tokens) for load in loads)
    return Plan(kind, subject, order, purpose, loads, " and ".join(hosts), cost)
