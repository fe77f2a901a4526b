"""A linear mixed model's REML fit and Satterthwaite's tests, from cross-products alone.

y = Xβ + Zu + Wb + e, where u holds the items' effects and b the people's. Each random column has a
variance, given as its ratio to the variance of e. The results are those of lme4 and lmerTest. Those
work through every answer at each step, which is too slow for a report's 200 models.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, optimize, sparse

_FLOOR, _CEILING = 1e-7, 25.0
"""Bounds on log(1 + ratio · answers per level), which the criterion is nearly quadratic in."""
_STEP = 1e-6
_FLAT = 1e-5
_SETTLED = 0.01
"""The largest slope of the criterion, per standard error or so, that counts as its minimum."""
_DENSE_CELLS = 4_000_000


class FitError(Exception):
    """The criterion has no minimum, or the search did not reach it."""


class ItemProducts:
    """Z'Z, which all the models of one set of answers share."""

    def __init__(self, gram: sparse.csr_array, variance_of: np.ndarray) -> None:
        """`variance_of` says which variance each column has, from 0."""
        self.gram, self.variance_of = gram, variance_of

    @cached_property
    def spectrum(self) -> tuple[np.ndarray, Any]:
        """The eigenvalues and eigenvectors. Items that are judged alone need no turning."""
        diagonal = self.gram.diagonal()
        if self.gram.count_nonzero() == np.count_nonzero(diagonal):
            return diagonal, sparse.eye_array(len(diagonal), format="csr")
        values, vectors = linalg.eigh(self.gram.toarray(), overwrite_a=True, driver="evd")
        return values.clip(0), vectors


class Products(NamedTuple):
    """Cross-products of Z, W and F = [X, y]. People who saw the same questions form one group.

    A group of n has one person's W, and √n times its mean F and Z. What that leaves is `scatter`.
    """

    rows: int
    items: ItemProducts
    item_fixed: np.ndarray
    fixed: np.ndarray
    people: np.ndarray
    """W'W for each group: groups × columns × columns."""
    people_items: sparse.csr_array
    people_fixed: np.ndarray
    sizes: np.ndarray
    scatter: np.ndarray
    """For each group, the sums of squares and products of W'y about its mean."""
    variance_of: np.ndarray
    """Which variance each of a person's columns has, numbered on from the items'."""


class _Point(NamedTuple):
    criterion: float
    slope: np.ndarray
    coefficients: np.ndarray
    covariance: np.ndarray
    residual: float


@dataclass(frozen=True)
class Fit:
    coefficients: np.ndarray
    covariance: np.ndarray
    sds: np.ndarray
    """By variance. One that was estimated as zero is exactly 0."""
    residual_sd: float
    residual_df: int
    sensitivity: np.ndarray
    """How `covariance` moves with a standard error's change in each independent variance."""

    def df(self, contrast: np.ndarray) -> float:
        """Satterthwaite's 2v² / Var(v), where v is the contrast's variance."""
        moves = contrast @ self.sensitivity @ contrast / (contrast @ self.covariance @ contrast)
        return float(1 / (moves @ moves / 2 + 1 / self.residual_df))

    def joint(self, columns: np.ndarray) -> tuple[float, float]:
        """F for several coefficients at once, and its lower df (Fai and Cornelius)."""
        variances, turns = np.linalg.eigh(self.covariance[np.ix_(columns, columns)])
        contrasts = turns.T @ np.eye(len(self.coefficients))[columns]
        f = float(np.mean((contrasts @ self.coefficients) ** 2 / variances))
        dfs = np.array([self.df(contrast) for contrast in contrasts])
        if dfs.min() <= 2:
            return f, float(dfs.min())
        mean = np.mean(dfs / (dfs - 2))
        return f, float(2 * mean / (mean - 1))


def fit(products: Products) -> Fit:
    """A variance whose columns the fixed effects span cannot be told: its tests get no df."""
    criterion = _Criterion(products)
    scale = np.sqrt(criterion.levels)

    def at(place: np.ndarray) -> _Point:
        point = criterion(np.expm1(place / scale) / criterion.per_level)
        return point._replace(
            slope=point.slope * np.exp(place / scale) / criterion.per_level / scale
        )

    floor = _FLOOR * scale
    place = optimize.minimize(
        lambda place: at(place)[:2],
        scale,
        jac=True,
        method="L-BFGS-B",
        bounds=optimize.Bounds(floor, _CEILING * scale),
        options={"gtol": 1e-5, "ftol": 1e-14, "maxfun": 200},
    ).x
    best, free = at(place), place > 2 * floor
    if np.where(free, np.abs(best.slope), -best.slope).max() > _SETTLED:
        raise FitError

    near = [at(place + _STEP * step) for step in np.eye(len(place))[free]]
    shape = len(near), *best.covariance.shape
    moves = np.reshape([point.covariance - best.covariance for point in near], shape) / _STEP
    bend = np.reshape([(point.slope - best.slope)[free] for point in near], (len(near),) * 2)
    curvatures, turns = np.linalg.eigh((bend + bend.T) / 2 / _STEP)
    ratios = np.where(free, np.expm1(place / scale) / criterion.per_level, 0)
    return Fit(
        best.coefficients,
        best.covariance,
        np.sqrt(ratios * best.residual),
        best.residual**0.5,
        criterion.df,
        np.tensordot((turns * np.sqrt(2 / curvatures.clip(_FLAT))).T, moves, 1),
    )


class _Criterion:
    """-2 log restricted likelihood, with its gradient.

    The more numerous side, people or items, is eliminated block by block. That leaves a dense
    system in the other side and X.
    """

    def __init__(self, products: Products) -> None:
        self.df = products.rows - len(products.fixed) + 1
        self.variance_of, item_of = products.variance_of, products.items.variance_of
        every = np.concatenate([item_of, self.variance_of])
        self.count = every.max() + 1
        alike = products.sizes > 1
        self.alike = products.people[alike], products.sizes[alike] - 1, products.scatter[alike]

        items, (groups, width, _) = products.items.gram, products.people.shape
        own = np.einsum("g,gkk->k", products.sizes, products.people)
        levels = np.repeat([1, products.sizes.sum()], [len(item_of), width])
        self.levels = self._totals(every, levels)
        self.per_level = self._totals(every, np.append(items.diagonal(), own)) / self.levels

        between: Any = products.people_items
        if len(item_of) <= groups * width or item_of.any():
            self.blocks, self.block_of = products.people, self.variance_of
            self.dense_of, dense = item_of, items.toarray()
            block_fixed, dense_fixed = products.people_fixed, products.item_fixed
        else:
            values, vectors = products.items.spectrum
            self.blocks, self.block_of = values.reshape(-1, 1, 1), np.zeros(1, int)
            self.dense_of = np.tile(self.variance_of, groups)
            dense = _block_diagonal(products.people).toarray()
            between = (between @ vectors).T
            block_fixed, dense_fixed = vectors.T @ products.item_fixed, products.people_fixed
        self.gram = np.block([[dense, dense_fixed], [dense_fixed.T, products.fixed]])
        if sparse.issparse(between) and np.prod(between.shape) > _DENSE_CELLS:
            self.cross = sparse.hstack([between, sparse.csr_array(block_fixed)], format="csr")
        else:
            self.cross = np.hstack([_dense(between), block_fixed])

    def __call__(self, ratios: np.ndarray) -> _Point:
        # Take out the blocks: `left` becomes T'V⁻¹T, for T = [dense side, X, y].
        own, width = ratios[self.block_of], len(self.block_of)
        shrink, log_det = _shrinkage(self.blocks, own)
        if sparse.issparse(self.cross):
            shrunk = (_block_diagonal(shrink) @ self.cross).tocsr()
        else:
            shrunk = (shrink @ self.cross.reshape(len(shrink), width, -1)).reshape(self.cross.shape)
        left = self.gram - _dense((self.cross.T * np.tile(own, len(shrink))) @ shrunk)
        log_det = log_det.sum()
        traces = self._totals(self.block_of, np.einsum("gkl,glk->k", shrink, self.blocks))
        squares = np.zeros(self.count)

        blocks, others, scatter = self.alike
        if blocks.size:
            theirs = ratios[self.variance_of]
            shrink, log_dets = _shrinkage(blocks, theirs)
            spread = shrink @ scatter
            left[-1, -1] -= np.einsum("gkk,k->", spread, theirs)
            log_det += others @ log_dets
            traces += self._totals(
                self.variance_of, np.einsum("g,gkl,glk->k", others, shrink, blocks)
            )
            squares += self._totals(self.variance_of, np.einsum("gkl,gkl->k", spread, shrink))

        # Henderson's equations for the rest.
        random = np.arange(len(self.dense_of))
        roots = np.ones(len(left) - 1)
        roots[random] = np.sqrt(ratios[self.dense_of])
        system = left[:-1, :-1] * roots
        system *= roots[:, None]
        system[random, random] += 1
        inverse, more = _inverse(system)
        traces += self._totals(self.dense_of, 1 - inverse[random, random]) / ratios
        inverse *= roots
        inverse *= roots[:, None]
        solution = inverse @ left[:-1, -1]
        weights = np.append(-solution, 1)
        unexplained = left @ weights
        if unexplained[-1] <= 1e-10 * self.gram[-1, -1]:
            raise FitError
        residual = unexplained[-1] / self.df

        squares += self._totals(self.dense_of, unexplained[random] ** 2)
        squares += self._totals(self.block_of, ((shrunk @ weights).reshape(-1, width) ** 2).sum(0))
        for column, variance in enumerate(self.block_of):
            part = shrunk[column::width, :-1]
            traces[variance] -= np.vdot(_dense(part.T @ part), inverse)
        fixed = slice(len(random), None)
        return _Point(
            log_det + more + self.df * np.log(residual),
            traces - squares / residual,
            solution[fixed],
            residual * inverse[fixed, fixed],
            residual,
        )

    def _totals(self, variances: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.bincount(variances, values, self.count).astype(float)


def _shrinkage(blocks: np.ndarray, ratios: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(I + AΓ)⁻¹ and log |I + AΓ| for each block A."""
    grown = np.eye(len(ratios)) + blocks * ratios
    if len(ratios) == 1:
        return 1 / grown, np.log(grown.ravel())
    return np.linalg.inv(grown), np.linalg.slogdet(grown).logabsdet


def _inverse(matrix: np.ndarray) -> tuple[np.ndarray, float]:
    """A positive definite matrix's inverse and log determinant. It overwrites the matrix."""
    factor, failed = linalg.lapack.dpotrf(matrix.T, overwrite_a=True)
    if failed:
        raise FitError
    log_det = 2 * np.log(factor.diagonal()).sum()
    half = linalg.lapack.dpotri(factor, overwrite_c=True)[0]
    whole = np.add(half, half.T, order="C")
    np.fill_diagonal(whole, half.diagonal())
    return whole, log_det


def _block_diagonal(blocks: np.ndarray) -> sparse.csr_array:
    if not blocks.size:
        return sparse.csr_array((0, 0))
    places = np.arange(len(blocks) + 1)
    return sparse.bsr_array((blocks, places[:-1], places)).tocsr()


def _dense(matrix: Any) -> np.ndarray:
    return matrix.toarray() if sparse.issparse(matrix) else matrix
