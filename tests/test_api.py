import re
from pathlib import Path

import pandas as pd
import pytest

from annotator.api import AnnotatorError, read_tables

MANUAL = Path(__file__).parents[1] / "docs" / "python.md"


@pytest.fixture
def study(cli, tmp_path):
    for name, scores in (("ratings", "12345678"), ("scores", "21436599")):
        rows = "".join(f"00{n},{score}\n" for n, score in enumerate(scores))
        (tmp_path / f"{name}.csv").write_text(f"conversation_id,concerning\n{rows}")
    cli("init")
    cli("import", "ratings", "ratings.csv", "--rater", "Rater A")
    cli("import", "judge-scores", "scores.csv", "--judge", "judge")


@pytest.mark.usefixtures("study")
def test_the_manual_s_example_gives_the_bundle_s_numbers(cli):
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1], names)
    cli("export", "bundle")
    exported = pd.read_csv("bundle/statistics.csv")["estimate"]
    assert list(names["statistics"]["estimate"]) == pytest.approx(list(exported), nan_ok=True)
    assert names["headline"]["estimate"].count() == 1
    ratings = names["ratings"]
    assert ratings["turn"].isna().all()
    assert (ratings["conversation_id"][0], set(ratings["rater"])) == ("000", {"R001"})


def test_a_missing_study_is_an_expected_failure(tmp_path):
    with pytest.raises(AnnotatorError, match="no study"):
        read_tables(tmp_path / "none.db")
