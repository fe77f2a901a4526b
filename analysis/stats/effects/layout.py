"""One model's data: a cell for each mark, or for a person's marks of one item."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy import sparse

from analysis.stats.effects.coding import Term
from analysis.stats.effects.sample import Sample
from analysis.stats.effects.sums import indicators, means, pooled
from analysis.stats.groups import groups_of, is_within


def compared(sample: Sample, kept: np.ndarray, columns: np.ndarray, item: np.ndarray) -> np.ndarray:
    """Where marks are relative: how far each item stands above its questions' means, on average.

    One value for each item keeps its partners' own effects from passing for many observations.
    """
    times = sample.times[kept]
    among = groups_of(sample.question[kept] * sample.task.relative)
    return means(item, columns - means(among, columns, times), times)


class Replicates(NamedTuple):
    """The items that one term's effect is generalised over."""

    item: np.ndarray
    """For each cell."""
    ties: sparse.csr_array
    """The covariance of their errors, which sum to zero within a question."""
    fitted: int
    """The degrees of freedom that fixed effects use."""
    held: int
    """Those used by words or cues that each hold several of the items."""

    @property
    def df(self) -> float:
        """From Box's number of independent items. If none recurs, that is items less questions."""
        independent = self.ties.trace() ** 2 / (self.ties.data**2).sum()
        return float(independent * (1 - self.held / self.ties.shape[0]) - self.fitted)


class Layout:
    def __init__(
        self, sample: Sample, kept: np.ndarray, terms: dict[str, Term], sloped: Collection[str]
    ) -> None:
        """`kept` marks the sample's rows that the terms have. People differ in those `sloped`."""
        self._sample, self._kept, relative = sample, kept, sample.task.relative
        self.logit = sample.logit
        self._question = groups_of(sample.question[kept])
        self._unit = unit = groups_of(*(term.item for term in terms.values()))
        pairs = self.logit and (sample.options[kept] == 2).all()
        self._used = self._one_of_each_pair(terms) if pairs else np.ones(len(unit), bool)
        self.paired = not self._used.all()

        units = np.full(len(kept), -1)
        units[kept] = np.where(self._used, unit, -1)
        at = units[sample.row] >= 0
        cells = sample.person[at], units[sample.row[at]], sample.mark[at], sample.count[at]
        # Counts say all that choices do.
        if self.logit or sample.batches:
            cells = pooled(*cells)
        person, of_cell = cells[:2]
        self.mark: np.ndarray = cells[2]
        self.count: np.ndarray = cells[3]
        self.person = groups_of(person)
        self.people = self.person.max() + 1
        self._row = row = np.unique(unit, return_index=True)[1][of_cell]

        def in_cells(columns: np.ndarray, item: np.ndarray) -> np.ndarray:
            # In a pair, the log odds follow the difference, not the distance from the mean.
            return compared(sample, kept, columns, item)[row] * (1 + pairs)

        ones = np.ones((len(row), 1))
        fixed = [in_cells(term.fixed, term.item) for term in terms.values()]
        places = np.cumsum([0, *(each.shape[1] for each in fixed)])
        self.columns = {name: np.arange(*places[at : at + 2]) for at, name in enumerate(terms)}
        fixed += [] if self.paired else [ones, *self._chance(np.hstack([*fixed, ones]))]
        self.fixed = np.hstack(fixed)

        self.own: dict[str | None, np.ndarray] = {}
        """What each person has an effect of. None is their mean."""
        free = sample.times[kept] @ (1 - relative / sample.options[kept])
        if free > 1.5 * self.people and (len(row) > self.people or self.paired):
            self.own |= {} if relative else {None: ones}
            for name in sloped:
                columns = in_cells(terms[name].own, terms[name].item)
                if relative or not np.allclose(columns, means(self.person, columns, self.count)):
                    self.own[name] = columns

        self.terms, self._outer = terms, self._outer_groupings(terms)
        every = [*(term.item for term in terms.values()), *self._outer]
        distinct = {codes.tobytes(): codes for codes in (groups_of(each[row]) for each in every)}
        self.groupings = [codes for codes in distinct.values() if codes.max() > 1]
        """The items that vary at random. Two are too few to have a variance."""

    def _one_of_each_pair(self, terms: dict[str, Term]) -> np.ndarray:
        """If two items always face each other, one's marks say everything. Else all are used."""
        everything = np.ones(len(self._unit), bool)
        order = np.argsort(self._question, stable=True)
        partner = np.empty_like(order)
        partner[order] = order.reshape(-1, 2)[:, ::-1].ravel()
        if not all(is_within(term.item, term.item[partner]) for term in terms.values()):
            return everything
        item = min((term.item for term in terms.values()), key=np.max)
        return item < item[partner] if (item != item[partner]).all() else everything

    def _chance(self, fixed: np.ndarray) -> list[np.ndarray]:
        """Questions may differ in how many of their options are marked."""
        sample, times = self._sample, self._sample.times
        if not sample.task.relative:
            return []
        chance = means(sample.question, sample.mean_marks[:, None], times)[self._kept]
        column = means(self._unit, chance, times[self._kept])[self._row]
        rest = column - fixed @ np.linalg.lstsq(fixed, column)[0]
        return [column] if np.abs(rest).max() > 1e-6 else []

    def _outer_groupings(self, terms: dict[str, Term]) -> list[np.ndarray]:
        """Words and cues that each hold several of the model's items."""
        items, relative = self._sample.items, self._sample.task.relative
        varies = {"word": not self.paired, "cue": not relative and "cue" in items}
        found = [groups_of(items[name][self._kept]) for name in varies if varies[name]]
        return [
            codes
            for codes in found
            if is_within(self._unit, codes)
            and not any(np.array_equal(codes, term.item) for term in terms.values())
        ]

    def replicates(self, name: str) -> Replicates:
        item, times = self.terms[name].item, self._sample.times[self._kept]
        relative = self._sample.task.relative
        fitted = (not relative) + sum(
            len(term.labels) for term in self.terms.values() if is_within(item, term.item)
        )
        held = max((codes.max() for codes in self._outer if is_within(item, codes)), default=0)
        if self.paired or not relative:
            of_cell = groups_of(item[self._row])
            return Replicates(of_cell, indicators(np.arange(of_cell.max() + 1)), fitted, held)
        roots = np.sqrt(times / self._sample.options[self._kept] / np.bincount(item, times)[item])
        shown = sparse.csr_array((roots, (self._question, item)))
        ties = indicators(np.arange(item.max() + 1)) - shown.T @ shown
        return Replicates(item[self._row], ties, fitted, held)
