"""The studies that releases saved. Tests work on copies, since opening one may migrate it."""

import shutil
from pathlib import Path

FOLDERS = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))
NAMES = ["Simulated Alpha", "Simulated Beta", "Simulated Gamma", "Simulated Delta"]
TITLE = "Saved <i>study</i>"
LABEL = "Quality & care, 100% <b>$5-$10</b>"
# In replies, in a judge's reasons and in raters' notes.
AWKWARD = (
    '=HYPERLINK("x") <script>alert(1)</script> ![a](https://example.org/a.png) '
    "$5-$10 & 100% \\input{x} – שלום 🙂\nNA"
)


def saved_study(destination, folder=FOLDERS[0]):
    return Path(shutil.copy(folder / "study.db", destination / "saved.db"))
