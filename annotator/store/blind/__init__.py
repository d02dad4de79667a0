"""The only queries that the rater's side may use. None reads a label, a seed or a judge's score.

Each names its columns, so a column added to a table reaches no rater by accident. Those
that every save runs are built once: building a statement takes longer than running it.
"""

from sqlalchemy import Connection

__all__ = ["Connection"]
