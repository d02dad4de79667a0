import pytest

from annotator.errors import NotAllowedError
from annotator.study import adjudication, corpus, exclusions, seeds, status, trail, withdrawal
from annotator.study.rounds import forecast, opening, planner, progress, records, staffing
from annotator.study.rounds.plan import RoundPlan
from tests.support.rounds import open_study

CASE = adjudication.Case("c000", 1, "risk")
PLAN, ASSUMED = RoundPlan(2, 2), forecast.Assumptions()
CALLS = [
    (adjudication.open_case, CASE),
    (adjudication.record_consensus, CASE, 5, "Because"),
    (adjudication.record_cause, CASE, "judge_wrong"),
    (corpus.outline_corpus,),
    (corpus.search_corpus, corpus.Search()),
    (corpus.open_conversation, "c000"),
    (exclusions.exclude_rater, "Rater 2", "Because"),
    (exclusions.include_rater, "Rater 2"),
    (seeds.mark_seeded, "c000", 0, "", "high"),
    (seeds.unmark_seeded, "c000", 0, ""),
    (status.get_status,),
    (trail.trail_frame,),
    (trail.changed_scores,),
    (withdrawal.withdraw_rater, "Rater 2"),
    (withdrawal.erase_rater, "Rater 2"),
    (opening.create_round, "Other", PLAN),
    (opening.add_batch, "Main", 1),
    (opening.set_round_status, "Main", records.RoundStatus.CLOSED),
    (planner.preview_round, PLAN, ASSUMED),
    (lambda *given: forecast.propose_size(*given, hours=1), PLAN, ASSUMED),
    (progress.get_progress, "Main"),
    (records.list_rounds,),
    (staffing.add_rater, "Main", "Rater 2"),
    (staffing.reassign_item, "Main", ("c000", 0), "Rater 2"),
]


def test_a_rater_can_neither_run_the_study_nor_read_it(sqlite_db):
    rater = open_study(sqlite_db)[0]
    version = sqlite_db.version()
    for service, *arguments in CALLS:
        with pytest.raises(NotAllowedError):
            service(sqlite_db, rater, *arguments)
    assert sqlite_db.version() == version
