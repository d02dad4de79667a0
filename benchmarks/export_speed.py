"""Processor time of the demo's export, and anything in a baseline's bundle that ours lacks.

python -m benchmarks.export_speed [--baseline DIR] [--study FILE]
"""

import argparse
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.releases import add_baseline, checkouts

RUNS = 5


def contents(bundle: Path) -> set[str]:
    """Every file, sheet, column and statistic. A figure's number may change, but not its name."""
    found = {f"file {path.name}" for path in bundle.iterdir()}
    found |= {f"figure {path.name.partition('-')[2]}" for path in bundle.glob("figures/*")}
    tables = {path.name: pd.read_csv(path, nrows=0) for path in bundle.glob("*.csv")}
    tables |= pd.read_excel(bundle / "statistics.xlsx", sheet_name=None, nrows=0)
    found |= {f"column {column} of {name}" for name, table in tables.items() for column in table}
    rows = pd.read_csv(bundle / "statistics.csv", dtype=str, keep_default_na=False)
    # An archetype is named from its course, so its name is a finding and no part of the layout.
    rows.loc[rows["analysis"] == "archetypes", "group"] = ""
    names = rows.loc[:, :"statistic"].itertuples(index=False)
    return found | {f"statistic {' '.join(filter(None, each))}" for each in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_baseline(parser)
    parser.add_argument(
        "--study", type=Path, help="A study that the baseline can open. Default: its demo."
    )
    arguments = parser.parse_args()
    compared = checkouts(arguments)
    with TemporaryDirectory() as name:
        folder, study = Path(name), arguments.study
        if study is None:
            study = folder / "demo.db"
            compared[0].annotator("demo", "--no-serve", "--db", study)
        copies = {each: shutil.copy(study, folder / f"{each.name}.db") for each in compared}
        for checkout, copy in copies.items():
            # The first opening may upgrade the file, which happens once and is no part of export.
            checkout.annotator("status", "--db", copy)
        # They take turns, since a shared machine's speed drifts.
        turns = [
            [
                each.annotator("export", folder / f"{each.name} {run}", "--db", copy).cpu_seconds
                for each, copy in copies.items()
            ]
            for run in range(RUNS)
        ]
        held = [contents(folder / f"{each.name} 0") for each in compared]
    seconds = [median(runs) for runs in zip(*turns, strict=True)]
    for checkout, each in zip(compared, seconds, strict=True):
        print(f"{checkout.name}: {each:.1f} s of processor time, the median of {RUNS} runs")
    if arguments.baseline:
        lost = sorted(held[0] - held[1])
        print(f"This code takes {seconds[1] / seconds[0]:.2f} of the baseline's processor time.")
        print(
            f"Of the baseline's {len(held[0]):,} parts it lacks {len(lost):,}.",
            *lost[:20],
            sep="\n",
        )
        sys.exit(bool(lost))


if __name__ == "__main__":
    main()
