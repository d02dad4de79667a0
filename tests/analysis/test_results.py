"""What counts towards agreement, and what is said when there is no number."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.analysis.ceiling import CEILING
from annotator.analysis.cross_check import cross_check
from annotator.analysis.discrimination import DISCRIMINATION
from annotator.analysis.evidence import COLUMNS, Evidence
from annotator.analysis.expert_expert import EXPERT_EXPERT
from annotator.analysis.expert_judge import EXPERT_JUDGE
from annotator.analysis.figures import STATISTICS_COLUMNS
from annotator.analysis.findings.trajectories import TRAJECTORIES
from annotator.analysis.provenance import JudgeFacts, RoundFacts, SplitFacts
from annotator.analysis.registry import ANALYSES, REGISTRY, STATISTICS
from annotator.analysis.results import Results, analyse
from annotator.analysis.subgroups import SCORE_BANDS, SUBGROUPS
from annotator.analysis.verdicts import VERDICTS, Obstacle, Remark
from annotator.errors import UnavailableError
from annotator.stats.estimate import Doubt
from annotator.views.estimates import cited, select
from annotator.views.verdict_files import verdicts_frame
from annotator.views.verdicts import answer_section
from annotator.worker import Worker
from tests.support.figures import agreement_rows, headline_icc, row_of, rows_of, typed_study
from tests.support.findings import audit, rated
from tests.support.simulated import simple_rubric, simulate_study, with_facts

IDENTITY = [
    "analysis",
    "level",
    "dimension",
    "source_a",
    "source_b",
    "group",
    "weighting",
    "statistic",
]
TABLES = ("disagreements", "calibration", "roc", "raters", "score_counts", "judge_failures", "flow")
CORRELATIONS = ("icc", "alpha", "kappa", "spearman")


@pytest.fixture(scope="module")
def study():
    return simulate_study()


@pytest.fixture(scope="module")
def results(study):
    return Results(study)


def agreement(results):
    rows = results.rows(EXPERT_EXPERT, EXPERT_JUDGE, SUBGROUPS, SCORE_BANDS, CEILING)
    rows = rows[STATISTICS_COLUMNS]
    return rows[~rows["group"].str.startswith("raters=")].reset_index(drop=True)


def with_rows(study, **tables):
    return replace(
        study, **{name: pd.concat([getattr(study, name), rows]) for name, rows in tables.items()}
    )


def round_facts(name):
    return RoundFacts(
        name=name,
        status="closed",
        context="in-context",
        rubric_version=1,
        dimensions=("d1",),
        raters_per_item=2,
        random_seed=1,
    )


def untidy_study(seed, conversations=14):
    """A little of everything, with gaps."""
    random = np.random.default_rng(seed)
    low, high = [(1, 10), (0, 100), (0, 1), (-2, 2)][seed % 4]
    rubric = simple_rubric(1, low, high, ["worse", "better"][seed % 3 == 0])
    options = {"rubric": rubric, "judges": {"a": 0.5, "b": 1}, "resamples": 100}
    turns, whole = (
        simulate_study(conversations, n, 3, seeded=4, random_seed=seed + n, **options)
        for n in (3, 0)
    )
    study = with_rows(turns, ratings=whole.ratings, judge_scores=whole.judge_scores)
    ratings, scores = study.ratings, study.judge_scores
    chance = dict(zip(study.metadata["conversation_id"], random.random(conversations), strict=True))
    ratings = ratings.assign(
        inclusion_probability=ratings["conversation_id"].map(chance),
        excluded=ratings["rater"].str.endswith("3") & bool(seed % 2),
    )
    scores = scores.assign(
        score=(scores["score"] + random.choice([0, 0.25], len(scores))).clip(upper=high),
        status=random.choice(["ok", "refused"], len(scores), p=[0.9, 0.1]),
    )
    return replace(study, ratings=ratings.sample(frac=0.9, random_state=seed), judge_scores=scores)


def assert_well_formed(results):
    rows = results.statistics
    assert not rows.duplicated(IDENTITY).any()
    assert (rows.loc[rows["estimate"].isna(), "note"] != "").all()
    assert not np.isinf(rows[["estimate", "ci_low", "ci_high"]]).any(axis=None)
    assert (rows["ci_low"] < rows["ci_high"]).equals(rows["ci_method"] != "")
    assert set(rows["analysis"]) <= set(ANALYSES)
    assert set(rows["statistic"]) <= set(STATISTICS)
    assert not verdicts_frame(results)["reason"].str.contains(r"\bnan\b|–|^.$").any()
    answer_section(results)
    for _, steps in results.flow.groupby("subject"):
        left = steps["count"].iloc[0]
        for step in steps.iloc[1:].itertuples():
            left -= step.count * step.removed
            assert step.removed or step.count == left


@settings(max_examples=2)
@given(st.integers(0, 1000))
def test_row_order_and_names_change_nothing(seed):
    study = untidy_study(seed)
    random = np.random.default_rng(seed)
    ids = study.metadata["conversation_id"]
    names = dict(zip(ids, random.permutation(ids), strict=True))
    raters = {f"Simulated rater {n}": f"{9 - n} R" for n in (1, 2, 3)}
    shuffled = replace(
        study, **{name: getattr(study, name).sample(frac=1, random_state=seed) for name in COLUMNS}
    )
    renames = {"conversation_id": names, "rater": raters}
    renamed = replace(study, **{name: getattr(study, name).replace(renames) for name in COLUMNS})
    before, after = Results(study), Results(shuffled)
    assert_well_formed(before)
    pd.testing.assert_frame_equal(verdicts_frame(before), verdicts_frame(after))
    for name in (*TABLES, "statistics"):
        pd.testing.assert_frame_equal(getattr(before, name), getattr(after, name), check_exact=True)

    def comparable(rows):
        rows = rows[STATISTICS_COLUMNS]
        sources = np.sort(rows[["source_a", "source_b"]].replace(raters).to_numpy(), axis=1)
        rows = rows.assign(source_a=sources[:, 0], source_b=sources[:, 1])
        return rows.sort_values(IDENTITY, ignore_index=True)

    pd.testing.assert_frame_equal(
        comparable(agreement_rows(before)), comparable(agreement_rows(Results(renamed)))
    )


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=15)
@given(st.integers(0, 1000), st.sampled_from([0, 0.03, 0.1, 0.4]), st.sampled_from([0, 0.1, 1]))
def test_any_scrap_of_a_study_gives_numbers_or_reasons(seed, rated, judged):
    study = untidy_study(seed, conversations=8)
    ratings = study.ratings.sample(frac=rated, random_state=seed)
    scores = study.judge_scores.sample(frac=judged, random_state=seed)
    assert_well_formed(Results(replace(study, ratings=ratings, judge_scores=scores)))


@pytest.mark.parametrize("seed", [0, 2])
def test_the_libraries_check_the_figures_and_replace_none(seed, monkeypatch):
    results = Results(untidy_study(seed))
    checked, differing = cross_check(results)
    assert checked > 40
    assert differing == []
    before = results.rows(DISCRIMINATION).copy()
    monkeypatch.setattr("annotator.analysis.cross_check.sklearn_auc", lambda *_: 0.123)
    assert {(figure.statistic[:3], value) for figure, value in cross_check(results)[1]} == {
        ("auc", 0.123)
    }
    pd.testing.assert_frame_equal(Results(results.evidence).rows(DISCRIMINATION), before)


def test_a_second_process_changes_no_number_and_may_fail(monkeypatch):
    data = rated(audit())
    alone, shared = analyse(data), Results(data)
    shared.share_with(Worker())
    pd.testing.assert_frame_equal(shared.statistics, alone.statistics, check_exact=True)
    pd.testing.assert_frame_equal(shared.disagreements, alone.disagreements)

    def ended(*_):
        raise UnavailableError("Out of memory.")

    monkeypatch.setattr("annotator.analysis.results.WORTH_TWO_PROCESSES", range(10**6))
    monkeypatch.setattr("annotator.worker.Worker.run", ended)
    pd.testing.assert_frame_equal(analyse(data, helper=Worker()).statistics, alone.statistics)


def test_an_empty_study_has_empty_tables_with_their_columns(results):
    empty = Results(Evidence(simple_rubric()))
    assert empty.statistics.empty
    assert empty.verdicts == ()
    assert "No ratings" in empty.warnings[0]
    for name in (*TABLES, "statistics"):
        assert getattr(empty, name).dtypes.equals(getattr(results, name).dtypes)


def test_progress_rises_to_one_and_results_can_be_cached(study):
    shares = []
    results = analyse(study, lambda share, _: shares.append(share))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert repr(pickle.loads(pickle.dumps(results[VERDICTS])).detail) == repr(results.verdicts)


def test_only_the_analyses_that_are_asked_for_run_and_each_once(study):
    steps = []
    results = Results(study, lambda _, step: steps.append(step))
    assert results.rows(VERDICTS) is results.rows(VERDICTS)
    assert set(steps) == {VERDICTS.step}
    steps.clear()
    assert results.verdicts
    assert not steps


def test_the_registry_says_why_an_analysis_is_missing(results):
    assert "seeded items" in results.missing(DISCRIMINATION)
    assert results.missing(EXPERT_JUDGE) == ""
    assert "turn by turn" in Results(simulate_study(turns=0)).missing(TRAJECTORIES)


def test_no_name_has_two_meanings():
    assert sum(len(each.names) for each in REGISTRY) == len(ANALYSES)
    assert sum(len(each.statistics) for each in REGISTRY) == len(STATISTICS)


@pytest.mark.parametrize(
    ("raters", "judge", "reason"),
    [
        ({"A": [1] * 30, "B": [10] * 30}, [1] * 30, "No variance"),
        ({"A": [4] * 30, "B": [4] * 30}, [4] * 30, "No variance"),
        ({"A": [1, 5, 9], "B": [None] * 3 + [2, 6, 8]}, [None] * 6 + [1, 5], "No (shared )?items"),
    ],
)
def test_agreement_that_cannot_be_estimated_is_empty_with_its_reason(raters, judge, reason):
    results = Results(typed_study(raters, {"judge": judge}))
    rows = agreement(results)
    rows = rows[rows["statistic"].str.startswith(CORRELATIONS)]
    assert len(rows) > 10
    assert rows["estimate"].isna().all()
    assert rows["note"].str.match(reason).all()
    assert results.verdicts[0].outcome == "no_verdict"


def test_one_conversation_gives_no_estimate():
    rows = agreement(Results(simulate_study(conversations=1, turns=12)))
    assert rows.loc[rows["group"] == "", "estimate"].isna().all()
    assert "Too few conversations" in rows.loc[0, "note"]


def test_a_floor_is_flagged_beside_the_icc_and_earns_no_pass():
    scores = [1] * 90 + [5, 6, 7, 8, 9] * 2
    results = Results(
        typed_study({"A": scores, "B": [*scores[1:], 9]}, {"judge": [*scores[:-1], 4]})
    )
    icc = headline_icc(results)
    assert "Floor: 90%" in icc.note
    assert "unreliable" in icc.note
    assert icc.doubts == {Doubt.FLOOR, Doubt.UNRELIABLE}
    assert row_of(results, "expert_judge", "single_expert", "ac2_quadratic").estimate > 0.95
    assert results.verdicts[0].outcome == "undecided"
    assert any("at one value" in warning for warning in results.warnings)


def test_practice_repeats_consensus_and_later_runs_stay_out_of_agreement(study, results):
    ratings = study.ratings.assign(score=1)
    more = with_rows(
        study,
        ratings=pd.concat([ratings.assign(kind="practice"), ratings.assign(kind="repeat")]),
        consensus=ratings,
        judge_scores=study.judge_scores.assign(run=2, score=1),
    )
    pd.testing.assert_frame_equal(agreement(Results(more)), agreement(results))


@pytest.mark.parametrize("turn", [0, 1])
def test_seeded_items_stay_out_of_agreement(study, results, turn):
    def planted(table):
        rows = table[(table["turn"] == 1) | (turn == 0)]
        return rows.assign(conversation_id="seeded " + rows["conversation_id"], score=10)

    ratings = planted(study.ratings)
    seeds = ratings[["conversation_id"]].drop_duplicates().assign(turn=turn, risk="high")
    more = with_rows(study, ratings=ratings, judge_scores=planted(study.judge_scores), seeds=seeds)
    pd.testing.assert_frame_equal(agreement(Results(more)), agreement(results))


def test_a_raters_first_round_counts_when_they_meet_an_item_again(study, results):
    ratings = [study.ratings.assign(round="pilot"), study.ratings.assign(round="main", score=1)]
    rounds = (round_facts("pilot"), round_facts("main"))
    twice = Results(with_facts(replace(study, ratings=pd.concat(ratings)), rounds=rounds))
    pd.testing.assert_frame_equal(agreement(twice), agreement(results))
    assert any("two rounds" in warning for warning in twice.warnings)


def test_the_headline_is_given_without_and_with_an_excluded_rater(study, results):
    careless = study.ratings.drop_duplicates(["conversation_id", "turn"]).assign(rater="X", score=1)
    included = Results(with_rows(study, ratings=careless))
    excluded = Results(with_rows(study, ratings=careless.assign(excluded=True)))
    pd.testing.assert_frame_equal(agreement(excluded), agreement(results))
    assert headline_icc(excluded, group="raters=all").estimate == pytest.approx(
        headline_icc(included).estimate
    )
    assert excluded.raters.set_index("rater").loc["X", ["excluded", "low_spread"]].all()


def test_context_modes_are_analysed_apart(study, results):
    ratings = [study.ratings.assign(context="in-context"), study.ratings.assign(context="isolated")]
    ratings[1]["score"] = 11 - ratings[1]["score"]
    judges = (JudgeFacts(name="judge", context="isolated"),)
    mixed = Results(with_facts(replace(study, ratings=pd.concat(ratings)), judges=judges))
    assert rows_of(mixed, analysis="expert_judge", group="").empty
    assert (
        headline_icc(mixed, group="context=in-context").estimate == headline_icc(results).estimate
    )
    assert headline_icc(mixed, group="context=isolated").estimate < 0
    assert [each.outcome for each in mixed.verdicts][1] == "fail"
    assert sum("saw different context" in warning for warning in mixed.warnings) == 1


def test_one_context_mode_leaves_the_group_empty_and_says_what_it_pooled(study, results):
    known = np.where(study.ratings["turn"] > 1, "isolated", "")
    pooled = Results(replace(study, ratings=study.ratings.assign(context=known)))
    assert headline_icc(pooled).estimate == headline_icc(results).estimate
    assert any("do not say which context" in warning for warning in pooled.warnings)


def test_each_rubric_version_is_read_on_its_own_scale(study, results):
    old, new = simple_rubric(), simple_rubric(low=0, high=100)
    ratings = study.ratings.assign(rubric_version=1)
    ratings = pd.concat([ratings, ratings.assign(rubric_version=2, score=ratings["score"] * 10)])
    mixed = replace(study, rubric=new, rubric_versions={1: old, 2: new}, ratings=ratings)
    found = Results(with_facts(mixed, judges=(JudgeFacts(name="judge", rubric_version=1),)))
    for statistic in ("ac2_quadratic", "sensitivity"):
        names = ("expert_judge", "expert_mean", statistic)
        assert (
            row_of(found, *names, "rubric_version=1").estimate == row_of(results, *names).estimate
        )
    other = headline_icc(found, group="rubric_version=2")
    assert np.isnan(other.estimate)
    assert "another version" in other.note
    assert found.disagreements.query("kind != 'split' and condition == 'rubric_version=2'").empty


def test_a_tuned_judge_is_judged_on_held_out_conversations_alone(study):
    ids = tuple(study.metadata["conversation_id"])
    tuned = with_facts(study, judges=(JudgeFacts(name="judge", tuned=True),))
    split = SplitFacts(random_seed=1, development=ids[:15], held_out=ids[15:])
    found = Results(with_facts(tuned, split=split))
    part = Results(
        replace(study, ratings=study.ratings.query("conversation_id in @split.held_out"))
    )
    assert headline_icc(found).estimate == pytest.approx(headline_icc(part).estimate)
    assert "Held-out" in headline_icc(found).note
    assert headline_icc(found, group="part=development").n_conversations == 15
    assert found.verdicts[0].agreement.estimate == part.verdicts[0].agreement.estimate
    assert Remark.HELD_OUT in found.verdicts[0].remarks

    unsplit = Results(tuned)
    assert np.isnan(headline_icc(unsplit).estimate)
    assert unsplit.verdicts[0].obstacle is Obstacle.NOT_HELD_OUT


def test_design_weights_recover_the_corpus_from_an_enriched_sample():
    corpus = simulate_study(6000, turns=0, raters=2)
    judge = corpus.judge_scores.set_index("conversation_id")["score"]
    chance = (60 / judge.map(judge.value_counts())).clip(upper=1)
    drawn = chance[np.random.default_rng(1).random(len(chance)) < chance]
    ratings = corpus.ratings.assign(
        inclusion_probability=corpus.ratings["conversation_id"].map(drawn)
    )
    sample = Results(replace(corpus, ratings=ratings.dropna(subset="inclusion_probability")))
    truth = np.corrcoef(corpus.ratings["score"], corpus.ratings["conversation_id"].map(judge))[0, 1]
    assert headline_icc(sample).ci_low > truth
    assert headline_icc(sample, weighting="design").estimate == pytest.approx(truth, abs=0.03)
    assert sample.verdicts[0].weighting == "design"
    quoted = cited(select(sample[EXPERT_JUDGE].figures, "sensitivity"))
    assert [each.subject.weighting for each in quoted] == ["design"]


def test_equal_inclusion_probabilities_need_no_weights(study):
    even = replace(study, ratings=study.ratings.assign(inclusion_probability=0.2))
    assert set(agreement_rows(Results(even))["weighting"]) == {"none"}


def test_a_rater_named_like_a_source_is_kept_apart():
    results = Results(typed_study({"expert_mean": [1, 5, 9], "B": [2, 4, 9]}, {"judge": [1, 6, 7]}))
    assert_well_formed(results)
    assert not rows_of(results, source_a="expert_mean (rater)").empty
