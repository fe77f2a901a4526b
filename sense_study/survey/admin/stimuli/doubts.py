"""A design's words in the order in which to read them."""

from collections.abc import Sequence
from math import inf

from predictor.sense.questions.design import Row

ODD = 0.05
"""A word looks odd if fewer than this share of real words are less word-like."""


def by_doubt(rows: Sequence[Row]) -> list[Row]:
    """A row for each word, the one where it is most doubtful. Unmeasured words keep their order."""
    marked = [row | {"odd": row.get("wordlikeness", ODD) < ODD} for row in rows]
    first: dict[str, Row] = {}
    for row in sorted(marked, key=_doubt, reverse=True):
        first.setdefault(row["word"], row)
    return list(first.values())


def _doubt(row: Row) -> tuple[bool, bool, float]:
    return bool(row.get("giveaway")), row["odd"], row.get("resemblance", -inf)
