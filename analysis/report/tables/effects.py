"""Tables of the mixed model's effects and their controls."""

from functools import partial

import pandas as pd

from analysis.report.contents import Contents
from analysis.report.tables.table import HOLM, Columns, Table, count, measure, table_of, where
from analysis.stats.findings.claims import (
    fit_notes,
    is_claimed,
    main_tests,
    tested_effects,
    units_of,
)
from analysis.stats.naming import (
    Row,
    dimension_noun,
    dimension_title,
    estimate_text,
    freedom_text,
    interval_text,
    term_name,
    variable_name,
)
from analysis.stats.results import Results
from analysis.stats.wording import MISSING, amount, capitalised, number, p_value
from predictor.sense.wording import listing

_CLAIMS = "Bold marks p < .05 after Holm’s correction."
_MOVES = (
    "An estimate has moved if it changed by more than a fifth, and by more than half its standard "
    "error. Both estimates are from the same items."
)


def effects_table(contents: Contents) -> Table | None:
    rows = tested_effects(contents.results)
    variables = list(rows["variable"].unique())
    unplanned = [variable_name(name) for name in variables if not contents.is_planned(name)]
    note = f"The analysis of {listing(unplanned)} is exploratory." if unplanned else ""
    return tests_table(contents.results, "Effects in the mixed model", rows, note=note)


def tests_table(
    results: Results, title: str, rows: pd.DataFrame, more: Columns | None = None, note: str = ""
) -> Table | None:
    """Of any table with the columns of `effects`."""
    columns: Columns = {
        "b": estimate_text,
        "SE": partial(estimate_text, column="se"),
        "95% CI": interval_text,
        "t or F" if (rows["df_term"] > 1).any() else "t": lambda row: amount(row["statistic"]),
        "df": freedom_text,
        "p": lambda row: p_value(row["p"]),
        HOLM: lambda row: p_value(row["p_holm"]),
    }
    note = " ".join(filter(None, [*units_of(rows), _CLAIMS, note, *fit_notes(rows)]))
    rows = rows.assign(claimed=is_claimed(rows))
    return table_of(title, rows, _stubs(results) | (more or {}), columns, note)


def spread_table(results: Results) -> Table | None:
    rows = main_tests(tested_effects(results)).dropna(subset="sd_items")
    counts = {"People": "people", "Items": "items", "Answers": "answers"}
    sds = {"items": "items", "people": "people’s means", "slopes": "people’s slopes"}
    columns: Columns = {name: partial(count, key) for name, key in counts.items()}
    for key, name in (sds | {"residual": "the residual"}).items():
        if rows[f"sd_{key}"].notna().any():
            columns[f"SD of {name}"] = partial(_amount, f"sd_{key}")
    return table_of("Each model’s data and random effects", rows, _stubs(results), columns)


def held_table(results: Results) -> Table | None:
    rows = results.controls.held
    rows = rows.assign(claimed=is_claimed(rows)).dropna(subset="baseline")
    stubs = _stubs(results) | {"Held constant": lambda row: measure(row["control"])}
    columns: Columns = {
        "b before": partial(estimate_text, column="baseline"),
        "b after": estimate_text,
        "95% CI": interval_text,
        HOLM: lambda row: p_value(row["p_holm"]),
        "Moved": lambda row: MISSING if pd.isna(row["p"]) else "yes" if row["moves"] else "no",
    }
    note = " ".join([_MOVES, _CLAIMS, *fit_notes(rows, rows["p"].isna())])
    return table_of("Effects with a rival explanation held constant", rows, stubs, columns, note)


def crossed_table(results: Results) -> Table | None:
    crossed = results.controls.crossed
    if crossed["r"].isna().all():
        return None
    noun, rated = dimension_noun(results.design), crossed["rated_on"].unique()
    wide = crossed.pivot(index="dimension", columns="rated_on", values="r")
    rows = [
        (
            [
                dimension_title(asked),
                *(number(r) + "*" * (on == asked) for on, r in wide.loc[asked, rated].items()),
            ],
            False,
        )
        for asked in crossed["dimension"].unique()
    ]
    title = f"Each {noun}’s scores against the ratings for every {noun}"
    within = ", within questions" * results.task.relative
    note = f"Pearson’s r over items{within}, with no test. A star marks a {noun}’s own ratings."
    return Table(title, ["Asked about", *map(dimension_title, rated)], rows, 1, note)


def exclusions_table(contents: Contents) -> Table | None:
    with_, flow = tested_effects(contents.results), contents.flow
    if not flow.excluded or with_.empty:
        return None
    keys = [key for key in ("dimension", "form", "term") if key in with_]
    both = [with_.assign(n=flow.included), contents.effects_unexcluded.assign(n=flow.unexcluded)]
    rows = pd.concat([table.assign(claimed=is_claimed(table)) for table in both])
    rows = rows.iloc[rows.groupby(keys, sort=False).ngroup().argsort(kind="stable")]
    columns: Columns = {
        "People": partial(count, "n"),
        "b": estimate_text,
        "95% CI": interval_text,
        HOLM: lambda row: p_value(row["p_holm"]),
    }
    within = " and are not beyond the quota" * bool(flow.beyond_quota)
    note = f"Each second row covers all {flow.unexcluded:,} who finished{within}."
    return table_of(
        "With and without the exclusions", rows, _stubs(contents.results), columns, note
    )


def _stubs(results: Results) -> Columns:
    return where(results) | {"Effect": lambda row: capitalised(term_name(row))}


def _amount(key: str, row: Row) -> str:
    return amount(row[key])
