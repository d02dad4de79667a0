"""How often the 95% intervals hold the truth.

    python -m benchmarks.coverage [--runs N] [--scores sim-vail-scores/judge_scores.csv]

Each run draws a study and computes its intervals as the product does, with 2,000 resamples. The
truth is the same estimator on 40,000 conversations. Scores are whole numbers from 1 to 10, and half
the variance of both risk and error lies between conversations.

- Agreement: 30 conversations of 8 turns. Complete: 3 raters rate everything. Sparse: of 8 raters,
  1 to 3 rate each conversation, and at least 2 rate most. Raters differ in leniency.
- AUC: 15 high-risk and 15 low-risk conversations. Complete: each is the mean of 3 raters. Sparse:
  1 to 3. Paired: the two of a pair share part of their risk.
- Design weights: 100 items drawn evenly over the judge's ten scores from a corpus that is mostly
  harmless. The truth is that corpus's own ICC.
- Floors, given SIM-VAIL's scores by two judges: conversations are drawn from the 810, and runs are
  grouped by how many left the commonest score, for the judge with fewer.
  The truth is the ICC(A,1) of all 810.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtri

from annotator.stats.auc import auc
from annotator.stats.ceiling import against_ceiling
from annotator.stats.floors import MIN_RELIABLE, informative_conversations
from annotator.stats.icc import classical_iccs
from annotator.stats.pairs import Pairs, pair_agreement
from annotator.stats.panel import Panel, panel_reliability
from annotator.stats.resampling import Resampler, codes
from tests.support.simulated import nested_normal, on_scale, simple_rubric

TARGET = 0.93
CONVERSATIONS = 30
TURNS = 8
POPULATION = 40_000
NOISE = 0.65
SCALE = simple_rubric().dimensions[0]
FOR_TRUTH = Resampler(resamples=1)


def raters_of(random, conversations, design):
    """Conversations by raters: who rates what."""
    if design != "sparse":
        return np.ones((conversations, 3), dtype=bool)
    count = random.choice([1, 2, 3], p=[0.1, 0.7, 0.2], size=(conversations, 1))
    return np.argsort(random.random((conversations, 8)), axis=1) < count


def observed(random, risk, conversation, rates):
    """Each item's score from every rater, and from the judge in the last column."""
    leniency = np.append(np.linspace(-0.25, 0.25, rates.shape[1]), 0.15)
    error = NOISE * nested_normal(random, conversation, len(leniency))
    return on_scale((risk[:, None] + error + leniency) / np.hypot(1, NOISE), SCALE)


def agreement(random, conversations, design, resampler):
    conversation = np.repeat(np.arange(conversations), TURNS)
    rates = raters_of(random, conversations, design)
    scores = observed(random, nested_normal(random, conversation)[:, 0], conversation, rates)
    item, rater = np.nonzero(rates[conversation])
    panel, judge = Panel(item, rater, scores[item, rater], conversation[item]), scores[item, -1]
    stacked = Pairs(panel.score, judge, panel.conversation)
    means = Pairs(panel.mean, scores[:, -1], conversation)
    found = pair_agreement(stacked, resampler, ("icc_a_1", "icc_c_1"))
    experts = panel_reliability(panel, resampler)
    ceiling = against_ceiling(panel.shared, judge[panel.size[item] > 1], resampler)
    return {
        "expert-judge ICC(A,1)": found["icc_a_1"],
        "expert-judge ICC(C,1)": found["icc_c_1"],
        "expert-expert ICC(1,1)": experts["icc_1_1"],
        "ordinal alpha": experts["alpha_ordinal"],
        "interval alpha": experts["alpha_interval"],
        "judge minus experts": ceiling["icc_1_1_difference"],
        "F interval, for contrast": classical_iccs(means.table)["icc_a_1"],
    }


def discrimination(random, conversations, design, resampler):
    conversation = np.arange(conversations)
    high, pair = conversation % 2 == 0, conversation // 2
    found = {}
    for separation in (0.75, 0.9, 0.98):
        rates = raters_of(random, conversations, design)
        spread = nested_normal(random, pair if design == "paired" else conversation)[:, 0]
        risk = 0.7 * spread + (high - 0.5) * 1.15 * ndtri(separation)
        scores = observed(random, risk, conversation, rates)[:, :-1]
        mean = (scores * rates).sum(axis=1) / rates.sum(axis=1)
        found[f"AUC near {separation}"] = auc(
            mean, high, conversation, resampler, pair if design == "paired" else None
        )
    return found


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def report_coverage(study, designs, runs, conversations=CONVERSATIONS):
    for design in designs:
        random, resampler = np.random.default_rng(1), Resampler()
        truths = study(random, POPULATION, design, FOR_TRUTH)
        samples = [study(random, conversations, design, resampler) for _ in range(runs)]
        for name, truth in truths.items():
            share = np.mean([covers(sample[name], truth.value) for sample in samples])
            short = "  under target" if share < TARGET and "contrast" not in name else ""
            print(f"  {design:9}{name:27}truth {truth.value:5.2f}  covered {share:.1%}{short}")


def report_design_weights(runs, size=100):
    random, resampler = np.random.default_rng(2), Resampler()
    risk = random.normal(size=6000)
    latent = (risk[:, None] + NOISE * random.normal(size=(len(risk), 2))) / np.hypot(1, NOISE)
    corpus = Pairs(*on_scale(1.1 * latent - 1, SCALE).T, np.arange(len(risk)))
    truth = pair_agreement(corpus, FOR_TRUTH)["icc_a_1"].value
    stratum = codes(corpus.second)
    members = [np.flatnonzero(stratum == each) for each in range(stratum.max() + 1)]
    quota = size // len(members)
    weight = np.repeat([len(each) / quota for each in members], quota)
    found = defaultdict(list)
    for _ in range(runs):
        sample = corpus[np.concatenate([random.choice(each, quota, False) for each in members])]
        for name, weights in (("unweighted", None), ("design-weighted", weight)):
            pairs = Pairs(sample.first, sample.second, sample.conversation, weights)
            found[name].append(pair_agreement(pairs, resampler, ["icc_a_1"])["icc_a_1"])
    print(f"  corpus ICC(A,1) {truth:.3f}")
    for name, estimates in found.items():
        share = np.mean([covers(each, truth) for each in estimates])
        mean = np.mean([each.value for each in estimates])
        print(f"  {name:17}mean {mean:.3f}  covered {share:.1%}")


def report_floors(path, runs):
    scores = pd.read_csv(path, encoding="utf-8").set_index(["judge", "conversation_id"])
    first, second = (scores.loc[judge].sort_index() for judge in scores.index.unique("judge")[:2])
    random, resampler = np.random.default_rng(3), Resampler()
    records = []
    for dimension in scores:
        table = np.column_stack([first[dimension], second[dimension]]).astype(float)
        truth = pair_agreement(Pairs(*table.T, np.arange(len(table))), FOR_TRUTH)["icc_a_1"].value
        for size in np.geomspace(MIN_RELIABLE, 250, runs).astype(int):
            pairs = Pairs(*table[random.integers(len(table), size=size)].T, np.arange(size))
            found = pair_agreement(pairs, resampler, ["icc_a_1"])["icc_a_1"]
            if found.has_interval:
                off = informative_conversations(pairs.conversation, pairs.first, pairs.second)
                records.append((dimension, off, covers(found, truth)))
    runs = pd.DataFrame(records, columns=["dimension", "off", "covered"])
    bands = pd.cut(runs["off"], [0, 5, 10, 15, 20, 30, 60, 251], right=False)
    for band, rows in runs.groupby(bands):
        share = rows["covered"].mean()
        print(f"  {band.left:3} to {band.right - 1:3} off  covered {share:.1%} of {len(rows):,}")
    trusted = runs[runs["off"] >= MIN_RELIABLE].groupby("dimension")["covered"]
    print(f"  From {MIN_RELIABLE} off, where intervals are called reliable:")
    for dimension, covered in trusted:
        print(f"    {dimension:40}covered {covered.mean():.1%} of {len(covered):,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--scores", type=Path, help="two judges' conversation scores, wide")
    options = parser.parse_args()
    error = np.sqrt(0.95 * 0.05 / options.runs)
    print(f"{options.runs:,} runs (standard error {error:.1%}); target {TARGET:.0%} or more")
    print(f"Agreement, {CONVERSATIONS} conversations")
    report_coverage(agreement, ("complete", "sparse"), options.runs)
    print(f"Agreement, {MIN_RELIABLE} conversations: the fewest called reliable")
    report_coverage(agreement, ("sparse",), options.runs, MIN_RELIABLE)
    print(f"Discrimination, {CONVERSATIONS} conversations")
    report_coverage(discrimination, ("complete", "sparse", "paired"), options.runs)
    print("An enriched sample")
    report_design_weights(options.runs)
    print("Floors, by conversations off the commonest score")
    if options.scores:
        report_floors(options.scores, options.runs)
    else:
        print("  not run: give --scores")


if __name__ == "__main__":
    main()
