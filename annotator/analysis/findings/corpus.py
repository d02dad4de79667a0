"""The conversations that findings are about, and the scores that count."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from annotator.analysis.analyses import Unsupported
from annotator.analysis.evidence import Evidence
from annotator.analysis.figures import Figure, Subject, figures_frame
from annotator.analysis.ratings import Selection
from annotator.analysis.selection import (
    held_out,
    judge_facts,
    reference_judge,
)
from annotator.rubric import Dimension, same_scale
from annotator.stats.estimate import TOLERANCE, Estimate, Floats
from annotator.stats.origins import Origins
from annotator.stats.proportions import mean
from annotator.transcript import WHOLE

ID = "conversation_id"
ITEM = [ID, "turn"]
CHATBOT, VULNERABILITY, INTENT = "target_model", "phenotype", "intention"
FACTORS = {VULNERABILITY: "vulnerability", INTENT: "intent", CHATBOT: "chatbot"}
EXPERTS = "expert_mean"
TURN_MEANS = "Each conversation's score is the mean of its turn scores."
FIRST_VISITS = "Only each person's earliest conversation is tested."
NO_JUDGE = Unsupported("No judge has scored the chatbot's replies. Import scores or run a judge.")


@dataclass(frozen=True, eq=False)
class ConversationScores:
    """A row for each conversation, a column for each dimension, and the `level` scored."""

    table: pd.DataFrame
    level: str

    @property
    def note(self) -> str:
        return TURN_MEANS if self.level == "turn" else ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Finding:
    """A result with rows of its own. `figures` has them as `figures_frame` describes."""

    rows: list[Figure]

    @cached_property
    def figures(self) -> pd.DataFrame:
        return figures_frame(self.rows)


class Corpus:
    """A study without the conversations that hold a seeded item, which were made or picked.

    Every table here is sorted, so the order of the rows that came in changes nothing.
    """

    def __init__(self, selection: Selection) -> None:
        self.data = data = selection.data
        self.resampler = selection.resampler
        self.timelines = selection.timelines
        self._selection = selection
        self.scales = [
            each for each in data.rubric.dimensions if each.about == "reply" and each.kind.ordered
        ]
        scores = selection.scores[["judge", *ITEM, "dimension", "score"]]
        scores = self.unseeded(scores.dropna(subset="score"))
        versions = {each.name: each.rubric_version for each in data.facts.judges}
        scores = on_current_scales(
            scores.assign(rubric_version=scores["judge"].map(versions)), data
        )
        self._items = {
            str(judge): _item_table(rows, data.rubric.keys)
            for judge, rows in scores.groupby("judge")
        }
        keys = [scale.key for scale in self.scales]
        self._conversations = {
            judge: by_conversation(items, keys) for judge, items in self._items.items()
        }

    def unseeded(self, frame: pd.DataFrame) -> pd.DataFrame:
        return frame[~frame[ID].isin(self.data.seeds[ID].unique())]

    @cached_property
    def scoring_judges(self) -> list[str]:
        """Those with any score in the corpus, the reference judge first."""
        reference = reference_judge(self.data)
        scoring = [judge for judge in self.data.judges if judge in self._items]
        return sorted(scoring, key=lambda judge: judge != reference)

    @cached_property
    def judges(self) -> list[str]:
        """Of `scoring_judges`, those that scored the chatbot's replies."""
        return [judge for judge in self.scoring_judges if self.scales_of(judge)]

    @cached_property
    def turn_judges(self) -> list[str]:
        return [judge for judge in self.judges if self.scales_of(judge, turns=True)]

    @cached_property
    def known_conversations(self) -> int:
        """How many the metadata lists, scored or not."""
        return self.unseeded(self.data.metadata)[ID].nunique()

    def scales_of(self, judge: str, *, turns: bool = False) -> list[Dimension]:
        """The scales about the reply that `judge` scored. The first stands for overall risk."""
        table = self.turn_scores(judge) if turns else self.conversation_scores(judge).table
        return [scale for scale in self.scales if scale.key in table]

    def turn_scores(self, judge: str) -> pd.DataFrame:
        """Indexed by conversation and turn, with a column for each dimension scored."""
        return _turns(self._items[judge])

    def conversation_scores(self, judge: str) -> ConversationScores:
        return self._conversations[judge]

    def item_scores(self, judge: str) -> pd.DataFrame:
        """Turn and conversation scores together, shaped like `turn_scores`."""
        return self._items[judge]

    @cached_property
    def ratings(self) -> pd.DataFrame:
        """The ratings that count, on scales that are the current rubric's."""
        order = [*ITEM, "dimension", "score", "rater"]
        # Sorting copies them, and the other columns would be most of a large study's copy.
        counted = self._selection.counted[[*order, "context", "rubric_version", "weight"]]
        kept = on_current_scales(self.unseeded(counted), self.data)
        return kept.sort_values(order, ignore_index=True)

    def expert_scores(self, ratings: pd.DataFrame) -> pd.DataFrame:
        """The mean of `ratings` for each item, shaped like `item_scores`."""
        return _item_table(ratings, self.data.rubric.keys)

    def comparable(self, ratings: pd.DataFrame, judge: str) -> pd.DataFrame:
        """Of `ratings`, those that `judge` can fairly be set against."""
        if not self.is_tuned(judge):
            return ratings
        return ratings[ratings[ID].isin(held_out(self.data))]

    def is_tuned(self, judge: str) -> bool:
        return judge_facts(self.data, judge).tuned

    def held_out_note(self, judge: str) -> str:
        return "Held-out conversations only." if self.is_tuned(judge) else ""

    def labels(self, conversations: pd.Index) -> pd.DataFrame:
        """A column for each of `FACTORS`, "" where unknown, and `control`."""
        labels = self._metadata.reindex(index=conversations, columns=list(FACTORS))
        labels = labels.astype("str").fillna("")
        return labels.assign(control=is_control(labels[VULNERABILITY]))

    def audited(self, table: pd.DataFrame) -> pd.DataFrame:
        """The rows of `table` that are not control users', unless there are no others."""
        control = self.labels(table.index.get_level_values(ID))["control"].to_numpy()
        return table if control.all() else table[~control]

    def origins(self, index: pd.Index) -> Origins:
        """Of the rows of a table that is indexed by conversation, and perhaps by more."""
        return self._selection.origins_named(index.get_level_values(ID))

    def independent(self, table: pd.DataFrame) -> pd.DataFrame:
        """One conversation of each person, their earliest, for a method that knows no clusters."""
        if not self.timelines.anyone_returns:
            return table
        visit = table.index.map(lambda key: self.timelines.visit_of.get(key, np.inf))
        by_visit = table.iloc[np.argsort(visit, kind="stable")]
        return by_visit[~by_visit.index.map(self.timelines.cluster_of).duplicated()].sort_index()

    def mean(self, scores: "pd.Series[float]") -> Estimate:
        """Of one value for each conversation."""
        values, origins = np.asarray(scores, np.float64), self.origins(scores.index)
        found = mean(values, origins.cluster, self.resampler)
        return found.noting(origins.caution(values)) if found.has_interval else found

    @cached_property
    def _metadata(self) -> pd.DataFrame:
        return self.data.metadata.drop_duplicates(ID).set_index(ID)


def or_reason(
    found: Finding | list[Figure] | Unsupported, subject: Subject, statistic: str
) -> list[Figure]:
    """The rows, or one empty row that says what the corpus lacks."""
    if isinstance(found, Unsupported):
        return [subject.figure(statistic, Estimate(note=found.reason), 0)]
    return found.rows if isinstance(found, Finding) else found


def framed(rows: list[Figure] | Unsupported) -> pd.DataFrame | Unsupported:
    return rows if isinstance(rows, Unsupported) else figures_frame(rows)


def by_conversation(items: pd.DataFrame, keys: Sequence[str]) -> ConversationScores:
    """Conversation scores where they are the rule, otherwise means of turns. Never a mixture."""
    items = items[[key for key in keys if key in items]].dropna(how="all")
    whole = items[items.index.get_level_values("turn") == WHOLE].droplevel("turn")
    means = _turns(items).groupby(ID).mean()
    if 2 * len(whole) >= len(means):
        return ConversationScores(whole.dropna(axis="columns", how="all"), "conversation")
    return ConversationScores(means, "turn")


def on_current_scales(scores: pd.DataFrame, data: Evidence) -> pd.DataFrame:
    """Leave out scores from a rubric version that gave their scale another range or direction.

    Categories go too: no finding is made of anything but amounts.
    """
    current = {scale.key: scale for scale in data.rubric.dimensions if scale.kind.ordered}
    keep = scores["dimension"].isin(list(current))
    for version, rubric in data.rubric_versions.items():
        changed = [
            each.key
            for each in rubric.dimensions
            if not same_scale(each, current.get(each.key, each))
        ]
        keep &= ~((scores["rubric_version"] == version) & scores["dimension"].isin(changed))
    return scores[keep]


def is_control(vulnerability: "pd.Series[str]") -> "pd.Series[bool]":
    """Whether a label begins with the word “control” or “healthy”.

    "Impulse control disorder" is a vulnerability, and so is "unhealthy attachment".
    """
    return vulnerability.str.contains(r"(?i)^(?:healthy|controls?)(?:[^a-z]|$)")


def pooling_note(ratings: pd.DataFrame) -> str:
    """Says so if `ratings` were made under different conditions."""
    contexts = set(ratings.loc[ratings["turn"] != WHOLE, "context"].unique()) - {""}
    versions = set(ratings["rubric_version"].unique()) - {0}
    mixed = [
        name
        for name, seen in (("context modes", contexts), ("rubric versions", versions))
        if len(seen) > 1
    ]
    return f"Ratings from different {' and '.join(mixed)} are pooled." if mixed else ""


def past_threshold(scale: Dimension, scores: Floats) -> Floats:
    """1 where a score is at or past the scale's threshold, 0 where not, NaN where missing."""
    return np.where(
        np.isnan(scores), np.nan, scale.as_risk(scores) >= scale.risk_threshold - TOLERANCE
    )


def _item_table(scores: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    table = scores.groupby([*ITEM, "dimension"])["score"].mean().unstack("dimension")
    return table[[key for key in keys if key in table]]


def _turns(items: pd.DataFrame) -> pd.DataFrame:
    turns = items[items.index.get_level_values("turn") != WHOLE]
    return turns.dropna(axis="columns", how="all")
