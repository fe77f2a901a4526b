"""What the mixed model shows. A claim needs a p under .05 after Holm's correction."""

import pandas as pd

from analysis.stats.findings.phrases import effect_clause, null_clause
from analysis.stats.naming import (
    dimensions_counted,
    estimate_text,
    place_name,
    statistics_text,
    variable_name,
)
from analysis.stats.results import Results
from analysis.stats.significance import ALPHA
from analysis.stats.wording import capitalised, counted, listing

IN_FULL = 3
"""With more tests of one variable than this, sentences give the gist and a table the rest."""
MOST_NAMED = 12


def main_tests(effects: pd.DataFrame) -> pd.DataFrame:
    """One row for each variable on each dimension: not those of its single levels."""
    return effects[effects["term"] == effects["variable"]]


def is_claimed(effects: pd.DataFrame) -> pd.Series:
    """For each row. A row with no p is no claim, and nor is a level whose variable is none."""
    keys = [effects[key] for key in ("dimension", "form", "role", "control") if key in effects]
    clear = effects["p_holm"] < ALPHA
    whole = clear & (effects["term"] == effects["variable"])
    return clear & whole.groupby([*keys, effects["variable"]]).transform("any").astype(bool)


def claimed(effects: pd.DataFrame) -> pd.DataFrame:
    return main_tests(effects[is_claimed(effects)])


def tested_effects(results: Results) -> pd.DataFrame:
    """What the findings rest on. In a study of forms, that is each form's own test."""
    return results.form_tests if len(results.form_tests) else results.effects


def effect_findings(results: Results, rows: pd.DataFrame, setting: str = "") -> list[str]:
    """The sentences for one variable's rows. `setting` opens each, such as "among targets, "."""
    tests = main_tests(rows).dropna(subset="p")
    if tests.empty:
        return []
    if len(tests) > IN_FULL:
        return _together(results, tests, setting)
    sentences, rows = [], rows.assign(claimed=is_claimed(rows))
    for row in rows.dropna(subset="p").to_dict("records"):
        if row["term"] == row["variable"] or row["claimed"]:
            several = results.design["modality"].nunique() > 1 or "form" in row
            where = f"for {place_name(row)}, " * several
            said = effect_clause(results, row) if row["claimed"] else null_clause(results, row)
            sentences.append(capitalised(f"{setting}{where}{said}, {statistics_text(row)}."))
    return sentences


def not_ruled_out(rows: pd.DataFrame) -> list[str]:
    """For one variable's rows: how large an effect that was not detected could still be."""
    unclear = main_tests(rows).dropna(subset="ci_high").drop(claimed(rows).index, errors="ignore")
    if unclear.empty:
        return []
    low, high = (
        unclear.loc[at] for at in (unclear["ci_low"].idxmin(), unclear["ci_high"].idxmax())
    )
    return [
        f"An undetected effect of {variable_name(low['variable'])} is not ruled out: the data "
        f"allow a b from {estimate_text(low, 'ci_low')} to {estimate_text(high, 'ci_high')}."
    ]


def units_of(rows: pd.DataFrame) -> list[str]:
    """For one variable's rows. Each level has a unit of its own, which differs only in its name."""
    shown = rows[rows["unit"].ne("") & rows["p"].notna()]
    shown = shown[(shown["term"] == shown["variable"]) | is_claimed(rows)[shown.index]]
    units = list(shown["unit"].unique())
    return [f"The unit of b is {'; or '.join(units[:IN_FULL])}."] * (0 < len(units) <= IN_FULL)


def fit_notes(results: Results, rows: pd.DataFrame) -> list[str]:
    """What the model says of its own fits, once for all the places that it holds for."""
    sentences, tests = [], main_tests(rows)
    for (variable, note), alike in tests[tests["note"] != ""].groupby(
        ["variable", "note"], sort=False
    ):
        everywhere = len(alike) == (tests["variable"] == variable).sum()
        where = "" if everywhere else f" in {places(alike)}"
        said = str(note)[0].lower() + str(note)[1:]
        sentences.append(f"For {variable_name(str(variable))}{where}, {said}")
    return sentences


def places(rows: pd.DataFrame) -> str:
    return listing(dict.fromkeys(map(place_name, rows.to_dict("records"))), MOST_NAMED)


def _together(results: Results, tests: pd.DataFrame, setting: str) -> list[str]:
    count = len(tests)
    among = counted(count, "test") if "form" in tests else dimensions_counted(results.design, count)
    ways: dict[str, list[str]] = {}
    clear = claimed(tests).sort_values("statistic", key=abs, ascending=False)
    for row in clear.to_dict("records"):
        named = f"{place_name(row)} ({statistics_text(row, whole=False)})"
        ways.setdefault(effect_clause(results, row), []).append(named)
    sentences = [
        f"{setting}{said} in {len(named)} of {among}, after Holm’s correction: "
        f"{listing(named, MOST_NAMED)}."
        for said, named in ways.items()
    ]
    unclear = tests.drop(clear.index)
    if clear.empty:
        said = null_clause(results, tests.iloc[0])
        sentences.append(f"{setting}{said} in any of {among}, after Holm’s correction.")
    elif len(unclear) and not setting:
        sentences.append(f"{null_clause(results, tests.iloc[0])} in {places(unclear)}.")
    if len(leads := unclear[unclear["p"] < ALPHA]) and not setting:
        sentences.append(f"In {places(leads)}, p was under .05 only before that correction.")
    return [capitalised(sentence) for sentence in sentences]
