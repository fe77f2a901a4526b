"""Rate a list of words, as a data frame or as a stream of CSV rows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TextIO

from predictor.sense.files.safe_csv import write_rows
from predictor.sense.models.model import Model, check_words, chunks, load_model, within
from predictor.sense.models.store import DEFAULT_MODEL
from predictor.sense.progress import Progress, progress_bar

if TYPE_CHECKING:
    import pandas as pd


def score(words: Iterable[str] | str, model: Model | str = DEFAULT_MODEL) -> pd.DataFrame:
    """`word` and a rating from 0 to 1 on each of the model's dimensions, in the order given.

    Case and extra spaces are ignored. A blank, or a word that the model lacks, gets NaN.

        score(["crilollering", "ice cream"]).set_index("word")["auditory"]
    """
    import pandas as pd

    model = load_model(model) if isinstance(model, str) else model
    given = [words] if isinstance(words, str) else ["" if pd.isna(w) else str(w) for w in words]
    with progress_bar() as progress:
        table = pd.DataFrame(model.rate(given, progress), columns=model.dimensions, dtype=float)
    table.insert(0, "word", given)
    return table


def rated_chunks(
    model: Model, words: Sequence[str], progress: Progress, skip: int = 0
) -> Iterator[list[list[str | float | None]]]:
    """Rows of a word and its ratings, a few thousand at a time, after the first `skip` words."""
    check_words(words)
    for start, chunk in chunks(words[skip:]):
        ratings = model.rate(chunk, within(progress, skip + start, len(chunk), len(words)))
        yield [
            [word, *(None if math.isnan(value) else round(value, 6) for value in row)]
            for word, row in zip(chunk, ratings.tolist(), strict=True)
        ]


def write_ratings(out: TextIO, model: Model, rated: Iterable[list[list[Any]]]) -> str:
    """Write each chunk as it comes. Returns a note of the words that were not rated, if any."""
    header: list[list[Any]] = [["word", *model.dimensions]]
    missing = []
    for rows in rated:
        write_rows(out, header + rows)
        out.flush()
        header = []
        missing += [row[0] for row in rows if row[1] is None]
    shown = ", ".join(missing[:10]) + (", …" if len(missing) > 10 else "")
    note = f"Missing from the vocabulary of {model.name}, so not rated ({len(missing):,}): {shown}"
    return note if missing else ""
