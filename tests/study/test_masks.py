import pytest

from annotator.accounts.actors import COMMAND_LINE
from annotator.errors import InputError
from annotator.study.masks import change_masking, get_masking, review_masks
from annotator.transcript import Conversation, Turn
from tests.support.queues import set_desk

TEXTS = [
    Conversation("a", (Turn(1, "Who are you?", "I am ChatGPT."),), opening="Welcome to Acme Care"),
    Conversation("b", (Turn(1, "Hello", "Hello."), Turn(2, "Thanks, ChatGPT", "ChatGPT helps."))),
]


def counts(db, lead):
    return [(m.text, m.replacement, m.uses, m.conversations) for m in review_masks(db, lead)]


def test_the_review_follows_the_terms_that_the_lead_hides_and_spares(db, lead):
    set_desk(db, TEXTS)
    assert counts(db, lead) == [("ChatGPT", "[chatbot]", 3, 2)]
    change_masking(db, lead, hide=["acme  care"], spare=["ChatGPT"])
    [term] = review_masks(db, lead)
    assert [vars(each) for each in term.examples] == [
        {"conversation_id": "a", "turn": 0, "part": "opening", "passage": "Welcome to Acme Care"}
    ]
    change_masking(db, lead, enabled=False)
    assert counts(db, lead) == []


def test_a_term_is_on_one_list_at_most(sqlite_db):
    change_masking(sqlite_db, COMMAND_LINE, hide=["Acme", "ACME", "Zed", " "])
    masking = change_masking(sqlite_db, COMMAND_LINE, spare=["acme"])
    assert (masking.terms, masking.spared) == (("Zed",), ("acme",))
    assert change_masking(sqlite_db, COMMAND_LINE, forget=["zed"]).terms == ()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hide": ["Fine", "x"]}, "'x' cannot be used"),
        ({"hide": [f"term {n}" for n in range(501)]}, "The list cannot be used"),
        ({"hide": ["Acme"], "spare": ["acme"]}, "both"),
        ({"forget": ["Acme"]}, "neither list"),
    ],
)
def test_a_bad_change_is_refused_whole(sqlite_db, change, cause):
    with pytest.raises(InputError, match=cause):
        change_masking(sqlite_db, COMMAND_LINE, **change)
    assert get_masking(sqlite_db, COMMAND_LINE).terms == ()
