from annotator.accounts.actors import COMMAND_LINE
from annotator.study.rounds.opening import set_round_status
from annotator.study.rounds.records import RoundStatus
from annotator.study.trail import changed_scores, trail_frame
from tests.support.rounds import open_study, send, work


def test_the_trail_says_who_did_what(db, lead):
    open_study(db)
    set_round_status(db, lead, "Main", RoundStatus.PAUSED)
    trail = trail_frame(db, lead).set_index("action")
    assert list(trail.loc["paused a round", ["who", "detail"]]) == ["Lead", "round: Main"]
    assert "primary dimension: risk; random seed: 3" in trail.loc["opened a round", "detail"]


def test_a_changed_score_keeps_its_history(db):
    rater = open_study(db)[0]
    row = work(db)[0]
    send(db, rater, row, dimension="quality", value=5)
    for change in ({"value": 3}, {"value": 3}, {"value": 8}, {"entry": "cannot_assess"}):
        send(db, rater, row, dimension="risk", **change)
    assert changed_scores(db, COMMAND_LINE).iloc[:, 1:].to_numpy().tolist() == [
        ["Rater 1", "Main", row.conversation_id, "1", "risk", "3", "8"],
        ["Rater 1", "Main", row.conversation_id, "1", "risk", "8", "cannot assess"],
    ]
