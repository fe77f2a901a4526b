"""One model of one dimension's answers, as rows of a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import fdtrc, stdtr, stdtrit

from analysis.stats.effects import reml
from analysis.stats.effects.sample import Sample
from analysis.stats.effects.terms import Term, Variable, coded
from analysis.stats.wording import counted, listing

Row = dict[str, Any]
FEWEST_DF = 0.9
"""With less than one degree of freedom, give or take rounding, a variance is all guess."""

_FAILED = "The model could not be fitted, as when everyone answers alike, so there is no test."
_SINGULAR = (
    "The fit is singular: there are too few items or people to tell this effect from their own "
    "differences, so there is no test."
)


def tested(whole: Sample, variables: Sequence[Variable], among: Any = True) -> list[Row]:
    """A row for each variable, and one for each later level of a variable with three or more.

    `among` may mark the only items to use.
    """
    values = {v.name: v.values.loc[whole.items.index] for v in variables}
    units = {v.name: values[v.name].std() if v.per_sd else 1 for v in variables}
    known = np.logical_and.reduce([each.notna().to_numpy() for each in values.values()])
    sample = whole.where(known & among)
    shared = {"people": sample.people, "items": sample.units, "answers": sample.answers}
    notes = []
    if lacking := [name for name, each in values.items() if each.isna().any()]:
        left_out = counted(whole.units - sample.units, "item")
        notes.append(f"Missing values of {listing(lacking)} left {left_out} out of the model.")

    found: dict[str, list[Row]] = {}
    if not sample.rows or sample.people < 2:
        found = {name: [{"note": "There are too few answers for a test."}] for name in values}
    else:
        terms = {n: coded(each.loc[sample.items.index], units[n]) for n, each in values.items()}
        for name, term in list(terms.items()):
            if not _rank(sample, [term]):
                where = "within any question" if sample.task.relative else "among these items"
                found[name] = [{"note": f"There is no test, as {name} does not vary {where}."}]
                notes.append(f"The model leaves out {name}, which does not vary.")
                del terms[name]
        found |= _fitted(sample, terms) if terms else {}

    rows = []
    for each in variables:
        for row in found[each.name]:
            said = [note for note in notes if f"leaves out {each.name}," not in note]
            note = " ".join(filter(None, [row.get("note"), *said]))
            unit = _unit(sample, each, row) if "estimate" in row else ""
            names = {"term": each.name, "variable": each.name}
            rows.append(names | shared | row | {"unit": unit, "note": note})
    return rows


def _unit(sample: Sample, variable: Variable, row: Row) -> str:
    if "level" in row:
        return f"{sample.task.score_name}, {row['level']} minus {row['reference']}"
    return f"{sample.task.score_name} per {'SD' if variable.per_sd else 'unit'} of {variable.name}"


def _rank(sample: Sample, terms: Sequence[Term]) -> int:
    columns = np.hstack([np.empty((len(sample.items), 0)), *(term.fixed for term in terms)])
    return int((np.linalg.eigvalsh(sample.spread(columns)) > 1e-9 * sample.rows).sum())


def _tangle(sample: Sample, terms: dict[str, Term]) -> str:
    """Why the terms' effects cannot be told apart, if they cannot."""
    rank = _rank(sample, list(terms.values()))
    if rank == sum(term.fixed.shape[1] for term in terms.values()):
        return ""
    tied = [
        name
        for name, term in terms.items()
        if rank - _rank(sample, [t for t in terms.values() if t is not term]) < term.fixed.shape[1]
    ]
    if len(tied) == 1:
        return f"There is no test, as the questions do not compare all the levels of {tied[0]}."
    return f"There is no test, as {listing(tied)} cannot be told apart in these items."


def _fitted(sample: Sample, terms: dict[str, Term]) -> dict[str, list[Row]]:
    if tangle := _tangle(sample, terms):
        return {name: [{"note": tangle}] for name in terms}
    ones = np.ones((len(sample.items), int(not sample.task.relative)))
    # A person's own effect can be told from noise only if they gave more than one row.
    own: dict[str | None, np.ndarray] = {}
    if sample.most_rows > 1:
        own |= {None: ones} if ones.size else {}
        own |= {name: t.own for name, t in terms.items() if sample.varies_within_people(t.fixed)}
    fixed = np.hstack([*(term.fixed for term in terms.values()), ones])
    if sample.rows <= fixed.shape[1]:
        return {name: [{"note": _SINGULAR}] for name in terms}
    variance_of = np.arange(len(own)).repeat([columns.shape[1] for columns in own.values()])
    try:
        fit = reml.fit(sample.products(fixed, np.hstack([ones[:, :0], *own.values()]), variance_of))
    except reml.FitError:
        return {name: [{"note": _FAILED}] for name in terms}

    of_items = dict(zip(sample.groupings, fit.sds, strict=False))
    of_people = dict(zip(own, fit.sds[len(of_items) :], strict=True))
    sds = {"sd_items": np.linalg.norm(list(of_items.values())), "sd_residual": fit.residual_sd}
    sds["sd_people"] = of_people.get(None, np.nan)
    found, start = {}, 0
    for name, term in terms.items():
        columns = start + np.arange(term.fixed.shape[1])
        start += len(columns)
        slope = of_people.get(name, np.nan)
        alike = {
            "items": sds["sd_items"],
            "people's means": sds["sd_people"],
            "people's slopes": slope,
        }
        note = _dropped([what for what, sd in alike.items() if sd == 0])
        shared = sds | {"sd_slopes": slope * term.scale, "note": note}
        found[name] = [shared | row for row in _rows(fit, name, term, columns)]
    return found


def _dropped(alike: list[str]) -> str:
    if not alike:
        return ""
    these = "that variance was" if len(alike) == 1 else "those variances were"
    return f"The {listing(alike)} differed no more than by chance, so {these} set to zero."


def _rows(fit: reml.Fit, name: str, term: Term, columns: np.ndarray) -> list[Row]:
    rows = [_contrast(fit, column, term.scale) for column in columns]
    for row, level in zip(rows, term.levels[1:], strict=False):
        row |= {"level": level, "reference": term.levels[0]}
    if len(rows) == 1:
        return rows
    f, df = fit.joint(columns)
    omnibus = {"statistic": f, "df_term": len(rows), "df": df, "p": fdtrc(len(rows), df, f)}
    return [
        omnibus if df >= FEWEST_DF else {"note": _SINGULAR},
        *(row | {"term": f"{name}[{row['level']}]"} for row in rows),
    ]


def _contrast(fit: reml.Fit, column: int, scale: float) -> Row:
    estimate = fit.coefficients[column] * scale
    df = fit.df(np.eye(len(fit.coefficients))[column])
    if df < FEWEST_DF:
        return {"estimate": estimate, "note": _SINGULAR}
    se = fit.covariance[column, column] ** 0.5 * scale
    margin = se * stdtrit(df, 0.975)
    return {
        "estimate": estimate,
        "se": se,
        "statistic": estimate / se,
        "p": 2 * stdtr(df, -abs(estimate / se)),
        "ci_low": estimate - margin,
        "ci_high": estimate + margin,
        "df": df,
        "df_term": 1,
    }
