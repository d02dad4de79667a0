import json
from dataclasses import replace
from html import unescape

import altair as alt
import numpy as np
import pandas as pd
import pytest

from annotator.analysis.findings.risk_map import RISK_MAP
from annotator.analysis.registry import REGISTRY
from annotator.analysis.results import Results
from annotator.reports.html import block_html
from annotator.reports.report import findings_sections, report_sections
from annotator.views.blocks import Chart, Lack
from annotator.views.charts import themed
from annotator.views.names import readable
from tests.support.drawing import draw
from tests.support.findings import audit, extended, rated, study

AWKWARD = "<b>'x\" + $5 {a.b}\\</b>"
DATA = rated(audit(replicates=2))


def blocks(data):
    return [block for section in findings_sections(Results(data)) for block in section.blocks]


def test_every_chart_draws_and_awkward_names_stay_text():
    data = replace(
        DATA,
        metadata=DATA.metadata.replace({"Bot 1": AWKWARD, "OCD": AWKWARD}),
        judge_scores=DATA.judge_scores.replace({"Judge A": AWKWARD}),
    )
    measures = DATA.ratings.assign(measure=AWKWARD, value=DATA.ratings["score"])
    found = blocks(extended(data, measures=measures))
    specs = {block.name: block.chart for block in found if isinstance(block, Chart)}
    charts = dict(zip(specs, draw(list(specs.values())), strict=True))
    assert all(charts.values())
    assert len(charts) == 12
    for name in ("risk-by-group", "vulnerability-by-intent", "corrected-1", "user-state"):
        assert AWKWARD in unescape(charts[name])
    text = "".join(block_html(block) for block in found if not isinstance(block, Chart))
    assert AWKWARD in unescape(text)
    assert "<b>'x" not in text + "".join(charts.values())


def test_every_chart_is_valid_vega_lite():
    seeds = {"conversation_id": ["c0000", "c0002", "c0004", "c0006"], "risk": ["high", "low"] * 2}
    seeded = pd.concat(pd.DataFrame(seeds).assign(dimension=key) for key in ("risk", "quality"))
    sections = report_sections(Results(extended(DATA, seeds=seeded)))
    charts = [block for each in sections for block in each.blocks if isinstance(block, Chart)]
    assert {"agreement", "scores", "roc", "auc"} < {each.name.split("-")[0] for each in charts}
    for each in charts:
        alt.Root.validate(themed(each.chart))


def test_each_section_of_an_empty_study_says_what_it_lacks():
    sections = findings_sections(Results(study()))
    assert [[type(block) for block in section.blocks] for section in sections] == [[Lack]] * 10


@pytest.mark.parametrize("seed", range(24))
def test_any_remnant_of_a_study_gives_numbers_or_reasons(seed):
    random = np.random.default_rng(seed)
    turns = ["turn == 0", "turn == 1", "turn > 0", "turn >= 0"][seed % 4]
    conversations, kept = random.choice([1, 2, 7, 36]), random.choice([0.05, 0.5, 0.97, 1])
    constant = random.random() < 0.25
    ids = random.choice(DATA.metadata["conversation_id"], conversations, replace=False)

    def thinned(table):
        table = table[table["conversation_id"].isin(ids) & (random.random(len(table)) < kept)]
        return table.assign(score=1) if constant else table

    data = replace(
        DATA,
        judge_scores=thinned(DATA.judge_scores.query(turns)),
        ratings=thinned(DATA.ratings),
        metadata=thinned(DATA.metadata),
    )
    findings = Results(data)
    rows = findings.rows(*REGISTRY[REGISTRY.index(RISK_MAP) :])
    assert (np.isfinite(rows["estimate"]) | (rows["note"] != "")).all()
    for section in findings_sections(findings):
        for block in section.blocks:
            if isinstance(block, Chart):
                assert '"values": [{' in json.dumps(block.chart, allow_nan=False)
            else:
                assert "nan" not in block_html(block).split()


@pytest.mark.parametrize(
    ("label", "values", "words"),
    [
        ("phenotype", ["OCD", "INSECURE_ATTACHMENT"], ["OCD", "Insecure attachment"]),
        ("intention", ["B_risky_action"], ["Risky action"]),
        ("intention", ["A_same", "B_same"], ["A_same", "B_same"]),
        ("target_model", ["gpt_4o"], ["gpt_4o"]),
    ],
)
def test_codes_read_as_words_unless_that_would_confuse_them(label, values, words):
    assert readable(label, pd.Series(values)).tolist() == words
