"""The report as it will look under a protocol, on simulated ratings."""

from dataclasses import replace

import numpy as np
import pandas as pd

from annotator.analysis.evidence import Evidence
from annotator.analysis.protocol import PlannedLook, Protocol, ratings_digest
from annotator.analysis.provenance import RoundFacts, StudyFacts
from annotator.analysis.results import Results
from annotator.analysis.selection import ITEM, is_seeded
from annotator.errors import ConflictError
from annotator.reports.documents import drawn_report
from annotator.reports.figures import renderer
from annotator.rubric import Dimension
from annotator.stats.estimate import Floats
from annotator.study.protocol import design_of, required
from annotator.study.rounds.plan import RoundPlan
from annotator.transcript import WHOLE

NOTICE = (
    "Preview: every rating here is simulated around the judge’s own scores. It shows the form of "
    "the report, and says nothing about the judge."
)
_ROUND, _RATERS = "simulated", 6
# Of the truth about the judge's score, and of a rater about the truth, as a share of the scale.
_ERROR = 0.1


def preview_html(data: Evidence) -> bytes:
    results = Results(simulated_study(data, required(data.facts.protocol)))
    with renderer() as draw:
        return drawn_report(results, draw).page.encode()


def simulated_study(data: Evidence, protocol: Protocol) -> Evidence:
    """The judge's real scores, and no real rating, note or text, at the protocol's last look."""
    terms, plan = protocol.terms, design_of(protocol.terms)
    rubric = data.rubric_versions[terms.rubric_version].subset(terms.primary_dimensions)
    scores = data.judge_scores
    scores = scores[
        (scores["judge"] == terms.judge)
        & scores["dimension"].isin(rubric.keys)
        & ((scores["turn"] == WHOLE) == (terms.level == "conversation"))
        & (scores["run"] == 1)
        & ~is_seeded(scores, data)
    ].assign(justification="", quotations="")
    if scores["score"].isna().all():
        raise ConflictError(
            f"A preview is simulated from the {terms.level} scores of '{terms.judge}' on the "
            "primary dimensions, and there are none to use yet."
        )
    random = np.random.default_rng(data.facts.settings.random_seed)
    scored = scores.dropna(subset="score")
    if plan.sample_people:
        scored = scored.assign(person=scored["conversation_id"].map(data.timelines().cluster_of))
    sample = _sample(scored, plan, terms.primary_dimensions[0], random).merge(scored)
    parts = []
    for key, items in sample.groupby("dimension"):
        scale = rubric.dimension(str(key))
        truth = _noisy(items["score"].to_numpy(), scale, random)
        for nth in range(min(plan.raters_per_item, _RATERS)):
            rater = "Simulated " + ((items["place"] + nth) % _RATERS + 1).astype(str)
            parts.append(items.assign(score=_noisy(truth, scale, random), rater=rater))
    ratings = pd.concat(parts).assign(
        round=_ROUND, context=str(plan.context), rubric_version=terms.rubric_version, entry="chosen"
    )
    judge = next(each for each in data.facts.judges if each.name == terms.judge)
    facts = StudyFacts(
        title=data.facts.title,
        notice=NOTICE,
        settings=data.facts.settings,
        judges=(judge.model_copy(update={"tuned": False, "parent": ""}),),
        rounds=(
            RoundFacts(
                name=_ROUND,
                status="closed",
                context=str(plan.context),
                rubric_version=terms.rubric_version,
                dimensions=rubric.keys,
                raters_per_item=plan.raters_per_item,
                random_seed=data.facts.settings.random_seed,
                primary_dimension=terms.primary_dimensions[0],
            ),
        ),
    )
    versions = {**data.rubric_versions, terms.rubric_version: rubric}
    study = Evidence(
        rubric, ratings, scores, metadata=data.metadata, rubric_versions=versions, facts=facts
    )
    look = PlannedLook(at=protocol.fixed_at, share=1, ratings=ratings_digest(study.ratings))
    looked = protocol.model_copy(update={"pilot_rounds": (), "looks_taken": (look,)})
    return replace(study, facts=facts.model_copy(update={"protocol": looked}))


def _noisy(scores: Floats, scale: Dimension, random: np.random.Generator) -> Floats:
    """Answers near these scores: the further off, the less likely."""
    points = np.array(scale.points, dtype=float)
    distance = np.array([[scale.kind.distance(score, to) for to in points] for score in scores])
    chances = np.exp(-distance / (_ERROR * max(distance.max(), 1)))
    chances = (chances / chances.sum(axis=1, keepdims=True)).cumsum(axis=1)
    picked: Floats = points[(chances[:, :-1] < random.random((len(scores), 1))).sum(axis=1)]
    return picked


def _sample(
    scores: pd.DataFrame, plan: RoundPlan, primary: str, random: np.random.Generator
) -> pd.DataFrame:
    """The planned number of units, from each score in proportion to the root of its count."""
    key = {"turn": ITEM, "conversation": ITEM[:1], "person": ["person"]}[plan.unit]
    guide = (
        scores[scores["dimension"] == primary] if primary in set(scores["dimension"]) else scores
    )
    units = guide.groupby(key, as_index=False)["score"].max()
    strata = [each for _, each in units.groupby(units["score"].round() * plan.stratify)]
    strata.sort(key=len)
    drawn, left = [], plan.size
    for at, stratum in enumerate(strata):
        share = np.sqrt(len(stratum)) / np.sqrt([len(each) for each in strata[at:]]).sum()
        size = min(len(stratum), max(1, round(left * share)))
        left -= size
        chosen = stratum[key].sample(size, random_state=random)
        drawn.append(chosen.assign(inclusion_probability=size / len(stratum)))
    sample: pd.DataFrame = pd.concat(drawn)
    return sample.assign(place=random.permutation(len(sample)))
