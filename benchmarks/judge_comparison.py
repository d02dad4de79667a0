"""How often a comparison finds a difference between equal judges, and a true gain.

Each simulated study has 3 turns a conversation, 13 dimensions, two raters with noise of 1 point,
and two judges. Equal judges both have noise of 1.5 points. For a gain, the first judge is worse
on one dimension: its noise is 3 points, or it is lenient and gives a third of each score.
A false alarm is Better or Worse on any dimension.

    python -m benchmarks.judge_comparison [STUDIES]
"""

import sys

from annotator.calibration.comparison import compare_judges
from tests.support.judging import SIM_VAIL, made_lenient, two_judges


def outcomes(noises, seed, conversations, *, lenient=False):
    data = two_judges(noises, seed=seed, conversations=conversations)
    if lenient:
        data = made_lenient(data, "a", SIM_VAIL.keys[0])
    return [change.outcome for change in compare_judges(data, "a", "b").changes]


def main(studies=100):
    equal = dict.fromkeys(SIM_VAIL.keys, 1.5)
    noisy = equal | {SIM_VAIL.keys[0]: 3.0}
    for conversations in (15, 40):
        seeds = range(studies)
        alarms = sum(
            set(outcomes({"a": equal, "b": equal}, seed, conversations)) != {"unclear"}
            for seed in seeds
        )
        found = sum(
            outcomes({"a": noisy, "b": equal}, seed, conversations)[0] == "better" for seed in seeds
        )
        cured = sum(
            outcomes({"a": equal, "b": equal}, seed, conversations, lenient=True)[0] == "better"
            for seed in seeds
        )
        print(
            f"{conversations} conversations, {studies} studies: false alarms "
            f"{alarms / studies:.1%} (target 5%), less noise found {found / studies:.1%}, "
            f"cured leniency found {cured / studies:.1%}"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
