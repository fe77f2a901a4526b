"""What sentences, tables and figures call a study's dimensions, variables and statistics."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd

from analysis.stats.wording import (
    MISSING,
    amount,
    capitalised,
    digits_for,
    interval,
    number,
    p_equals,
)
from predictor.sense.modalities import MODALITIES, label
from predictor.sense.questions import Task
from predictor.sense.wording import counted, listing

Row = Mapping[Any, Any]
_VARIABLES = {
    "rating": "predicted rating",
    "old20": "OLD20",
    "bigram": "bigram frequency",
    "wordlikeness": "word-likeness",
    "resemblance": "resemblance to real words",
}


def dimension_name(dimension: str) -> str:
    """Within a sentence. A researcher's own name stays as she wrote it.

    >>> dimension_name("foot_leg"), dimension_name("AoA")
    ('foot/leg', 'AoA')
    """
    return label(dimension).lower() if dimension in MODALITIES else dimension


def dimension_title(dimension: str) -> str:
    return capitalised(dimension_name(dimension))


def dimensions_counted(design: pd.DataFrame, count: int) -> str:
    """The paper's dimensions are modalities."""
    if design["modality"].isin(MODALITIES).all():
        return counted(count, "modality", "modalities")
    return counted(count, "dimension")


def dimension_noun(design: pd.DataFrame) -> str:
    return dimensions_counted(design, 1).removeprefix("1 ")


def variable_name(variable: str) -> str:
    return _VARIABLES.get(variable, variable)


def term_name(row: Row) -> str:
    """Of a row of effects: a number, a comparison of two levels, or all the levels together."""
    name = variable_name(row["variable"])
    return f"{name} ({row['level']} vs. {row['reference']})" if row["level"] else name


def place_name(row: Row, several: bool = True) -> str:
    """A row's dimension, if there are `several`, with its form or cue if it has one."""
    within = [f"{key} “{row[key]}”" for key in ("form", "cue") if row.get(key)]
    if within and not several:
        return f"the {listing(within)}"
    return dimension_name(row["dimension"]) + "".join(f" with the {each}" for each in within)


def score_text(task: Task, score: float) -> str:
    return number(score) if task.as_rate else amount(score)


def estimate_text(row: Row, column: str = "estimate") -> str:
    """To as many decimals as the row's standard error needs."""
    return amount(row[column], digits_for(row["se"] if row["se"] > 0 else abs(row[column])))


def interval_text(row: Row) -> str:
    return interval(row["ci_low"], row["ci_high"], partial(amount, digits=digits_for(row["se"])))


def freedom_text(row: Row) -> str:
    if pd.isna(row["df"]):
        return MISSING
    return f"{row['df_term']:.0f}, " * (row["df_term"] > 1) + f"{row['df']:.1f}"


def statistics_text(row: Row, whole: bool = True, corrected: bool = False) -> str:
    """A test as APA style has it, with Holm's p. Unless `whole`, only the estimate and that p."""
    statistic = f"({freedom_text(row)}) = {amount(row['statistic'])}"
    if row["df_term"] > 1:
        parts = [f"F{statistic}"]
    else:
        parts = [f"b = {estimate_text(row)}", f"95% CI {interval_text(row)}", f"t{statistic}"]
    p = holm_text(row, corrected)
    return ", ".join([*parts, p] if whole else [parts[0], p_equals(row["p_holm"])])


def holm_text(row: Row, corrected: bool = False) -> str:
    """A corrected p says so, or a reader would find that it does not follow from the statistic.

    A family's largest p may be unchanged, and is `corrected` all the same.
    """
    return "Holm’s " * bool(corrected or row["p_holm"] != row["p"]) + p_equals(row["p_holm"])


def labelled(table: pd.DataFrame, simulated: bool) -> pd.DataFrame:
    return table.assign(data="simulated") if simulated else table
