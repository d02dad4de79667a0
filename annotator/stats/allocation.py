"""Who rates which item, and in what order. Raters and items are plain numbers here."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import permutations
from random import Random

# A second showing follows the first by a third of the rater's items, and never by fewer than this.
MIN_REPEAT_GAP = 3


class Panel:
    """Raters and their teams so far. Each choice keeps loads even, then varies the pairs.

    `former` holds the (item, rater) pairs that were undone. One is made again only when the item
    would otherwise lack a rater. Items with the same value in `families` go to different raters as
    far as even loads allow, which they do for items that are added one after another.
    """

    def __init__(
        self,
        raters: Iterable[int],
        teams: Mapping[int, Collection[int]],
        random: Random,
        former: Iterable[tuple[int, int]] = (),
        families: Mapping[int, Hashable] | None = None,
    ) -> None:
        self._families = families or {}
        self._held: Counter[tuple[int, Hashable]] = Counter()
        self._former = set(former)
        self.teams: dict[int, set[int]] = {item: set() for item in teams}
        self.loads: Counter[int] = Counter()
        self._raters = sorted(raters)
        self._pairs: Counter[tuple[int, int]] = Counter()
        self._random = random
        for item, team in teams.items():
            self._set_team(item, set(team))

    def add(self, item: int, count: int) -> list[int]:
        """Put up to `count` more raters on the item: fewer when too few are left to choose from."""
        added = []
        for _ in range(count):
            team = self.teams[item]
            free = [rater for rater in self._raters if rater not in team]
            if not free:
                break
            self._random.shuffle(free)
            rater = min(
                free,
                key=lambda each: (
                    (item, each) in self._former,
                    self.loads[each],
                    self._relatives(each, item),
                    self._met(each, item),
                ),
            )
            self._set_team(item, team | {rater})
            added.append(rater)
        return added

    def remove(self, item: int, rater: int) -> None:
        self._set_team(item, self.teams[item] - {rater})

    def even_out(self, movable: Mapping[int, Collection[int]]) -> None:
        """Pass items from busier raters to others while that narrows a gap of two or more.

        `movable` lists, per rater, the items that may be taken from them.
        """
        offers = {
            rater: self._random.sample(sorted(movable[rater]), len(movable[rater]))
            for rater in sorted(movable)
        }
        while move := self._next_move(offers):
            item, giver, taker = move
            offers[giver].remove(item)
            offers.setdefault(taker, []).append(item)
            self._set_team(item, self.teams[item] - {giver} | {taker})

    def _next_move(self, offers: Mapping[int, Sequence[int]]) -> tuple[int, int, int] | None:
        by_load = sorted(self._raters, key=self.loads.__getitem__)
        for taker in by_load:
            for giver in reversed(by_load):
                if self.loads[giver] - self.loads[taker] < 2:
                    break
                items = [
                    item
                    for item in offers.get(giver, ())
                    if taker not in self.teams[item] and (item, taker) not in self._former
                ]
                if items:
                    return min(items, key=partial(self._sameness, giver, taker)), giver, taker
        return None

    def _sameness(self, giver: int, taker: int, item: int) -> tuple[int, int]:
        """Lowest for the move that keeps a family apart, and then makes the rarest pairs."""
        staying = self.teams[item] - {giver}
        pairs = sum(self._pairs[taker, other] - self._pairs[giver, other] for other in staying)
        return self._relatives(taker, item), pairs

    def _relatives(self, rater: int, item: int) -> int:
        return self._held[rater, self._families.get(item)]

    def _met(self, rater: int, item: int) -> int:
        return sum(self._pairs[rater, other] for other in self.teams[item])

    def _set_team(self, item: int, team: set[int]) -> None:
        old = self.teams[item]
        self.loads.subtract(old)
        self._pairs.subtract(permutations(old, 2))
        self.loads.update(team)
        self._pairs.update(permutations(team, 2))
        if (family := self._families.get(item)) is not None:
            self._held.subtract((rater, family) for rater in old)
            self._held.update((rater, family) for rater in team)
        self.teams[item] = team


def order_queue(
    items: Collection[int], repeatable: Collection[int], repeats: int, random: Random
) -> list[tuple[int, bool]]:
    """A rater's own order, as (item, whether this is its second showing).

    Second showings fall anywhere far enough after the first, so they do not gather at the end. A
    short queue gets fewer than `repeats`, or none.
    """
    order = random.sample(sorted(items), len(items))
    gap = max(MIN_REPEAT_GAP, len(order) // 3)
    early = [at for at, item in enumerate(order[:-gap]) if item in repeatable]
    places = [(float(at), item, False) for at, item in enumerate(order)]
    for at in random.sample(early, min(repeats, len(early))):
        places.append((random.uniform(at + gap, len(order)), order[at], True))
    return [(item, again) for _, item, again in sorted(places)]
