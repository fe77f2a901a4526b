"""Regression that believes only as much as the data support, with no setting to tune."""

import numpy as np
from scipy.linalg import eigh
from scipy.special import softmax

SHARES = np.array([0, 0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.4, 0.6, 0.8, 0.95])
"""How much of the variance a set of features might explain."""
_PRIOR = np.log(np.r_[0.5, 0.5 * softmax(-4 * SHARES[1:])])
"""As likely nothing as something, and more likely a little than a lot."""


def shrunk(x: np.ndarray, y: np.ndarray, freedom: int) -> np.ndarray:
    """Ridge slopes, averaged over penalties by how probable each makes `y`.

    `x` and `y` are centred, which left them `freedom` degrees of freedom.

    >>> x, noise = np.random.default_rng(0).normal(size=(2, 400, 1))
    >>> [shrunk(x, y.ravel(), 400).round(1).item() for y in (x + noise, abs(noise) - 0.8)]
    [1.1, 0.0]
    """
    tall = len(x) > x.shape[1]
    sizes, turn = eigh(x.T @ x if tall else x @ x.T, driver="evd")
    kept = sizes > 1e-6 * sizes.max(initial=0)
    if not kept.any() or not y.any() or freedom < 2:
        return np.zeros(x.shape[1])
    sizes, turn = sizes[kept].astype(float), turn[:, kept]
    along = (y @ x @ turn) / np.sqrt(sizes) if tall else y @ turn
    signal = np.outer(SHARES / (1 - SHARES), sizes * freedom / sizes.sum())
    believed = signal / (1 + signal)
    unexplained = y @ y - believed @ along**2
    chances = softmax(_PRIOR - np.log1p(signal).sum(1) / 2 - freedom / 2 * np.log(unexplained))
    fitted = chances @ believed * along
    return turn @ (fitted / np.sqrt(sizes)) if tall else turn @ (fitted / sizes) @ x
