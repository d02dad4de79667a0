from annotator.accounts.actors import COMMAND_LINE
from annotator.study.rounds.opening import create_round
from annotator.study.rounds.plan import RoundPlan
from annotator.study.rubrics import set_rubric
from annotator.study.status import get_status, list_steps, next_step
from tests.support.rounds import add_corpus, rate, work
from tests.support.studies import SMALL_RUBRIC, add_raters


def test_the_next_step_leads_from_an_empty_study_to_the_bundle(db):
    acts = {
        "rubric": lambda: set_rubric(db, COMMAND_LINE, SMALL_RUBRIC),
        "upload": lambda: add_corpus(db, range(3)),
        "people": lambda: add_raters(db, 2),
        "planner": lambda: create_round(db, COMMAND_LINE, "Main", RoundPlan(2, 2)),
        "rounds": lambda: [rate(db, row) for row in work(db)],
    }
    for page, act in acts.items():
        assert next_step(list_steps(get_status(db, COMMAND_LINE))).page == page
        act()
    status = get_status(db, COMMAND_LINE)
    assert next_step(list_steps(status)).page == "export"
    assert (status.conversations, status.turns, status.ratings, status.raters) == (3, 6, 4, 2)
