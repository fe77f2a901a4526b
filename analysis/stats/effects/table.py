"""The table of effects, on which the report's claims rest."""

from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from analysis.stats.effects.model import tested
from analysis.stats.effects.sample import Row, Sample, by_dimension
from analysis.stats.effects.terms import models_for, variable
from analysis.stats.responses import Responses
from analysis.stats.significance import holm

COLUMNS = [
    *("dimension", "term", "estimate", "se", "statistic", "p", "p_holm"),
    *("ci_low", "ci_high", "df", "df_term", "people", "items", "answers"),
    *("variable", "level", "reference", "unit"),
    *("sd_items", "sd_people", "sd_slopes", "sd_residual", "note"),
]
_TEXT = ["dimension", "term", "variable", "level", "reference", "unit", "note"]


def effects(responses: Responses, predictors: Sequence[str] = ()) -> pd.DataFrame:
    """Each dimension's effects of the `predictors` together, or else of rating and of role.

    The model is logistic for choices of about half, and else linear: `unit` says which.
    Items vary, and so do people. `statistic` is t, or F where `df_term` is above 1. A row without
    a `p` has a `note` that says why.

    >>> from analysis.stats.simulation import simulate_responses
    >>> design = pd.DataFrame({"question": [*"111222333444"], "modality": "size", "role": "",
    ...                        "word": [*"abcdefghijkl"], "rating": [.9, .5, .1] * 4})
    >>> table = effects(simulate_responses(design, 200, effect=0.9))
    >>> table["unit"].item(), table["p_holm"].item() < .05
    ('selection rate per SD of rating', True)
    """
    design = responses.design
    models = [[variable(design, n) for n in names] for names in models_for(design, predictors)]

    def rows_of(dimension: str, sample: Sample) -> Iterator[Row]:
        for number, model in enumerate(models):
            yield from (row | {"model": number} for row in tested(sample, model))

    rows = by_dimension(responses, rows_of) if models else []
    return tabled(sorted(rows, key=lambda row: row["model"]))


def tabled(
    rows: Iterable[Row], keys: Sequence[str] = (), extra: Sequence[str] = ()
) -> pd.DataFrame:
    """With Holm's p. A family is one variable's tests over the dimensions, for each of `keys`.

    The rows for a variable's single levels are a family apart from its omnibus rows.
    """
    columns = [COLUMNS[0], *keys, *COLUMNS[1:-1], *extra, COLUMNS[-1]]
    table = pd.DataFrame(list(rows), columns=columns)
    table = table.astype(dict.fromkeys(_TEXT, "str") | {"p": float})
    table = table.fillna(dict.fromkeys(_TEXT, ""))
    families = [*(table[key] for key in (*keys, "variable")), table["term"] == table["variable"]]
    return table.assign(p_holm=table.groupby(families)["p"].transform(holm))
