"""Rounds: planning a sample, sharing it among raters, and following their progress."""
