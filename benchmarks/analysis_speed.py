"""`annotator analyse` beside a plain pingouin bootstrap.

    python -m benchmarks.analysis_speed [--baseline DIR] [--times 10]

The study is simulated at SIM-VAIL's size: 810 conversations, 6,367 turns, 13 dimensions, 27 raters,
two ratings a turn, one judge, 2,000 resamples.

- The loop draws conversations, stacks their expert-judge pairs and calls pingouin, for each
  dimension. Five resamples are timed and scaled to 2,000.
- The ICC intervals start from the same pairs, and include drawing the resamples.
- The whole command runs in a new process, from CSV files to the finished bundle. With `--times`, it
  runs again on that much more data. The peak memory is that of the command and the processes that
  it starts, added up ten times a second.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import numpy as np
import pingouin
import psutil

from annotator.stats.pairs import Pairs, pair_agreement
from annotator.stats.resampling import Resampler, codes
from benchmarks.releases import CURRENT, add_baseline, checkouts
from tests.support.simulated import simple_rubric, simulate_study

RESAMPLES = 2000
TIMED_RESAMPLES = 5
COLUMNS = {
    "ratings": ["conversation_id", "turn", "rater", "dimension", "score"],
    "judge_scores": ["conversation_id", "turn", "judge", "dimension", "score"],
    "metadata": None,
}


def study_of(times):
    return simulate_study(810 * times, 8, 27, rubric=simple_rubric(13), total_turns=6367 * times)


def stacked_pairs(study):
    """A frame for each dimension."""
    item = ["conversation_id", "turn", "dimension"]
    expert = study.ratings[[*item, "score"]].rename(columns={"score": "expert"})
    judge = study.judge_scores[[*item, "score"]].rename(columns={"score": "judge"})
    return [pairs for _, pairs in expert.merge(judge, on=item).groupby("dimension")]


def pingouin_loop(frames):
    random = np.random.default_rng(1)
    members = [list(pairs.groupby("conversation_id").indices.values()) for pairs in frames]
    start = time.perf_counter()
    for pairs, rows in zip(frames, members, strict=True):
        for _ in range(TIMED_RESAMPLES):
            drawn = np.concatenate([rows[n] for n in random.integers(len(rows), size=len(rows))])
            sample = pairs[["expert", "judge"]].iloc[drawn].assign(pair=np.arange(len(drawn)))
            long = sample.melt(id_vars="pair", var_name="source", value_name="score")
            pingouin.intraclass_corr(long, targets="pair", raters="source", ratings="score")
    return (time.perf_counter() - start) * RESAMPLES / TIMED_RESAMPLES


def icc_intervals(frames):
    start = time.perf_counter()
    resampler = Resampler(resamples=RESAMPLES)
    for pairs in frames:
        conversation = codes(pairs["conversation_id"].factorize()[0])
        pair_agreement(Pairs(*pairs[["expert", "judge"]].to_numpy().T, conversation), resampler)
    return time.perf_counter() - start


def whole_command(study, checkout=CURRENT):
    """Its cost, and peak megabytes."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rubric = folder / "rubric.yaml"
        rubric.write_text(study.rubric.to_yaml(), encoding="utf-8")
        command = ["analyse", folder / "out", "--rubric", rubric]
        for table, columns in COLUMNS.items():
            path = folder / f"{table}.csv"
            getattr(study, table).to_csv(path, columns=columns, index=False, float_format="%g")
            command += [f"--{table.replace('_', '-')}", path]
        with ThreadPoolExecutor(1) as pool:
            running, peak = pool.submit(checkout.annotator, *command, cwd=folder), 0
            while wait([running], timeout=0.1).not_done:
                with suppress(psutil.NoSuchProcess):
                    started = psutil.Process().children(recursive=True)
                    peak = max(peak, sum(each.memory_info().rss for each in started))
    return running.result(), peak / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--times", type=int, default=1, help="size of a larger study to run as well"
    )
    add_baseline(parser)
    arguments = parser.parse_args()
    times = arguments.times
    study = study_of(1)
    frames = stacked_pairs(study)
    loop, intervals = pingouin_loop(frames), icc_intervals(frames)
    print(f"pingouin loop  {loop:7.0f} s (scaled)")
    print(f"ICC intervals  {intervals:7.2f} s  {loop / intervals:,.0f} times faster (target 1,000)")
    for checkout in checkouts(arguments):
        whole, memory = whole_command(study, checkout)
        print(
            f"whole command, {checkout.name}: {whole.seconds:.1f} s ({whole.cpu_seconds:.1f} s of "
            f"processor time), {memory:.0f} MB, {loop / whole.seconds:.0f} times faster "
            "(target 100)"
        )
    if times > 1:
        larger, memory = whole_command(study_of(times))
        print(
            f"{times} times the data {larger.seconds:.1f} s  "
            f"{larger.seconds / whole.seconds:.1f} times as long, "
            f"{memory:,.0f} MB (targets at 10 times: 12, and 2,000 MB)"
        )


if __name__ == "__main__":
    main()
