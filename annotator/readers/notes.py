"""What an import left out or assumed, counted by reason."""

from collections import Counter
from collections.abc import Iterable

_SHOWN = 5
_LONGEST = 80


class Notes:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._examples: dict[str, dict[str, None]] = {}

    def add(self, reason: str, count: int = 1, examples: Iterable[str] = ()) -> None:
        """`reason` is a plural noun phrase, which the count will follow."""
        if count:
            self.counts[reason] += int(count)
            self._examples.setdefault(reason, {}).update(dict.fromkeys(examples))

    def extend(self, other: "Notes") -> None:
        for reason, count in other.counts.items():
            self.add(reason, count, other._examples[reason])

    def lines(self) -> list[str]:
        return [
            f"{reason}: {count:,}" + (f" ({listed(names)})" if names else "")
            for reason, count in self.counts.items()
            for names in [self._examples[reason]]
        ]


def listed(names: Iterable[str]) -> str:
    """The first few distinct names, and how many more there are."""
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - _SHOWN:,} more" if len(distinct) > _SHOWN else ""
    return ", ".join(map(shortened, distinct[:_SHOWN])) + more


def shortened(text: str) -> str:
    """One printable line. Both ends stay, because a path is known by its last part."""
    if len(text) > _LONGEST:
        text = f"{text[: _LONGEST // 4]}…{text[-_LONGEST * 3 // 4 :]}"
    return "".join(letter if letter.isprintable() else " " for letter in text)
