"""What could tell targets from distractors, other than their rating."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from predictor.sense.selection import constraints
from predictor.sense.words.ngrams import family_marks, runs
from predictor.sense.words.spellings import edit_distances


def ending_matrix(words: Sequence[str], form: str = "") -> sparse.csc_array:
    """A row per ending and a column per word: 1 where the word has that ending."""
    endings = [
        word[-n:] if len(word) >= n else "" for word in words for n in constraints.ENDING_LENGTHS
    ]
    codes, names = pd.factorize(np.array(endings, dtype=object))
    counted = np.array(
        [bool(name) and not constraints.is_part_of_form(name, form) for name in names]
    )
    starts = np.arange(0, len(codes) + 1, len(constraints.ENDING_LENGTHS))
    return sparse.csc_array((counted[codes].astype(int), codes, starts), (len(names), len(words)))


def near_twins(words: Sequence[str], others: Sequence[str]) -> np.ndarray:
    """True for each pair that lies within two edits."""
    edits = constraints.TWIN_EDITS
    return edit_distances(words, others, score_cutoff=edits) <= edits


def same_seed(seeds: Sequence[str], others: Sequence[str]) -> np.ndarray:
    """True for each pair made from one seed word. An empty seed is unknown and matches none."""
    column = np.array(seeds, dtype=str)[:, None]
    return (column == np.array(others, dtype=str)) & (column != "")


def same_family(words: Sequence[str], others: Sequence[str]) -> np.ndarray:
    """True for each pair that shares its first four letters, or any five in a row."""
    marks = holders([family_marks(word) for word in (*words, *others)])
    return (marks[:, : len(words)].T @ marks[:, len(words) :]).toarray() > 0


def cues(words: pd.DataFrame) -> list[list[str]]:
    """What people may go by in each word: its first three letters, any four, or what it recalls."""
    recalls = words["recalls"].tolist() if "recalls" in words else [""] * len(words)
    return [
        [*dict.fromkeys(runs(f" {word}", 4, 4)), *[f"={real}"] * bool(real)]
        for word, real in zip(words["word"].tolist(), recalls, strict=True)
    ]


def holders(marks: Sequence[list[str]]) -> sparse.csc_array:
    """A row per mark and a column per word: 1 where the word has that mark."""
    codes, names = pd.factorize(np.array([mark for some in marks for mark in some], dtype=object))
    starts = np.cumsum([0, *map(len, marks)])
    return sparse.csc_array((np.ones(len(codes), int), codes, starts), (len(names), len(marks)))


def worn(marks: Sequence[list[str]], taken: Sequence[list[str]], uses: int) -> np.ndarray:
    """True for each word with a mark that so many of the `taken` words already have."""
    counts = Counter(mark for some in taken for mark in some)
    spent = {mark for mark, count in counts.items() if count >= uses}
    return np.array([not spent.isdisjoint(some) for some in marks], bool)


def standardised_gap(targets: np.ndarray, distractors: np.ndarray) -> np.ndarray:
    """Cohen's d along the last axis: the difference in means over the pooled SD."""
    t, d = targets.shape[-1], distractors.shape[-1]
    gap = targets.mean(axis=-1) - distractors.mean(axis=-1)
    squares = t * targets.var(axis=-1) + d * distractors.var(axis=-1)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(
            np.abs(gap) < constraints.ROUNDING, 0.0, gap / np.sqrt(squares / (t + d - 2))
        )
