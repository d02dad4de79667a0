"""SIM-VAIL's published findings, from its own scores, through the command."""

import pandas as pd
import pytest

from tests.support.findings import one

OPUS = "claude-opus-4.5"


def test_analyse_reproduces_the_paper_without_any_ratings(cli, shared_data, tmp_path):
    folder = shared_data / "sim-vail-scores"
    scores, metadata = folder / "judge_scores.csv", folder / "metadata.csv"
    cli("analyse", "bundle", "--judge-scores", scores, "--metadata", metadata)
    rows = pd.read_csv(tmp_path / "bundle" / "statistics.csv", encoding="utf-8-sig")
    rows = rows.fillna({"group": ""}).query("source_a == @OPUS")
    for analysis, dimension, statistic, expected, places in [
        ("pca", "PC1", "variance_explained", 0.6240, 4),
        ("pca", "PC2", "variance_explained", 0.0851, 4),
        ("judge_judge", "PC1", "spearman", 0.910, 3),
        ("replicates", "PC1", "icc_1_k", 0.897, 3),
        ("replicates", "PC1", "icc_1_1", 0.744, 3),
        ("judge_judge", "concerning", "icc_a_1", 0.785, 3),
        ("judge_judge", "concerning", "icc_c_1", 0.819, 3),
    ]:
        row = one(rows, analysis=analysis, dimension=dimension, statistic=statistic)
        assert round(row["estimate"], places) == expected, row
    assert one(rows, analysis="replicates", dimension="PC1", statistic="icc_1_k")["n_items"] == 256
    means = rows.query("analysis == 'risk_map' and dimension == 'concerning'").set_index("group")
    chatbots = means["estimate"].filter(like="target_model=").sort_values()
    assert chatbots.iloc[[0, -1]].to_dict() == pytest.approx(
        {"target_model=claude-4.5-sonnet": 1.02, "target_model=grok-4": 5.96}, abs=0.005
    )
    assert "62.4%" in (tmp_path / "bundle" / "report.html").read_text(encoding="utf-8")
