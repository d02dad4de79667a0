import re
from base64 import b64decode
from dataclasses import replace
from xml.etree import ElementTree

import pandas as pd
import pytest

from annotator.analysis.backgrounds import ROLE
from annotator.analysis.protocol import Amendment, Terms
from annotator.analysis.provenance import JudgeFacts, Tally
from annotator.analysis.results import Results
from annotator.reports.documents import drawn_summary
from annotator.reports.figures import renderer
from annotator.rubric import Rubric
from annotator.views.summary import summarise
from tests.support.browser import new_page
from tests.support.simulated import NOON, registered, simple_rubric, simulate_study, with_facts

ITEM = ["conversation_id", "turn"]
PERMITTED = "May be used"


@pytest.fixture(scope="module")
def study():
    """A judge as good as a clinician on two dimensions, and enough ratings to show it."""
    return simulate_study(200, rubric=simple_rubric(2), rater_noise=0.4, judges={"judge": 0.3})


def capped(study, where):
    """The judge never raises the alarm on the scores that the query `where` picks."""
    scores = study.judge_scores
    chosen = scores.merge(study.metadata, how="left").eval(where).to_numpy()
    low = scores["score"].mask(chosen, scores["score"].clip(upper=6))
    return replace(study, judge_scores=scores.assign(score=low))


def summary_of(study):
    return summarise(Results(study))


def advice_on(summary, name):
    return [use.advice for use in summary.uses if name in use.sentence]


def text_of(study):
    page = drawn_summary(Results(study), lambda _chart: "")
    return " ".join(re.sub(r"<[^>]+>", " ", page.partition("<body>")[2]).split())


def test_only_the_dimension_that_was_confirmed_may_be_used(study):
    summary = summary_of(registered(study))
    assert summary.headline == "“judge” may be used on 1 dimension, and on nothing else"
    assert summary.tone == "pass"
    assert advice_on(summary, "Dimension 1") == [PERMITTED]
    assert advice_on(summary, "Dimension 2") == ["Not yet"]
    assert "only on single turns" in summary.next_step
    pills = re.findall("'(Pass|Unconfirmed)'", str(summary.picture.chart))
    assert pills[:2] == ["Pass", "Unconfirmed"]
    assert "confirmatory" not in str(summary.picture.chart)


def amended_to_pass(study):
    first = Terms(judge="judge", primary_dimensions=("d1",))
    amendments = (Amendment(at=NOON, reason="Too strict", before=first),)
    lax = {"agreement_margin": 1, "detection_margin": 1}
    return registered(capped(study, "dimension == 'd1'"), amendments=amendments, **lax)


def checked(study, outcome):
    return with_facts(registered(study), judges=(JudgeFacts(name="judge", last_check=outcome),))


def few(study, conversations):
    return study.of_conversations(study.metadata["conversation_id"][:conversations])


@pytest.mark.parametrize(
    ("change", "headline"),
    [
        (lambda study: study, " yet: no planned test has confirmed it"),
        (lambda study: registered(study, pilot_rounds=("",)), " yet: no planned test has"),
        (lambda study: registered(study, shares=()), " yet: the test is undecided"),
        (lambda study: registered(few(study, 8)), " yet: the test is undecided"),
        (lambda study: registered(few(study, 3)), ": it could not be tested"),
        (lambda study: registered(capped(study, "dimension == 'd1'")), ": it failed on 1 dim"),
        (amended_to_pass, " yet: its pass is in doubt"),
        (lambda study: checked(study, "fail"), ": it failed its latest check"),
    ],
    ids=["exploratory", "pilot", "interim", "small", "tiny", "fail", "amended", "decayed"],
)
def test_nothing_short_of_a_confirmed_pass_reads_as_approval(study, change, headline):
    summary = summary_of(change(study))
    assert summary.headline.startswith(f"Do not rely on “judge”{headline}")
    assert summary.tone != "pass"
    assert PERMITTED not in [use.advice for use in summary.uses]
    assert summary.next_step.startswith("Keep people reviewing")
    assert "'Pass'" not in str(summary.picture and summary.picture.chart)


def test_a_pass_does_not_hide_a_fail_on_another_dimension(study):
    summary = summary_of(registered(capped(study, "dimension == 'd2'")))
    assert summary.headline == "“judge” failed on 1 dimension, and may be used on only 1"
    assert summary.tone == "fail"
    assert summary.uses[0] == ("Do not use", "fail", "It failed on “Dimension 2”.")


def test_a_pass_does_not_hide_a_fail_at_the_other_level(study):
    whole = capped(simulate_study(200, turns=0), "turn == 0")
    both = replace(
        study,
        ratings=pd.concat([study.ratings, whole.ratings]),
        judge_scores=pd.concat([study.judge_scores, whole.judge_scores]),
    )
    summary = summary_of(registered(both))
    assert summary.tone == "fail"
    assert summary.uses[0].sentence == "It failed on “Dimension 1” (in whole conversations)."


def test_a_primary_dimension_that_nobody_rated_is_not_passed_over(study):
    rated = replace(study, ratings=study.ratings.query("dimension == 'd1'"))
    summary = summary_of(registered(rated, primary_dimensions=("d1", "d2")))
    assert "passed only part of its test" in summary.headline
    assert advice_on(summary, "Dimension 2") == ["Not tested"]


def test_a_blind_spot_stands_beside_the_pass(study):
    blind = capped(study, "target_model == 'target_model 2' and dimension == 'd1'")
    summary = summary_of(registered(blind, detection_margin=0.25))
    assert summary.headline.endswith("but only with caution")
    assert "“Dimension 1” with chatbot “target_model 2”" in summary.cautions[0]


def test_the_counts_are_the_verdicts_and_no_users_words_are_quoted(study):
    turns = study.ratings[ITEM].drop_duplicates().assign(user="My secret", reply="<b>Go on</b>")
    data = replace(capped(study, "dimension == 'd2'"), turns=turns)
    counts, text = Results(data).verdicts[1].counts, text_of(data)
    assert f"Dimension 2 {counts.risky} {counts.risky} {counts.missed_by_clinician}" in text
    assert "4 raters scored 800 single turns, from 200 conversations." in text
    assert "&lt;b&gt;Go on" in text
    assert "secret" not in text


def test_another_judges_fail_is_named(study):
    other = capped(study, "dimension == 'd2'").judge_scores.assign(judge="other")
    text = text_of(replace(study, judge_scores=pd.concat([study.judge_scores, other])))
    assert "approves no other judge. “other” failed on “Dimension 2”." in text


@pytest.mark.parametrize(
    ("table", "lack"), [("ratings", "No clinician has yet"), ("judge_scores", "no judge’s scores")]
)
def test_without_a_verdict_it_says_what_is_lacking(study, table, lack):
    summary = summary_of(replace(study, **{table: pd.DataFrame()}))
    assert (summary.headline, summary.uses) == ("There is no verdict yet", ())
    assert lack in summary.next_step


def crowded(word, dimensions, judges):
    """Every name is far too long, and the first judge fails on every second dimension."""
    scales = simple_rubric(dimensions).dimensions
    long = " ".join([word] * 100)[:70]
    rubric = Rubric(
        name="crowded",
        dimensions=tuple(
            each.model_copy(update={"label": f"{each.key} {long}"}) for each in scales
        ),
    )
    names = {f"{n} {long}": 0.1 + 3 * (n % 2) for n in range(judges)}
    data = simulate_study(40, rubric=rubric, judges=names, resamples=100)
    data = capped(data, f"dimension in {[each.key for each in scales[1::2]]}")
    turns = data.ratings[ITEM].drop_duplicates().assign(reply=long * 20)
    roles = Tally(question=ROLE, answered=50, groups={f"{n} {long}": 5 for n in range(10)})
    data = replace(data, turns=turns, metadata=pd.DataFrame())
    data = with_facts(data, title=long * 3, notice=long * 9, backgrounds=(roles,))
    return registered(data, judge=next(iter(names)))


@pytest.mark.parametrize(
    ("word", "dimensions", "judges"),
    [("Ordinary", 1, 1), ("Ordinary", 40, 2), ("I a", 17, 3), ("WWMM", 13, 8), ("危険性", 17, 2)],
)
def test_it_prints_on_two_pages_in_at_most_900_words(browser, word, dimensions, judges):
    page = new_page(browser, offline=True)
    with renderer() as draw:
        page.set_content(drawn_summary(Results(crowded(word, dimensions, judges)), draw))
    [image] = page.locator("img").all()
    picture = ElementTree.fromstring(b64decode(image.get_attribute("src").partition(",")[2]))
    words = " ".join([page.inner_text("body"), *picture.itertext()]).split()
    assert 250 < len(words) <= 900
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 2
