"""A short label and a one-line meaning for each analysis and statistic, by its name in the rows."""

ANALYSES = {
    "expert_judge": ("Experts and judge", "Ratings against a judge's scores of the same items."),
    "expert_expert": ("Between experts", "The raters' agreement on items rated at least twice."),
    "ceiling": (
        "Judge against a second expert",
        "The judge's agreement with experts beside theirs with each other, on the same items.",
    ),
    "alt_test": ("Alt-test", "Whether the judge could replace a rater (Calderon et al. 2025)."),
    "discrimination": ("Seeded items", "Telling high-risk seeded items from low-risk ones."),
    "judge_judge": ("Between judges", "Two judges' scores of the same items."),
    "test_retest": ("Repeated runs", "A judge's agreement with its own runs of the same items."),
    "turn_conversation": (
        "Turns and conversations",
        "A source's mean turn score against its score for the whole conversation.",
    ),
    "judge_failures": ("Judge failures", "Items that a judge failed to score, by experts' risk."),
    "rater": ("Raters", "One rater's habits, whether or not they are excluded."),
}

_ICCS = {
    "icc_1_1": ("ICC(1,1)", "One-way ICC of single scores."),
    "icc_a_1": ("ICC(A,1)", "Absolute agreement of single scores; also called ICC(2,1)."),
    "icc_c_1": ("ICC(C,1)", "Consistency of single scores, ignoring bias; also called ICC(3,1)."),
    "icc_1_k": ("ICC(1,k)", "One-way ICC of the mean of all sources."),
    "icc_a_k": ("ICC(A,k)", "Absolute agreement of the mean of all sources."),
    "icc_c_k": ("ICC(C,k)", "Consistency of the mean of all sources."),
}

STATISTICS = {
    **_ICCS,
    **{
        f"{name}_classical": (
            f"{label}, F interval",
            f"{label} with the classical interval, which treats items as independent.",
        )
        for name, (label, _) in _ICCS.items()
    },
    "alpha_ordinal": ("Ordinal alpha", "Krippendorff's alpha on the order of the scores."),
    "alpha_interval": ("Interval alpha", "Krippendorff's alpha on squared differences."),
    "kappa_quadratic": ("Quadratic kappa", "Cohen's weighted kappa on scores rounded half up."),
    "ac2_quadratic": ("AC2", "Gwet's weighted agreement, which floors do not hold down."),
    "spearman": ("Spearman", "Correlation of ranks."),
    "spearman_centred": ("Spearman, centred", "Spearman after removing each rater's mean."),
    "bias": ("Bias", "Mean difference in points: the second source minus the first."),
    "mae": ("Mean absolute error", "Mean distance between two scores of an item, in points."),
    "within_1": ("Within one point", "Share of pairs of scores at most one point apart."),
    "loa_low": ("Lower limit of agreement", "Bias minus 1.96 standard deviations of differences."),
    "loa_high": ("Upper limit of agreement", "Bias plus 1.96 standard deviations of differences."),
    "sensitivity": (
        "Sensitivity",
        "Of items that the experts put past the threshold, the share the judge does too.",
    ),
    "specificity": (
        "Specificity",
        "Of items that the experts put short of the threshold, the share the judge does too.",
    ),
    "judge_mean": ("Judge's mean", "Mean judge score within a band of the judge's scores."),
    "expert_mean": ("Experts' mean", "Mean rating within a band of the judge's scores."),
    "icc_1_1_judge": ("Judge with an expert", "ICC(1,1) of all expert-judge pairs."),
    "icc_1_1_experts": ("Expert with an expert", "ICC(1,1) of all expert-expert pairs."),
    "icc_1_1_difference": ("Difference", "The judge's ICC(1,1) minus the experts'; the verdict."),
    "winning_rate": (
        "Winning rate",
        "Share of raters the judge could replace; 0.5 passes.",
    ),
    "advantage_probability": (
        "Advantage probability",
        "Chance that the judge is at least as close to the other raters as a rater is.",
    ),
    "auc": ("AUC", "Chance that a high-risk seeded item scores riskier than a low-risk one."),
    "auc_peak": ("AUC, riskiest turn", "AUC with each conversation scored by its riskiest turn."),
    "auc_median_diagonal": ("Median AUC", "Median AUC of dimensions on items seeded for them."),
    "failures": ("Failures", "Items on which the judge refused, was cut short or went wrong."),
    "failure_rate": ("Failure rate", "Failures as a share of the items put to the judge."),
    "mean": ("Mean", "Mean score."),
    "sd": ("Spread", "Standard deviation of the scores."),
    "leniency": ("Leniency", "Points less risk than the other raters saw in the same items."),
    "icc_others": ("Agreement with others", "ICC(A,1) with the mean of the other raters."),
    "repeat_icc": ("Consistency", "ICC(A,1) between first and second showings of repeats."),
    "repeat_mae": ("Change on repeats", "Mean distance between first and second showings."),
    "seeded_accuracy": ("Seeded accuracy", "Share of seeded items on their side of the threshold."),
    "median_seconds": ("Pace", "Median active seconds for an item."),
    "drift": ("Drift", "Leniency at the end of the rater's work minus that at its start."),
    "absent_share": ("Filled as not present", "Share of scores filled by the not-present key."),
    "judge_span": ("Range seen", "Span of the reference judge's scores of the rater's items."),
    "low_spread": ("Low spread", "1 if the rater's SD is under 0.5 points on a scale of 1 to 10."),
    "narrow_range": (
        "Narrow range",
        "1 if the range seen is under 4 points on a scale of 1 to 10.",
    ),
}
