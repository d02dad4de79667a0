"""The other measures of agreement, for comparison with other papers."""

from collections.abc import Sequence

from annotator.analysis.agreement import DEVELOPMENT
from annotator.analysis.figures import EXPERT_MEAN, EXPERTS, SINGLE_EXPERT
from annotator.analysis.labels import STATISTICS
from annotator.reports.parts.estimates import estimates_table, where
from annotator.reports.parts.views import View
from annotator.reports.sections import Block, Table

_FORMS = ("icc_1_1", "icc_a_1", "icc_c_1", "icc_1_k", "icc_a_k", "icc_c_k")
_CLOSENESS = ("within_1", "mae", "ac2_quadratic")


def measures_blocks(view: View) -> list[Block]:
    single, mean = "the judge against a single expert", "the judge against the experts’ mean"
    tables = [
        _table(view, SINGLE_EXPERT, (*_CLOSENESS, "loa_low", "loa_high"), f"closeness of {single}"),
        _table(
            view,
            SINGLE_EXPERT,
            ("kappa_quadratic", "alpha_ordinal", "alpha_interval", "spearman", "spearman_centred"),
            f"other coefficients for {single}",
            "The centred Spearman removes each rater’s mean first.",
        ),
        _table(view, EXPERT_MEAN, _FORMS, f"the six ICC forms for {mean}"),
        _table(
            view,
            EXPERTS,
            (*_CLOSENESS, "alpha_interval", "spearman_centred"),
            "other measures among the experts",
        ),
        *([_table(view, EXPERTS, _FORMS, "the six ICC forms among the experts")] * _complete(view)),
        _classical(view),
        _development(view),
    ]
    return [each for each in tables if len(each.frame)]


def _complete(view: View) -> bool:
    """Two-way forms exist only where every rater rated every item."""
    return not view.headline("expert_expert", "icc_a_1", EXPERTS).empty


def _table(view: View, source: str, statistics: Sequence[str], what: str, *notes: str) -> Table:
    analysis = "expert_expert" if source == EXPERTS else "expert_judge"
    columns = {STATISTICS[key][0]: view.headline(analysis, key, source) for key in statistics}
    return estimates_table(columns, view.labels, f"{view.title}: {what}.", notes=notes)


def _classical(view: View) -> Table:
    sample = where(view.figures, weighting="none", subset="")
    columns = {}
    for name, analysis, source, form in (
        ("Judge, ICC(A,1)", "expert_judge", EXPERT_MEAN, "icc_a_1"),
        ("Judge, ICC(C,1)", "expert_judge", EXPERT_MEAN, "icc_c_1"),
        ("Experts, ICC(A,1)", "expert_expert", EXPERTS, "icc_a_1"),
    ):
        figures = where(sample, analysis=analysis, source_a=source)
        if len(classical := where(figures, statistic=f"{form}_classical")):
            columns[f"{name}, clustered"] = where(figures, statistic=form)
            columns[f"{name}, F"] = classical
    note = (
        "The judge is set against the experts’ mean, unweighted. F intervals treat items as "
        "independent, so they are too narrow for turns; cite the clustered ones."
    )
    caption = f"{view.title}: intervals by conversation beside the classical F intervals."
    return estimates_table(columns, view.labels, caption, notes=[note])


def _development(view: View) -> Table:
    seen = where(view.figures, subset=DEVELOPMENT)
    columns = {
        STATISTICS[key][0]: where(seen, statistic=key) for key in ("icc_a_1", "icc_c_1", "bias")
    }
    caption = f"{view.title}: on the development conversations, which flatter a tuned judge."
    return estimates_table(columns, view.labels, caption)
