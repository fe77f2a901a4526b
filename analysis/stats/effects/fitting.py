"""The mixed model's fit by maximum likelihood, which is GPBoost's work."""

import logging
from typing import NamedTuple

import numpy as np

from analysis.stats.effects.layout import Layout
from analysis.stats.effects.sums import means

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
    mark, count, fixed = layout.mark, layout.count, layout.fixed
    groupings = layout.groupings or [np.zeros(len(mark), int)]
    finest = max(groupings, key=np.max)
    rates = means(finest, mark[:, None], count)[:, 0]
    noise = np.average(rates * (1 - rates) if layout.logit else (mark - rates) ** 2, weights=count)
    if noise < 1e-12 and (layout.logit or len(mark) > finest.max() + 1 or not np.ptp(mark)):
        raise FitError

    levels = np.column_stack([*groupings, layout.person] if layout.own else groupings)
    slopes = np.hstack([fixed[:, :0], *(own for name, own in layout.own.items() if name)])
    if layout.paired:
        # GPBoost centres the predictors even without an intercept. With a mirror image of the data
        # they are centred already, and only the standard errors change.
        mark, count = np.append(mark, 1 - mark), np.tile(count, 2)
        fixed, slopes = np.vstack([fixed, -fixed]), np.vstack([slopes, slopes])
        levels = np.vstack([levels, levels + levels.max() + 1])
    coefficients, ses, variances = _maximum(layout, mark, count, fixed, levels, slopes)
    certain = layout.logit and np.abs(fixed @ coefficients).mean() > _CERTAIN
    if certain or not np.isfinite([*coefficients, *ses, *variances]).all() or ses.min() <= 0:
        raise FitError

    noise, variances = (1 / noise, variances) if layout.logit else (variances[0], variances[1:])
    ends = np.cumsum([len(groupings), *(each.shape[1] for each in layout.own.values())])
    items, *people = np.split(variances, ends[:-1])
    by_name = dict(zip(layout.own, people, strict=True))
    return Fit(coefficients, ses * (1 + layout.paired) ** 0.5, items, by_name, noise)


def _maximum(
    layout: Layout,
    mark: np.ndarray,
    count: np.ndarray,
    fixed: np.ndarray,
    levels: np.ndarray,
    slopes: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The coefficients, their standard errors and the variances. The last `levels` have slopes."""
    from gpboost import GPModel, register_logger
    from gpboost.basic import _LIB, GPBoostError

    register_logger(_UNHEARD)
    _LIB.LGBM_RegisterLogCallback(_LIB.callback)  # it does so only in the thread that imports it
    last, weighted = levels.shape[1], count.max() > 1
    random = {
        "group_rand_coef_data": slopes,
        "ind_effect_group_rand_coef": [last] * slopes.shape[1],
        "drop_intercept_group_rand_effect": [False] * (last - 1) + [None not in layout.own],
    }
    binary = "binomial_logit" if weighted else "bernoulli_logit"
    try:
        model = GPModel(
            group_data=levels,
            likelihood=binary if layout.logit else "gaussian",
            weights=count if weighted else None,
            matrix_inversion_method="cholesky",
            num_parallel_threads=1,
            **(random if slopes.size else {}),
        )
        search = {"delta_rel_conv": _TOLERANCE / count.sum(), "maxit": _MOST_STEPS}
        if not layout.logit:
            shares = [0.8] + [0.05] * (model.num_cov_pars - 1)
            search["init_cov_pars"] = mark.var() * count.mean() * np.array(shares)
        model.fit(mark, fixed, search | {"init_coef_aux_pars_from_iid_model": False})
        coefficients, ses = model.get_coef(std_err=True, format_pandas=False)
    except GPBoostError as error:
        raise FitError from error
    if model._get_num_optim_iter() >= _MOST_STEPS:
        raise FitError
    return coefficients, ses, model.get_cov_pars(format_pandas=False).ravel()
