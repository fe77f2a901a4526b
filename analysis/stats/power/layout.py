"""How precisely one dimension's questions can measure an effect."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import cg

from analysis.stats.cause import standardised
from analysis.stats.effects.coding import terms_of
from analysis.stats.effects.sums import indicators
from analysis.stats.effects.terms import Variable, main_model, variable
from analysis.stats.power.plan import tests_in
from analysis.stats.power.spread import Spread
from predictor.sense.errors import SenseError
from predictor.sense.questions.design import task_of
from predictor.sense.wording import listing

_NOTHING = 1e-9


class Precision(NamedTuple):
    """The variance that each source adds to the estimate, and what there is to estimate it from."""

    items: float
    slopes: float
    residual: float
    item_df: int
    people: int
    terms: int
    """The test's own degrees of freedom: above 1 for three or more categories."""


class Layout:
    """The effect lies along `z`. `columns` has that, and then the model's other variables."""

    def __init__(
        self, rows: pd.DataFrame, z: np.ndarray, variables: list[Variable], share: float
    ) -> None:
        """These `rows` are this `share` of their dimension."""
        self.rows, self.share, self.relative = rows, share, task_of(rows).relative
        tested, *others = terms_of(variables, rows, self.relative).values()
        self.terms, columns = len(tested.labels), np.column_stack([z, *(t.fixed for t in others)])
        self.question = pd.factorize(rows["question"])[0]
        self.questions = int(self.question.max()) + 1
        self._asks, self.holds = indicators(self.question), indicators(tested.item)
        self._sizes = np.bincount(self.question)
        self._members = self._asks.T @ self.holds
        self.columns = self.centred(columns)

    def centred(self, columns: np.ndarray) -> np.ndarray:
        """Among what a mark compares: a question's options, or else all the items."""
        if not self.relative:
            return columns - columns.mean(axis=0)
        return columns - (self._asks.T @ columns / self._sizes[:, None])[self.question]

    def gram(self, answers: np.ndarray) -> tuple[sparse.csr_array, int]:
        """The items' cross-products and their rank, given each question's number of answers."""
        judged = self._members.T @ answers
        gram, rank = sparse.diags_array(judged).tocsr(), np.count_nonzero(judged) - 1
        if self.relative:
            gram = gram - self._members.T.multiply(answers / self._sizes) @ self._members
            gram.eliminate_zeros()
            rank = len(judged) - connected_components(gram, directed=False)[0]
        return gram, int(rank)

    def precision(self, spread: Spread, people: int, asked: int) -> Precision | None:
        """By generalised least squares, with answers spread evenly. None if there is no test."""
        pages = min(asked * self.share, self.questions)
        each, more = divmod(round(people * pages), self.questions)
        answers = each + (np.random.default_rng(0).permutation(self.questions) < more)
        # A person's own mean cancels from the comparisons that they make themselves.
        within = (1 - 1 / pages) / (1 - 1 / self.questions) if pages > 1 else 0
        alone = spread.residual_along
        noise = 1 / (within / alone + (1 - within) / (alone + pages * spread.means))
        gram, rank = self.gram(answers)
        weighted = self.columns * answers[self.question, None]
        plain, totals = weighted.T @ self.columns, self.holds.T @ weighted
        item_df = rank - self.terms - (len(plain) - 1)
        if people < 2 or item_df < 1 or _own(plain) <= _NOTHING * plain[0, 0]:
            return None
        system = gram + sparse.eye_array(len(totals)) * noise / max(spread.items, _NOTHING)
        absorbed = [totals.T @ cg(system, total, rtol=1e-8)[0] for total in totals.T]
        residual, both = noise / _own(plain), noise / _own(plain - np.array(absorbed))
        slopes = spread.slopes / people
        return Precision(both - residual, slopes, residual, item_df, people, self.terms)


def layouts(design: pd.DataFrame, predictors: Sequence[str]) -> list[Layout]:
    """Of the dimensions that can test the first predictor, in a model with the rest.

    As in the report, a study of forms tests each form apart, unless predictors are named.
    """
    tests = tests_in(design, predictors)
    if not (predictors := main_model(design, predictors)):
        raise SenseError(
            "These items have no rating or role, so there is no effect to find until you name a "
            "variable.",
            "predictor",
        )
    variables = [variable(design, name) for name in predictors]
    known = np.logical_and.reduce([each.values.notna() for each in variables])
    z, found = standardised(design, predictors[0]), []
    sizes = design.loc[known, "modality"].value_counts()
    for (dimension, *_), rows in design[known].groupby(tests, sort=False):
        layout = Layout(rows, z[rows.index], variables, len(rows) / sizes[dimension])
        if _own(layout.columns.T @ layout.columns) > _NOTHING * len(rows):
            found.append(layout)
    if not found:
        where = "within any question" if task_of(design).relative else "among the items"
        apart = f", apart from {listing(predictors[1:])}" if predictors[1:] else ""
        raise SenseError(
            f"No effect of {predictors[0]} could be tested, as it does not vary {where}{apart}."
        )
    return found


def _own(products: np.ndarray) -> float:
    """The first column's sum of squares, less what the others explain."""
    shared = products[0, 1:]
    return products[0, 0] - shared @ np.linalg.pinv(products[1:, 1:], _NOTHING) @ shared
