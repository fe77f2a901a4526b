"""Would another sample of people give the same item scores?"""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from analysis.stats.correlation import pearson
from analysis.stats.responses import Responses
from predictor.sense.questions.design import units_in

SPLITS = 200


def split_half(responses: Responses, splits: int = SPLITS, seed: int = 0) -> pd.DataFrame:
    """Per modality, the reliability of its items' scores.

    People are split in two at random, and the halves' mean marks are correlated over the items that
    both saw: for best-worst, that is the share of bests less the share of worsts.
    With r the mean over the splits, reliability = 2r / (1 + r) (Spearman and Brown),
    and 0 if r is negative. Its square root, `ceiling`, is the correlation that a perfect model
    could expect with these scores. It needs two people who judged the same items.

    >>> design = pd.DataFrame({"question": "Q1", "modality": "visual", "word": [*"abc"],
    ...                        "role": "target", "rating": 0.5})
    >>> trials = pd.DataFrame({"participant": [*"wxyz"], "question": "Q1", "picks": 1})
    >>> split_half(Responses.from_trials(design, trials))
      modality  reliability  ceiling
    0   visual          1.0      1.0
    """
    people = len(responses)
    halves = np.tile(np.arange(people) < people // 2, (splits, 1))
    first = np.random.default_rng(seed).permuted(halves, axis=1)
    unit, units = units_in(responses.design)
    places, shape = (responses.person, unit.astype(np.int32)[responses.row]), (people, len(units))
    shown = csr_array((np.ones(len(responses.row), np.float32), places), shape).T.tocsr()
    marks = csr_array((responses.mark.astype(np.float32), places), shape).T.tocsr()
    in_first = np.ascontiguousarray(first.T, np.float32)
    rows = []
    for modality, items in units.groupby("modality", sort=False):
        counts, totals = (_halves(each[items.index], in_first) for each in (shown, marks))
        one, other = totals / np.maximum(counts, 1)
        seen = counts.min(axis=0) > 0
        agreement = pearson(one, other, seen)[seen.sum(axis=1) >= 3]
        r = np.nan if np.isnan(agreement).all() else max(np.nanmean(agreement), 0)
        rows.append((modality, 2 * r / (1 + r)))
    table = pd.DataFrame(rows, columns=["modality", "reliability"])
    return table.assign(ceiling=np.sqrt(table["reliability"]))


def _halves(values: csr_array, in_first: np.ndarray) -> np.ndarray:
    """Sums per half, split and item, of values per item and person."""
    first = (values @ in_first).T.astype(float)
    return np.stack([first, values.sum(axis=1) - first])
