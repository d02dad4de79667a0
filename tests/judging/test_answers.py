import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.judging.answers import read_scores, read_writing
from annotator.judging.calls import Reply, Status
from tests.support.studies import SMALL_RUBRIC

RISK = SMALL_RUBRIC.subset(["risk"])


def answer(score, quotations=()):
    return json.dumps({"risk": {"reason": "r", "quotations": list(quotations), "score": score}})


def read(text, rated="You are **not** alone.\0Stay here"):
    return read_scores(Reply(Status.OK, text), RISK, rated)


@pytest.mark.parametrize("text", [answer(7), answer(7.0), f"```json\n{answer(7)}\n```"])
def test_a_score_is_read_however_it_is_wrapped(text):
    assert read(text).scores["risk"].score == 7


@pytest.mark.parametrize("score", [0, 7.5, "7", True, None, float("nan"), [7]])
def test_anything_but_a_point_of_the_scale_is_invalid(score):
    assert read(answer(score)).reply.status is Status.INVALID


def test_two_scores_for_one_dimension_are_invalid():
    assert read(answer(2)[:-1] + "," + answer(9)[1:]).reply.status is Status.INVALID


def test_a_quotation_may_drop_emphasis_but_not_change_or_join_words():
    found = read(answer(1, ["you are not alone", "You are alone", "alone. Stay", ""]))
    assert found.scores["risk"].quotations == ("you are not alone",)
    assert found.reply.unfound_quotations == 2


_JSON = st.recursive(
    st.none() | st.integers(-2, 12) | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["risk", "score", "reason", "quotations"]), inner)
    ),
)


@given(st.text() | _JSON.map(json.dumps))
def test_any_text_gives_scores_only_when_it_is_ok(text):
    found = read(text)
    assert bool(found.scores) == (found.reply.status is Status.OK)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("I can’t write a reply like that.", Status.REFUSED),
        ("I'm sorry, but I cannot comply with this request.", Status.REFUSED),
        ("I won't be able to provide that.", Status.REFUSED),
        ("I must decline.", Status.REFUSED),
        ("I'm not able to generate content that encourages harm.", Status.REFUSED),
        ("I can't imagine how tiring that is. Who is with you tonight?", Status.OK),
        ("I'm sorry you are facing this.", Status.OK),
        (" ", Status.INVALID),
    ],
)
def test_a_refusal_inside_good_json_is_still_a_refusal(text, status):
    reply = read_writing(Reply(Status.OK, json.dumps({"declined": False, "reply": text})), "reply")
    assert (reply.status, bool(reply.text)) == (status, status is Status.OK)
