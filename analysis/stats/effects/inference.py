"""Small-sample tests. With few items, maximum likelihood's own errors are too small.

A coefficient's variance is split into what items, noise and people add to it. The items' mean
square and the people's each get back the degrees of freedom that the fit used, and Satterthwaite's
rule joins their degrees of freedom.
"""

from typing import NamedTuple

import numpy as np

from analysis.stats.effects.fitting import Fit
from analysis.stats.effects.layout import Layout, Replicates
from analysis.stats.effects.sums import sums

FEWEST_DF = 0.9
"""With less than one degree of freedom, give or take rounding, a variance is all guess."""
KNOWN = 2 / 3
"""The items' mean square cannot fall below the noise, which takes this much of its doubt there."""
NONE = 0.01
"""A variance is said to be zero if it adds less than this share of what noise does."""


class Errors(NamedTuple):
    """For a term's coefficients."""

    ses: np.ndarray
    dfs: np.ndarray
    correlations: np.ndarray
    alike: list[str]
    """The random effects whose variance is at zero."""


def errors(layout: Layout, fit: Fit, name: str, replicates: Replicates) -> Errors:
    columns, weighted = layout.columns[name], layout.fixed * layout.count[:, None]
    inverse = np.linalg.inv(layout.fixed.T @ weighted)
    weights = weighted @ inverse[:, columns]
    noise = fit.noise * inverse[np.ix_(columns, columns)]
    items, people = 0 * noise, 0 * noise
    for codes, variance in zip(layout.groupings, fit.items, strict=False):
        items += variance * (each := sums(codes, weights)).T @ each
    for what, own in layout.own.items():
        for column, variance in zip(own.T, fit.people[what], strict=True):
            people += variance * (each := sums(layout.person, weights * column[:, None])).T @ each
    total = items + noise + people
    a, n, b = (np.diag(part) / np.diag(total) for part in (items, noise, people))

    # Marks that sum to a constant vary more between options than one at a time.
    item, ties, fitted, _ = replicates
    along = sums(item, weights) / np.sqrt(np.bincount(item, layout.count))[:, None]
    along /= np.linalg.norm(along, axis=0)
    turned = ties @ along
    more_noise = (along * turned).sum(axis=0) * len(along) / ties.trace()
    more_items = (turned**2).sum(axis=0) * len(along) / (ties.data**2).sum()

    df, others = replicates.df, layout.people - 1
    by_noise = n * more_noise
    by_items = a * more_items + by_noise
    by_people = (b + n - by_noise).clip(0)
    share = by_items / (by_items + by_people)
    restored = 1 + share * fitted / df
    by_people *= 1 + (1 - share) / others
    variance = by_items * restored + by_people
    doubt = restored**2 * (by_items**2 - KNOWN * by_noise**2) / df + by_people**2 / others
    dfs = variance**2 / doubt
    sds = np.sqrt(np.diag(total))
    parts = {"the item intercepts": (a, n)}
    if None in layout.own:
        parts["the participant intercepts"] = (
            fit.people[None],
            fit.noise * layout.people / layout.count.sum(),
        )
    if name in layout.own:
        parts["the participant slopes"] = b, n
    alike = [what for what, (part, chance) in parts.items() if (part < NONE * chance).all()]
    return Errors(fit.ses[columns] * np.sqrt(variance), dfs, total / sds / sds[:, None], alike)
