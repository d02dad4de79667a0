"""The server's time. Browsers' clocks are never trusted."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)
