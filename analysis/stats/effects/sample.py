"""One dimension's answers, reduced once to what each of its models needs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from analysis.stats.effects.reml import ItemProducts, Products
from analysis.stats.responses import Responses
from predictor.sense.questions.design import units_in


class Sample:
    """Where a question's marks sum to a constant, only their differences are data.

    So marks and predictors are then centred within each answer, which has one row fewer than it has
    options. `items` are the design's rows that were judged, and predictors come by those rows.
    """

    def __init__(self, responses: Responses, at: np.ndarray) -> None:
        """`at` has the places in the responses' arrays."""
        self._responses, self._at, self.task = responses, at, responses.task
        mark = responses.mark[at].astype(float)
        person = pd.factorize(responses.person[at])[0]
        row, rows = pd.factorize(responses.row[at], sort=True)
        self._row, self.items = row, responses.design.iloc[rows]
        starts = np.flatnonzero(np.diff(responses.trial[at], prepend=-1))
        sizes = np.diff(starts, append=len(at))
        self.people, self.answers = int(person.max(initial=-1)) + 1, len(starts)
        self.units = len(units_in(self.items)[1])
        self.rows = len(at) - self.task.relative * self.answers
        self.most_rows = np.bincount(person[starts], sizes - self.task.relative).max(initial=0)
        """From one person."""
        if not self.rows:
            return

        # A page is a set of options: a question, less any that were left out.
        tickets = np.random.default_rng(0).integers(2**64, size=len(rows), dtype=np.uint64)
        page_tickets = np.add.reduceat(tickets[row], starts)
        _, first, page = np.unique(page_tickets, return_index=True, return_inverse=True)
        self._page_sizes = sizes[first]
        self._page = np.arange(len(first)).repeat(self._page_sizes)
        offsets = np.cumsum(self._page_sizes) - self._page_sizes
        option = np.arange(len(at)) + (offsets[page] - starts).repeat(sizes)
        self._shown = np.empty(len(self._page), int)
        self._shown[option] = row
        self._pages = _indicators(self._page)

        if self.task.relative:
            mark -= (np.add.reduceat(mark, starts) / sizes).repeat(sizes)
        else:
            mark -= mark.mean()
        shape = self.people, len(self._shown)
        self._marks = sparse.csr_array((mark, (person, option)), shape)
        self._squares = mark @ mark
        self._counts, self._totals = np.bincount(option), np.bincount(option, mark)

        met = np.zeros(self.people, np.uint64)
        np.add.at(met, person[starts], page_tickets)
        _, first, group, self._sizes = np.unique(
            met, return_index=True, return_inverse=True, return_counts=True
        )
        self._group, self._groups = group, _indicators(group).T
        self._met = sparse.csr_array((np.ones(len(at)), (person, option)), shape)[first]

        self.groupings = _groupings(self.items, self.task.relative)
        parts = [_indicators(codes[self._shown]) for codes in self.groupings.values()]
        self._z = sparse.hstack(parts, format="csr")
        weighted = self._z.T.multiply(self._counts).tocsr()
        gram = weighted @ self._z
        if self.task.relative:
            means = (self._pages.T @ self._z).multiply(1 / self._page_sizes[:, None])
            gram = gram - weighted @ self._pages @ means
        variance_of = np.arange(len(parts)).repeat([part.shape[1] for part in parts])
        self._items = ItemProducts(gram.tocsr(), variance_of)

    def where(self, kept: np.ndarray) -> Sample:
        """Only these of the `items`, and only answers that still say something about them."""
        if kept.all():
            return self
        at = self._at[kept[self._row]]
        trial = self._responses.trial[at]
        return Sample(self._responses, at[np.bincount(trial)[trial] > self.task.relative])

    def spread(self, columns: np.ndarray) -> np.ndarray:
        """The columns' sums of squares and products, in what the answers can compare."""
        shown = self._compared(columns)
        shown = shown - self._counts @ shown / self._counts.sum()
        return shown.T * self._counts @ shown

    def varies_within_people(self, columns: np.ndarray) -> bool:
        shown = self._compared(columns)
        sums, squares = self._met @ shown, self._met @ shown**2
        return bool((squares - sums**2 / self._met.sum(axis=1)[:, None] > 1e-9).any())

    def products(self, fixed: np.ndarray, own: np.ndarray, variance_of: np.ndarray) -> Products:
        """For these columns of X, and those of W, which each person has an effect of."""
        x, w = self._compared(fixed), self._compared(own)
        groups, width, roots = len(self._sizes), w.shape[1], np.sqrt(self._sizes)
        sums = np.column_stack([x * self._counts[:, None], self._totals])
        square = np.vstack([x.T @ sums, np.append(self._totals @ x, self._squares)])

        wy = self._marks @ w
        mean = self._groups @ wy / self._sizes[:, None]
        apart = wy - mean[self._group]
        wx = _outer_sums(self._met, w, x)
        wf = np.concatenate([wx, mean[:, :, None]], axis=2) * roots[:, None, None]

        met = self._met.tocoo()
        values = (met.data * roots[met.row])[:, None] * w[met.col]
        places = (met.row[:, None] * width + np.arange(width)).ravel(), met.col.repeat(width)
        weights = sparse.csr_array((values.ravel(), places), (groups * width, len(w)))
        return Products(
            rows=self.rows,
            items=self._items,
            item_fixed=self._z.T @ sums,
            fixed=square,
            people=_outer_sums(self._met, w, w),
            people_items=weights @ self._z,
            people_fixed=wf.reshape(groups * width, len(square)),
            sizes=self._sizes,
            scatter=_outer_sums(self._groups, apart, apart),
            variance_of=variance_of + len(self.groupings),
        )

    def _compared(self, columns: np.ndarray) -> np.ndarray:
        shown = columns[self._shown]
        if not self.task.relative:
            return shown
        return shown - (self._pages.T @ shown / self._page_sizes[:, None])[self._page]


def samples(responses: Responses) -> Iterator[tuple[str, Sample]]:
    """Each dimension's, in the order of the design."""
    codes, names = pd.factorize(responses.design["modality"])
    dimension = codes.astype(np.int16)[responses.row]
    for code, name in enumerate(names):
        yield name, Sample(responses, np.flatnonzero(dimension == code))


def _groupings(items: pd.DataFrame, relative: bool) -> dict[str, np.ndarray]:
    """What has a random effect besides people. Under cues, an item's own appeal does too."""
    unit, units = units_in(items)
    found = {"items": unit}
    for name, column in {"options": "word", "cues": "cue"}.items():
        if "cue" in items and not (relative and column == "cue"):
            codes, levels = pd.factorize(items[column], use_na_sentinel=False)
            if 1 < len(levels) < len(units):
                found[name] = codes
    return found


def _indicators(codes: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(codes)), codes, np.arange(len(codes) + 1)))


def _outer_sums(weights: Any, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """For each row of `weights`, Σ weight · one' other over the rows of those two."""
    sums = np.empty((weights.shape[0], one.shape[1], other.shape[1]))
    for at, column in enumerate(one.T):
        sums[:, at] = weights @ (column[:, None] * other)
    return sums
