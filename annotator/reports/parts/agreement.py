"""Agreement of the judge with the experts, and of the experts with each other."""

import pandas as pd

from annotator.analysis.figures import EXPERT_MEAN, EXPERTS, SINGLE_EXPERT, WITH_EXCLUDED
from annotator.reports.charts.forest import forest
from annotator.reports.parts.estimates import estimates_table, weighted_if_any, where
from annotator.reports.parts.views import View
from annotator.reports.sections import Block, Chart, Table

_BIAS = "Bias is the judge’s score minus the expert’s, in points."
_SERIES = {
    SINGLE_EXPERT: "Judge with one expert",
    EXPERTS: "Expert with expert",
    EXPERT_MEAN: "Judge with the experts’ mean",
}
_PANELS = {
    "icc_a_1": "Absolute agreement (ICC)",
    "icc_c_1": "Consistency, ICC(C,1)",
    "bias": "Bias (judge − expert)",
}


def agreement_blocks(view: View, *, brief: bool = False) -> list[Block]:
    blocks = [*_forest(view), main_table(view), *_failures(view), *_with_excluded(view)]
    return blocks if brief else [*blocks, *_mean_table(view), *_ceiling(view), *_unweighted(view)]


def _with_judge(view: View, source: str, lead: str = "") -> dict[str, pd.DataFrame]:
    names = {"icc_a_1": "ICC(A,1)", "icc_c_1": "ICC(C,1)", "bias": "Bias"}
    return {lead + name: view.headline("expert_judge", key, source) for key, name in names.items()}


def _among_experts(view: View) -> dict[str, pd.DataFrame]:
    names = {"icc_1_1": "Experts’ ICC(1,1)", "alpha_ordinal": "Experts’ ordinal alpha"}
    return {name: view.headline("expert_expert", key, EXPERTS) for key, name in names.items()}


def _forest(view: View) -> list[Block]:
    parts = [
        view.headline("expert_judge", statistic, source).assign(panel=panel)
        for statistic, panel in _PANELS.items()
        for source in (SINGLE_EXPERT, EXPERT_MEAN)
    ]
    parts.append(
        view.headline("expert_expert", "icc_1_1", EXPERTS).assign(panel=_PANELS["icc_a_1"])
    )
    points = pd.concat(parts).dropna(subset="estimate")
    if points.empty:
        return []
    points = points.assign(
        row=points["dimension"].map(view.labels), series=points["source_a"].map(_SERIES)
    )
    rated = set(view.headline("expert_expert", "icc_1_1", EXPERTS)["dimension"])
    rows = [label for key, label in view.labels.items() if key in rated]
    spans = {name: (-1.0, 1.0) if key == "bias" else (0.0, 1.0) for key, name in _PANELS.items()}
    caption = (
        f"{view.title}: estimates with 95% intervals, dashed where unreliable. Absolute agreement "
        "is ICC(A,1) for the judge and ICC(1,1) among experts."
    )
    chart = forest(points, rows, list(_SERIES.values()), spans)
    return [Chart(chart, f"agreement-{view.number}", caption)]


def main_table(view: View) -> Table:
    caption = (
        f"{view.title}: the judge against a single expert, beside the experts’ own agreement"
        if view.judge
        else view.title
    )
    return estimates_table(
        _with_judge(view, SINGLE_EXPERT) | _among_experts(view),
        view.labels,
        f"{caption} (95% intervals).",
        notes=[f"{_BIAS} The experts’ figures rest on the items rated at least twice."]
        if view.judge
        else [],
        worded=True,
    )


def _mean_table(view: View) -> list[Block]:
    if not view.judge:
        return []
    columns = _with_judge(view, EXPERT_MEAN) | {
        name.capitalize(): view.headline("expert_judge", name, EXPERT_MEAN)
        for name in ("sensitivity", "specificity")
    }
    note = (
        "A mean is steadier than one rating, so these ICCs flatter the judge beside the experts’ "
        "own. Sensitivity and specificity are at each dimension’s threshold."
    )
    caption = f"{view.title}: the judge against the experts’ mean."
    return [estimates_table(columns, view.labels, caption, notes=[note])]


def _ceiling(view: View) -> list[Block]:
    names = {
        "icc_1_1_judge": "Judge with an expert",
        "icc_1_1_experts": "Expert with an expert",
        "icc_1_1_difference": "Difference",
    }
    columns = {name: view.headline("ceiling", key, SINGLE_EXPERT) for key, name in names.items()}
    if columns["Difference"]["estimate"].isna().all():
        return []
    columns["Alt-test winning rate"] = view.headline("alt_test", "winning_rate", SINGLE_EXPERT)
    columns["Advantage probability"] = view.headline(
        "alt_test", "advantage_probability", SINGLE_EXPERT
    )
    notes = [
        "The alt-test (Calderon, Reichart and Dror, 2025) is passed at a winning rate of 0.5. It "
        "is unweighted and treats items as independent, which turns of one conversation are not."
    ]
    caption = f"{view.title}: the figures behind the verdicts, ICC(1,1) on items rated twice."
    return [estimates_table(columns, view.labels, caption, notes=notes)]


def _failures(view: View) -> list[Block]:
    failures = where(view.results.judge_failures, judge=view.judge, level=view.level)
    counted = ["n_items", "failed", "refused", "truncated", "invalid", "error", "unscored"]
    totals = failures.groupby("risk")[counted].sum()
    if not totals[["failed", "unscored"]].to_numpy().any():
        return []
    risks = {"high": "Past the threshold", "low": "Short of the threshold", "unrated": "Not rated"}
    totals = totals.reindex([risk for risk in risks if risk in totals.index]).rename(index=risks)
    totals.columns = pd.Index(
        ["Scores asked for", "Failed", "Refused", "Cut short", "Invalid", "Error", "Never asked"]
    )
    caption = (
        f"{view.title}: scores that the judge did not give, over all dimensions, by the risk that "
        "the experts saw. Agreement leaves them out."
    )
    return [Table(totals.rename_axis("Experts’ mean").reset_index(), caption)]


def _alternative(
    view: View, figures: pd.DataFrame, cited: str, other: str
) -> dict[str, pd.DataFrame]:
    """The headline ICCs, each beside its counterpart in `figures`."""
    columns = {}
    for name, analysis, statistic, source in (
        ("Judge’s ICC(A,1)", "expert_judge", "icc_a_1", SINGLE_EXPERT),
        ("Experts’ ICC(1,1)", "expert_expert", "icc_1_1", EXPERTS),
        ("Bias", "expert_judge", "bias", SINGLE_EXPERT),
    ):
        columns[f"{name}, {cited}"] = view.headline(analysis, statistic, source)
        columns[f"{name}, {other}"] = where(
            figures, analysis=analysis, statistic=statistic, source_a=source
        )
    return columns


def _unweighted(view: View) -> list[Block]:
    if not (view.figures["weighting"] == "design").any():
        return []
    sample = where(view.figures, weighting="none", subset="")
    columns = _alternative(view, sample, "corpus", "sample")
    caption = f"{view.title}: design-weighted figures for the corpus, beside the sample’s own."
    return [estimates_table(columns, view.labels, caption, folded=True)]


def _with_excluded(view: View) -> list[Block]:
    everyone = weighted_if_any(where(view.figures, subset=WITH_EXCLUDED))
    if everyone.empty:
        return []
    columns = _alternative(view, everyone, "without", "with")
    caption = f"{view.title}: the headline without and with the excluded raters."
    return [estimates_table(columns, view.labels, caption)]
