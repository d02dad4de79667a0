"""How near the planner's forecast comes to the interval that a round then gives.

    python -m benchmarks.planner_forecast

Each run makes a corpus of 810 conversations, scored once each from 1 to 10 by a judge and by two
raters with equal error. A round of 100 is drawn as the product draws it, and the width of its
design-weighted ICC(A,1) interval is set beside the forecast, which is told the corpus's true ICC.
"Spread" scores centre on the middle of the scale; "floor" scores are mostly 1. The figures are
medians of 60 runs with 500 resamples. There is no target: they say how far to trust a forecast.
"""

from dataclasses import replace

import numpy as np

from annotator.accounts.actors import Role, Status
from annotator.accounts.people import Person
from annotator.rubric import Dimension
from annotator.stats.pairs import Pairs, pair_agreement
from annotator.stats.resampling import Resampler
from annotator.stats.sampling import Unit
from annotator.study.rounds.design import Design, standardised
from annotator.study.rounds.forecast import Assumptions, forecast
from annotator.study.rounds.frame import Frame
from annotator.study.rounds.plan import RoundPlan
from annotator.transcript import WHOLE, Context

CORPUS, RUNS = 810, 60
PLAN = RoundPlan(size=100, raters_per_item=2, context=Context.WHOLE)
SCALE = Dimension(key="risk", label="Risk", min=1, max=10, higher_is="worse")
RATERS = tuple(Person(n, f"Rater {n}", Role.RATER, Status.ACTIVE, None, None) for n in (1, 2))
# The mean and standard deviation of a score before it is rounded and cut to the scale.
CORPORA = {"spread": (5.5, 2.0), "floor": (0.5, 4.0)}


def run(seed: int, mean: float, deviation: float, stratify: bool) -> tuple[float, float]:
    """The forecast width and the real one."""
    random = np.random.default_rng(seed)
    latent = 0.65**0.5 * random.normal(size=CORPUS) + 0.35**0.5 * random.normal(size=(3, CORPUS))
    judge, *raters = np.clip(np.round(mean + deviation * latent), 1, 10)
    units = tuple(Unit(str(n), WHOLE, str(judge[n]) if stratify else "") for n in range(CORPUS))
    frame = Frame(units, (), 0, {unit.conversation_id: 1 for unit in units})
    z_scores = (
        standardised({unit.key: judge[n] for n, unit in enumerate(units)}) if stratify else {}
    )
    design = Design(replace(PLAN, random_seed=seed), 1, (SCALE,), RATERS, None, frame, z_scores)
    draw, needs = design.draw()
    truth = float(np.mean([np.corrcoef(judge, each)[0, 1] for each in raters]))

    drawn = np.array([int(unit.conversation_id) for unit in draw.units])
    weights = [1 / draw.strata[unit.stratum].inclusion_probability for unit in draw.units]
    pairs = Pairs(
        np.concatenate([each[drawn] for each in raters]),
        np.tile(judge[drawn], 2),
        np.tile(np.arange(len(drawn)), 2),
        np.tile(weights, 2),
    )
    icc = pair_agreement(pairs, Resampler(seed, 500))["icc_a_1"]
    return forecast(design, draw, needs, Assumptions(truth)).weighted_width, icc.high - icc.low


def main() -> None:
    print(f"{'Scores':8}{'Sample':12}{'Forecast':>10}{'Real':>8}")
    for name, shape in CORPORA.items():
        for stratify in (False, True):
            expected, real = np.median(
                [run(seed, *shape, stratify) for seed in range(RUNS)], axis=0
            )
            print(f"{name:8}{'stratified' if stratify else 'even':12}{expected:10.2f}{real:8.2f}")


if __name__ == "__main__":
    main()
