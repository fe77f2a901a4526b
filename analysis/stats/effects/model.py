"""One model of one dimension's answers, as rows of a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import fdtrc, stdtr, stdtrit

from analysis.stats.effects.coding import Term, terms_of
from analysis.stats.effects.fitting import Fit, FitError, fit
from analysis.stats.effects.inference import FEWEST_DF, Errors, errors
from analysis.stats.effects.layout import Layout, compared
from analysis.stats.effects.sample import Row, Sample
from analysis.stats.effects.terms import Variable
from predictor.sense.installed import why_no_gpboost
from predictor.sense.wording import counted, listing

_FAILED = (
    "The model could not be fitted, as when people are very few or all answer alike, "
    "so there is no test."
)
_TOO_FEW = "There is no test, as the items are too few to tell this effect from their differences."


def tested(
    sample: Sample, variables: Sequence[Variable], held: Sequence[Variable] = (), among: Any = True
) -> list[Row]:
    """A row for each variable, and one for each later level of a variable with three or more.

    Those `held` constant get no rows, nor slopes by person. `among` may mark the only items to use.
    """
    every = [v._replace(values=v.values.loc[sample.items.index]) for v in (*variables, *held)]
    every = [v._replace(sd=sample.sd(v.values)) if v.per_sd else v for v in every]
    known = {each.name: each.values.notna().to_numpy() for each in every}
    kept = sample.comparable(np.logical_and.reduce(list(known.values())) & among)
    size, notes = sample.size(kept), []
    if lacking := [name for name in known if not known[name].all()]:
        left_out = counted(len(np.unique(sample.unit)) - size["items"], "item")
        notes.append(f"Missing values of {listing(lacking)} left {left_out} out of the model.")

    names = [each.name for each in variables]
    found = {name: [{"note": "There are too few answers for a test."}] for name in names}
    if size["people"] > 1:
        terms = terms_of(every, sample.items[kept], sample.task.relative)
        where = "within any question" if sample.task.relative else "among these items"
        for name in [name for name, term in terms.items() if not _rank(sample, kept, [term])]:
            found[name] = [{"note": f"There is no test, as {name} does not vary {where}."}]
            notes.append(f"The model leaves out {name}, which does not vary {where}.")
            del terms[name]
        if wanted := [name for name in names if name in terms]:
            sloped = [name for name in terms if name not in {each.name for each in held}]
            found |= _fitted(sample, kept, terms, sloped, wanted)

    rows = []
    for name in names:
        said = [note for note in notes if f"leaves out {name}," not in note]
        for row in found[name]:
            note = " ".join(filter(None, [row.get("note"), *said]))
            rows.append({"term": name, "variable": name} | size | row | {"note": note})
    return rows


def _rank(sample: Sample, kept: np.ndarray, terms: Sequence[Term]) -> int:
    parts = [compared(sample, kept, term.fixed, term.item) for term in terms if term.labels]
    return int(np.linalg.matrix_rank(np.hstack(parts), tol=1e-6)) if parts else 0


def _tangle(sample: Sample, kept: np.ndarray, terms: dict[str, Term]) -> str:
    """Why the terms' effects cannot be told apart, if they cannot."""
    rank = _rank(sample, kept, list(terms.values()))
    if rank == sum(len(term.labels) for term in terms.values()):
        return ""
    tied = [
        name
        for name, term in terms.items()
        if rank - _rank(sample, kept, [t for t in terms.values() if t is not term])
        < len(term.labels)
    ]
    if len(tied) == 1:
        return f"There is no test, as the questions do not compare all the levels of {tied[0]}."
    return f"There is no test, as {listing(tied)} cannot be told apart in these items."


def _fitted(
    sample: Sample, kept: np.ndarray, terms: dict[str, Term], sloped: list[str], wanted: list[str]
) -> dict[str, list[Row]]:
    if tangle := _tangle(sample, kept, terms):
        return {name: [{"note": tangle}] for name in wanted}
    layout = Layout(sample, kept, terms, sloped)
    found = {name: [{"note": _TOO_FEW}] for name in wanted}
    testable = {name: each for name in wanted if (each := layout.replicates(name)).df >= FEWEST_DF}
    if not testable:
        return found
    if why := why_no_gpboost():
        return found | {name: [{"note": f"There is no test, as {why}."}] for name in testable}
    try:
        fitted = fit(layout)
    except FitError:
        return found | {name: [{"note": _FAILED}] for name in testable}
    for name, replicates in testable.items():
        found[name] = _rows(sample, layout, fitted, name, errors(layout, fitted, name, replicates))
    return found


def _rows(sample: Sample, layout: Layout, fitted: Fit, name: str, errors: Errors) -> list[Row]:
    (ses, dfs, correlations, alike), term = errors, layout.terms[name]
    notes = [f"People were pooled into {sample.batches} batches."] * bool(sample.batches)
    if alike:
        notes.append(f"The variance of {listing(alike)} was estimated at or near zero.")
    shared = {
        "sd_items": fitted.items.sum() ** 0.5,
        "sd_people": np.sqrt(fitted.people.get(None, np.nan)).mean(),
        "sd_slopes": np.mean(fitted.people.get(name, np.nan)) ** 0.5 * term.scale,
        "sd_residual": np.nan if layout.logit else fitted.noise**0.5,
        "note": " ".join(notes),
    }
    estimates = fitted.coefficients[layout.columns[name]]
    ts, margins = estimates / ses, ses * stdtrit(dfs, 0.975)
    rows = [
        shared
        | {
            "estimate": estimates[at] * term.scale,
            "se": ses[at] * term.scale,
            "statistic": ts[at],
            "p": 2 * stdtr(dfs[at], -abs(ts[at])),
            "ci_low": (estimates[at] - margins[at]) * term.scale,
            "ci_high": (estimates[at] + margins[at]) * term.scale,
            "df": dfs[at],
            "df_term": 1,
            "level": label.level,
            "reference": label.reference,
            "unit": ("log odds" if layout.logit else sample.task.mark_name) + label.told,
        }
        for at, label in enumerate(term.labels)
    ]
    if len(rows) == 1:
        return rows
    f, df = ts @ np.linalg.solve(correlations, ts) / len(ts), dfs.min()
    omnibus = {"statistic": f, "df_term": len(ts), "df": df, "p": fdtrc(len(ts), df, f)}
    return [shared | omnibus, *(row | {"term": f"{name}[{row['level']}]"} for row in rows)]
