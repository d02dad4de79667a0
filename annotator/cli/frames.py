"""Printing a worded data frame."""

from __future__ import annotations

from typing import TYPE_CHECKING

from annotator.cli.common import say, show_table

if TYPE_CHECKING:
    import pandas as pd


def show_frame(frame: pd.DataFrame, title: str = "") -> None:
    """Prints nothing for a frame without rows."""
    if len(frame):
        if title:
            say(f"\n{title}")
        cells = frame.astype(object).where(frame.notna(), "")
        show_table(list(frame.columns), cells.itertuples(index=False))
