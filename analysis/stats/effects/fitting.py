"""The mixed model's fit by maximum likelihood, which is GPBoost's work."""

import logging
from typing import NamedTuple

import numpy as np

from analysis.stats.effects.groups import means
from analysis.stats.effects.layout import Layout

_CERTAIN = 10
"""Log odds that only answers without an exception can lead to."""
_TOLERANCE = 1e-5
"""The gain in log-likelihood at which the search ends."""
_MOST_STEPS = 200
_UNHEARD = logging.Logger("gpboost", logging.ERROR)
"""It would otherwise print its remarks into a command's output."""


class FitError(Exception):
    """The likelihood has no maximum, or the search did not reach it."""


class Fit(NamedTuple):
    coefficients: np.ndarray
    ses: np.ndarray
    items: np.ndarray
    """The variance of each of the layout's groupings."""
    people: dict[str | None, np.ndarray]
    """The variance of each of its columns of people's own effects."""
    noise: float
    """One answer's variance, on the scale of the coefficients."""


def fit(layout: Layout) -> Fit:
    from gpboost import GPModel, register_logger
    from gpboost.basic import GPBoostError

    register_logger(_UNHEARD)
    mark, count, groupings = layout.mark, layout.count, layout.groupings
    finest = max(groupings, key=np.max, default=np.zeros(len(mark), int))
    rates = means(finest, mark[:, None], count)[:, 0]
    noise = np.average(rates * (1 - rates) if layout.logit else (mark - rates) ** 2, weights=count)
    if noise < 1e-12 and (layout.logit or len(mark) > finest.max() + 1 or not np.ptp(mark)):
        raise FitError

    slopes = [columns for name, columns in layout.own.items() if name is not None]
    levels = [*(groupings or [finest]), *[layout.person] * bool(layout.own)]
    random = {}
    if slopes:
        random = {
            "group_rand_coef_data": (columns := np.hstack(slopes)),
            "ind_effect_group_rand_coef": [len(levels)] * columns.shape[1],
            "drop_intercept_group_rand_effect": [False] * (len(levels) - 1)
            + [None not in layout.own],
        }
    binary = "binomial_logit" if count.max() > 1 else "bernoulli_logit"
    try:
        model = GPModel(
            group_data=np.column_stack(levels),
            likelihood=binary if layout.logit else "gaussian",
            weights=count if count.max() > 1 else None,
            matrix_inversion_method="cholesky",
            num_parallel_threads=1,
            **random,
        )
        search = {"delta_rel_conv": _TOLERANCE / count.sum(), "maxit": _MOST_STEPS}
        model.fit(mark, layout.fixed, search)
        coefficients, ses = model.get_coef(std_err=True, format_pandas=False)
    except GPBoostError as error:
        raise FitError from error
    variances = model.get_cov_pars(format_pandas=False).ravel()
    certain = layout.logit and np.abs(layout.fixed @ coefficients).mean() > _CERTAIN
    if certain or not np.isfinite([*coefficients, *ses, *variances]).all() or ses.min() <= 0:
        raise FitError

    if not layout.logit:
        noise, variances = variances[0], variances[1:]
    ends = np.cumsum([len(groupings) or 1, *(each.shape[1] for each in layout.own.values())])
    items, *people = np.split(variances, ends[:-1])
    by_name = dict(zip(layout.own, people, strict=True))
    return Fit(coefficients, ses, items, by_name, 1 / noise if layout.logit else noise)
