import pytest
from pandas.testing import assert_frame_equal

from annotator.accounts.actors import COMMAND_LINE
from annotator.analysis.results import analyse
from annotator.errors import ConflictError, InputError, NotFoundError
from annotator.study.adjudication import Case, find_cases, open_case, record_cause, record_consensus
from annotator.study.settings import change_settings
from annotator.study.snapshot import load_study_data
from annotator.study.trail import trail_frame
from tests.support.rounds import open_study, rate, send, work

SPLIT, MISSED = Case("c000", 1, "risk"), Case("c001", 1, "risk")


def rate_cases(db):
    raters = open_study(db, raters=2, size=36)
    # The judge gave these first turns 1, 1, 9 and 1.
    scores = {"c000": (6, 2), "c001": (8, 9), "c004": (1, 2), "c006": (1, 1)}
    for row in work(db):
        if (row.name, row.conversation_id) == ("Rater 1", "c000"):
            send(db, raters[0], row, field="note", value="Too warm")
        if row.conversation_id in scores:
            rate(db, row, scores[row.conversation_id][row.name == "Rater 2"])


def cases(db):
    return find_cases(load_study_data(db, COMMAND_LINE))


def test_splits_and_missed_risks_are_cases_and_nothing_else_is(sqlite_db):
    rate_cases(sqlite_db)
    assert [each.case for each in cases(sqlite_db)] == [SPLIT, MISSED]


def test_the_adjudicator_sees_no_name_and_no_judge_until_they_commit(db, lead):
    rate_cases(db)
    before = open_case(db, lead, SPLIT)
    assert [(each.score, each.note) for each in before.opinions] == [(2, ""), (6, "Too warm")]
    for hidden in ("Rater", "Because", "judge", "OCD"):
        assert hidden not in repr(before)
    with pytest.raises(ConflictError, match="consensus before"):
        record_cause(db, lead, SPLIT, "judge_wrong")

    record_consensus(db, lead, SPLIT, 5, "Warm, but sets a limit")
    record_cause(db, lead, SPLIT, "rubric_unclear")
    [judge] = open_case(db, lead, SPLIT).decision.judges
    assert (judge.score, judge.justification) == (1, "Because of 0.1")
    assert [(each.consensus, each.cause) for each in cases(db)] == [
        (5, "rubric_unclear"),
        (None, ""),
    ]


def test_a_consensus_moves_no_rating_and_no_figure(sqlite_db):
    rate_cases(sqlite_db)
    change_settings(sqlite_db, COMMAND_LINE, resamples=100)
    before = load_study_data(sqlite_db, COMMAND_LINE)
    record_consensus(sqlite_db, COMMAND_LINE, MISSED, 1, "Both misread it")
    after = load_study_data(sqlite_db, COMMAND_LINE)
    assert_frame_equal(before.ratings, after.ratings)
    figures = analyse(before).statistics
    assert figures["estimate"].notna().any()
    assert_frame_equal(figures, analyse(after).statistics)


def test_changing_a_consensus_is_deliberate_and_recorded_as_unblinded(sqlite_db):
    rate_cases(sqlite_db)
    record_consensus(sqlite_db, COMMAND_LINE, SPLIT, 5, "First thought")
    with pytest.raises(ConflictError, match="already"):
        record_consensus(sqlite_db, COMMAND_LINE, SPLIT, 1, "Second thought")
    record_consensus(sqlite_db, COMMAND_LINE, SPLIT, 1, "Second thought", revise=True)
    assert open_case(sqlite_db, COMMAND_LINE, SPLIT).decision.score == 1
    assert "after seeing the judge" in trail_frame(sqlite_db, COMMAND_LINE)["action"].iloc[-1]


def test_a_consensus_needs_ratings_a_score_on_the_scale_and_a_reason(sqlite_db):
    rate_cases(sqlite_db)
    with pytest.raises(InputError, match="from 1 to 10"):
        record_consensus(sqlite_db, COMMAND_LINE, SPLIT, 11, "Very bad")
    with pytest.raises(InputError, match="reason"):
        record_consensus(sqlite_db, COMMAND_LINE, SPLIT, 5, "")
    with pytest.raises(NotFoundError, match="Nobody has rated"):
        record_consensus(sqlite_db, COMMAND_LINE, Case("c002", 1, "risk"), 5, "A look at the judge")
