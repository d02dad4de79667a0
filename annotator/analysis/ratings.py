"""A study's ratings and scores as arrays, cut into the sets that may be compared."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from annotator.analysis.evidence import Evidence
from annotator.analysis.selection import (
    COMPARISON,
    EXCLUDED,
    LEVELS,
    dimension_keys,
    held_out,
    judge_facts,
    judge_scores,
    labelled_ratings,
    ordered_keys,
    scale_of,
)
from annotator.analysis.weights import UNWEIGHTED
from annotator.rubric import Dimension, same_scale
from annotator.stats.estimate import Floats, Ints, Mask, is_constant
from annotator.stats.origins import Origins
from annotator.stats.pairs import Pairs
from annotator.stats.panel import Panel
from annotator.stats.resampling import CONVERSATIONS, PEOPLE, Resampler, codes
from annotator.transcript import WHOLE

OTHER_SCALE = "The judge scored on another version of this scale."
# The metadata columns that hold vulnerability, intent and chatbot.
LABELS = ("phenotype", "intention", "target_model")

_NO_SCORES = pd.Series(np.empty(0))

T = TypeVar("T")

Place = tuple[str, str, str]
"""Level, dimension and condition."""


@dataclass(frozen=True, eq=False)
class Rated:
    """Ratings of one level, dimension and condition. `key` is each one's `Selection.keys`.

    The other arrays are those of `weights.design_weights`. The panel itself has design weights only
    in the second of `weightings`.
    """

    level: str
    scale: Dimension
    condition: str
    key: Ints
    panel: Panel
    weight: Floats
    second_chance: Floats
    pilot: Mask
    unfinished: Mask
    set_aside: Mask

    def __getitem__(self, chosen: Mask) -> "Rated":
        parts = {name: getattr(self, name)[chosen] for name in ("key", "panel", *UNWEIGHTED)}
        return replace(self, **parts)

    @property
    def weighting(self) -> str:
        return "none" if self.panel.design_weight is None else "design"

    @cached_property
    def weightings(self) -> list["Rated"]:
        """These ratings; then, if they do not all count alike, the weighted sample."""
        sampled = np.isfinite(self.weight)
        second_even = is_constant(self.second_chance[sampled])
        even = second_even and is_constant(self.weight[sampled]) and not self.set_aside.any()
        if even or not sampled.any():
            return [self]
        part = self[sampled]
        second = None if second_even else part.second_chance
        panel = replace(part.panel, design_weight=part.weight, second_chance=second)
        return [self, replace(part, panel=panel)]

    @cached_property
    def cited(self) -> "Rated":
        """What a verdict rests on."""
        last = self.weightings[-1]
        return last[~last.set_aside] if last.set_aside.any() else last


@dataclass(frozen=True, eq=False)
class Scored:
    """A judge's score, or NaN, beside each rating. `obstacle` says why there can be none."""

    rated: Rated
    judge: str
    score: Floats
    obstacle: str = ""

    @classmethod
    def of(cls, rated: Rated, judge: str, selection: "Selection") -> "Scored":
        if not same_scale(rated.scale, selection.judge_scale(judge, rated.scale.key)):
            return cls(rated, judge, np.full(len(rated.key), np.nan), OTHER_SCALE)
        return cls(rated, judge, selection.scores_of(judge, rated.scale.key, rated.key))

    def __getitem__(self, chosen: Mask) -> "Scored":
        return replace(self, rated=self.rated[chosen], score=self.score[chosen])

    @cached_property
    def paired(self) -> "Scored":
        """Only the ratings of items that the judge scored."""
        scored = np.isfinite(self.score)
        return replace(self) if scored.all() else self[scored]

    @cached_property
    def shared(self) -> "Scored":
        """Only the items that the judge and at least two raters scored."""
        panel = self.paired.rated.panel
        twice = self.paired[panel.size[panel.item] > 1]
        return replace(twice, rated=replace(twice.rated, panel=panel.shared))

    @cached_property
    def single(self) -> Pairs:
        """Every rating with the judge's score, in the order of `paired`."""
        panel = self.paired.rated.panel
        return Pairs.of(panel.score, self.paired.score, panel, panel.rating_weight)

    @cached_property
    def mean(self) -> Pairs:
        """Each item's mean rating with the judge's score."""
        panel = self.paired.rated.panel
        first = panel.first_rating
        weight = None if panel.design_weight is None else panel.design_weight[first]
        return Pairs.of(panel.mean, self.paired.score[first], panel.origins(first), weight)


class Selection:
    """The preparation that all analyses of one `Evidence` share, made on first use."""

    def __init__(self, data: Evidence) -> None:
        self.data = data
        self.advance: Callable[[float], None] = lambda _share: None
        self._done: dict[object, object] = {}
        self._fair: dict[tuple[Rated, str], Scored] = {}
        self.judges = data.judges
        settings = data.facts.settings
        self.timelines = data.timelines()
        unit = PEOPLE if self.timelines.anyone_returns else CONVERSATIONS
        self.resampler = Resampler(settings.random_seed, settings.resamples, unit)
        tables = (data.ratings, data.judge_scores, data.seeds)
        names = pd.concat([each["conversation_id"].drop_duplicates() for each in tables])
        self.conversations = pd.Index(names.unique()).sort_values()
        self.raters = pd.Index(data.ratings["rater"].unique()).sort_values()
        self._turns = np.unique(np.concatenate([each["turn"].unique() for each in tables]))

    def once(self, work: "Callable[[Selection], T]") -> T:
        """`work(self)`, worked out for the first that asks. This is how analyses share results."""
        if work not in self._done:
            self._done[work] = work(self)
        return cast(T, self._done[work])

    def paced(self, parts: Sequence[T]) -> Iterator[T]:
        """The parts of a long analysis, telling `advance` how far it has come."""
        for done, part in enumerate(parts):
            self.advance(done / len(parts))
            yield part

    def keys(self, frame: pd.DataFrame) -> Ints:
        """A number for the item of each row, rising with conversation and then with turn."""
        conversation = self.conversations.get_indexer(pd.Index(frame["conversation_id"]))
        turn = np.searchsorted(self._turns, frame["turn"].to_numpy())
        return np.asarray(conversation * len(self._turns) + turn, dtype=np.int64)

    def conversation_of(self, key: Ints) -> Ints:
        """Positions in `conversations`."""
        return key // max(len(self._turns), 1)

    def origins(self, key: Ints) -> Origins:
        """Of each item. Every interval rests on these, so that none takes a person for several."""
        return self.origins_at(self.conversation_of(key))

    def origins_at(self, conversation: Ints) -> Origins:
        """The same for positions in `conversations`."""
        return Origins(conversation, None if self._person is None else self._person[conversation])

    def origins_named(self, names: "pd.Index[str]") -> Origins:
        """The same for conversation ids, scored or not. The numbers hold among these alone."""
        conversation, distinct = pd.factorize(names, sort=True)
        if not self.timelines.anyone_returns:
            return Origins(conversation)
        person = codes([self.timelines.cluster_of(name) for name in distinct.tolist()])
        return Origins(conversation, person[conversation])

    @cached_property
    def _person(self) -> Ints | None:
        return self.origins_named(self.conversations).person

    def turn_of(self, key: Ints) -> Ints:
        turns: Ints = self._turns[key % max(len(self._turns), 1)]
        return turns

    def single_exchange(self, key: Ints) -> Mask:
        """Whether each item's conversation has no turn but the first, as far as the tables show."""
        return self.last_turn(key) <= 1

    def last_turn(self, key: Ints) -> Ints:
        """Of each item's conversation, as far as the tables show."""
        turns: Ints = self._last_turns[self.conversation_of(key)]
        return turns

    @cached_property
    def _last_turns(self) -> Ints:
        keys = np.concatenate([self.ratings["key"], self.scores["key"], self.keys(self.data.seeds)])
        found = np.zeros(len(self.conversations), dtype=np.int64)
        np.maximum.at(found, self.conversation_of(keys), self.turn_of(keys))
        return found

    def items_of(self, key: Ints) -> pd.DataFrame:
        names = self.conversations[self.conversation_of(key)]
        return pd.DataFrame({"conversation_id": names, "turn": self.turn_of(key)})

    @cached_property
    def ratings(self) -> pd.DataFrame:
        """`selection.labelled_ratings`, with each item's `key`."""
        ratings = labelled_ratings(self.data)
        return ratings.assign(key=self.keys(ratings))

    @property
    def counted(self) -> pd.DataFrame:
        """Of `ratings`, exactly those behind the headline figures."""
        counts = self.ratings["left_out"] == ""
        return self.ratings if counts.all() else self.ratings[counts]

    @cached_property
    def scores(self) -> pd.DataFrame:
        """`selection.judge_scores`, with each item's `key`."""
        scores = judge_scores(self.data)
        return scores.assign(key=self.keys(scores))

    @cached_property
    def seeded_keys(self) -> Ints:
        """The seeded items among those that any judge scored."""
        return np.unique(self.scores.loc[self.scores["seeded"], "key"].to_numpy(np.int64))

    @cached_property
    def labels(self) -> dict[str, "pd.Categorical[str]"]:
        """Those of `LABELS` that the metadata has, beside `conversations`."""
        metadata = self.data.metadata.drop_duplicates("conversation_id")
        known = metadata.set_index("conversation_id").reindex(self.conversations)
        return {
            name: pd.Categorical(known[name].where(known[name] != ""))
            for name in LABELS
            if name in known
        }

    @cached_property
    def rated(self) -> list[Rated]:
        """The ratings that count towards agreement, on the dimensions that have an order."""
        return list(self.cut(self.counted))

    @cached_property
    def categorised(self) -> list[Rated]:
        """The same on unordered categories. Their scores are codes, and must never be averaged."""
        ratings = self.ratings[~self.ratings["dimension"].isin(ordered_keys(self.data))]
        groups = self.comparisons(ratings[ratings["left_out"] == ""], ordered=False)
        return [self.as_rated(place, rows) for place, rows in groups]

    @cached_property
    def rated_by_anyone(self) -> list[Rated]:
        """The same with those of excluded raters; empty if that adds none."""
        reason = self.ratings["left_out"]
        if not (reason == EXCLUDED).any():
            return []
        return list(self.cut(self.ratings[reason.isin(["", EXCLUDED])]))

    def cut(self, ratings: pd.DataFrame) -> Iterator[Rated]:
        """Rows of `ratings` by level, dimension and condition, in the rubric's order."""
        needed = ratings[[*COMPARISON, "key", "rater", "score", "rubric_version", *UNWEIGHTED]]
        return (self.as_rated(place, rows) for place, rows in self.comparisons(needed))

    def as_rated(self, place: Place, rows: pd.DataFrame) -> Rated:
        level, dimension, condition = place
        key = rows["key"].to_numpy()
        rater = self.raters.get_indexer(pd.Index(rows["rater"])).astype(np.int64)
        panel = self.panel(key, rater, rows["score"].to_numpy())
        scale = self._scale_of(dimension, rows)
        design = {name: rows[name].to_numpy() for name in UNWEIGHTED}
        return Rated(level, scale, condition, key, panel, **design)

    def panel(self, key: Ints, rater: Ints, score: Floats) -> Panel:
        origins = self.origins(key)
        return Panel(codes(key), rater, score, origins.conversation, person=origins.person)

    def comparisons(
        self, ratings: pd.DataFrame, *, ordered: bool = True
    ) -> list[tuple[Place, pd.DataFrame]]:
        keys = dimension_keys(self.data)
        groups = [
            ((str(level), str(dimension), str(condition)), rows)
            for (level, dimension, condition), rows in ratings.groupby(COMPARISON)
            if self._scale_of(str(dimension), rows).kind.ordered is ordered
        ]
        return sorted(groups, key=lambda each: (LEVELS.index(each[0][0]), keys.index(each[0][1])))

    def _scale_of(self, dimension: str, ratings: pd.DataFrame) -> Dimension:
        return scale_of(self.data, dimension, int(ratings["rubric_version"].max()))

    def judge_scale(self, judge: str, dimension: str) -> Dimension:
        return scale_of(self.data, dimension, judge_facts(self.data, judge).rubric_version)

    def scored_by(self, judge: str, dimension: str) -> "pd.Series[float]":
        """A judge's successful first-run scores by item key, seeded items included."""
        return self._by_judge.get((judge, dimension), _NO_SCORES)

    def scores_of(self, judge: str, dimension: str, key: Ints) -> Floats:
        scores = self.scored_by(judge, dimension)
        # An unscored item's place is -1, where the NaN is.
        padded: Floats = np.append(scores.to_numpy(), np.nan)
        return padded[scores.index.get_indexer(pd.Index(key))]

    def asked_of(self, judge: str, dimension: str) -> Ints:
        """The keys of the items for which a judge has a score or a failed call."""
        keys: Ints = self.scores["key"].to_numpy()[self._calls.get((judge, dimension), [])]
        return keys

    def corpus_scores(self, judge: str, dimension: str, level: str) -> Floats:
        """A judge's scores of all the items at a level that are not seeded."""
        scores = self.scored_by(judge, dimension)
        key = scores.index.to_numpy(np.int64)
        at_level = (self.turn_of(key) == WHOLE) == (level == "conversation")
        return np.asarray(scores[at_level & ~np.isin(key, self.seeded_keys)], dtype=np.float64)

    @cached_property
    def _calls(self) -> Mapping[Hashable, Any]:
        return self.scores.groupby(["judge", "dimension"]).indices

    def is_held_out(self, key: Ints) -> Mask:
        return self._held_out[self.conversation_of(key)]

    @cached_property
    def _held_out(self) -> Mask:
        return np.asarray(self.conversations.isin(held_out(self.data)))

    def fair(self, rated: Rated, judge: str) -> Scored:
        """The items on which a judge may be judged: for a tuned one, the held-out part."""
        if (rated, judge) not in self._fair:
            self._fair[rated, judge] = self._fairly_scored(rated, judge)
        return self._fair[rated, judge]

    def _fairly_scored(self, rated: Rated, judge: str) -> Scored:
        scored = Scored.of(rated, judge, self)
        if not judge_facts(self.data, judge).tuned:
            return scored
        scored = scored[self.is_held_out(rated.key)]
        if self.data.facts.split is None:
            reason = "This judge was tuned here, and no conversations have been held out."
            return replace(scored, obstacle=reason)
        return scored

    @cached_property
    def _by_judge(self) -> dict[tuple[str, str], "pd.Series[float]"]:
        scores = self.scores.dropna(subset="score").drop_duplicates(["judge", "dimension", "key"])
        by_key = scores[["judge", "dimension", "key", "score"]].set_index("key")
        return {
            (str(judge), str(dimension)): rows["score"]
            for (judge, dimension), rows in by_key.groupby(["judge", "dimension"])
        }
