"""What the mixed model shows. A claim needs a p under .05 after Holm's correction."""

from typing import Any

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
from analysis.stats.wording import capitalised
from predictor.sense.wording import counted, listing

IN_FULL = 3
"""With more tests of one variable than this, sentences give the gist and a table the rest."""
MOST_NAMED = 12
SINGULAR = (
    "A fit with a variance at zero is singular, but equals that of the simpler model without the "
    "variance, so its test stands."
)


def main_tests(effects: pd.DataFrame) -> pd.DataFrame:
    """One row for each variable on each dimension: not those of its single levels."""
    return effects[effects["term"] == effects["variable"]]


def is_claimed(effects: pd.DataFrame) -> pd.Series:
    """For each row. A row with no p is no claim, and nor is a level whose variable is none."""
    keys = [effects[key] for key in ("dimension", "form", "role", "control") if key in effects]
    clear = effects["p_holm"] < ALPHA
    whole = clear & (effects["term"] == effects["variable"])
    return clear & whole.groupby([*keys, effects["variable"]]).transform("any").astype(bool)


def is_worded(effects: pd.DataFrame) -> pd.Series:
    """Every variable's test gets a sentence, but a single level only if it is claimed."""
    return effects["p"].notna() & ((effects["term"] == effects["variable"]) | is_claimed(effects))


def claimed(effects: pd.DataFrame) -> pd.DataFrame:
    return main_tests(effects[is_claimed(effects)])


def tested_effects(results: Results) -> pd.DataFrame:
    """What the findings rest on. In a study of forms, that is each form's own test."""
    return results.form_tests if len(results.form_tests) else results.effects


def effect_findings(results: Results, rows: pd.DataFrame, setting: str = "") -> list[str]:
    """The sentences for one variable's rows. `setting` opens each, such as "among targets, ".

    What the model says of a fit stands beside it: always for a claim, or where there is no test.
    """
    noted = is_claimed(rows) | rows["p"].isna() | (not setting)
    singular = rows.loc[noted & rows["p"].notna(), "note"].str.contains("variance .*zero").any()
    sentences = _tests_told(results, rows, setting) + fit_notes(rows, noted, setting)
    return [*sentences, SINGULAR] if singular else sentences


def _tests_told(results: Results, rows: pd.DataFrame, setting: str) -> list[str]:
    tests = main_tests(rows).dropna(subset="p")
    if tests.empty:
        return []
    if len(tests) > IN_FULL:
        return _together(results, tests, setting, len(tests) < len(main_tests(rows)))
    sentences, rows = [], rows.assign(claimed=is_claimed(rows))
    several = results.design["modality"].nunique() > 1 or "form" in rows
    for row in rows[is_worded(rows)].to_dict("records"):
        where = f"for {place_name(row)}, " * several
        said = effect_clause(results, row) if row["claimed"] else null_clause(results, row)
        test = statistics_text(row, corrected=len(tests) > 1)
        sentences.append(capitalised(f"{setting}{where}{said}, {test}."))
    return sentences


def not_ruled_out(rows: pd.DataFrame) -> list[str]:
    """For one variable's rows: how large an effect that was not detected could still be."""
    tests = main_tests(rows)
    unclear = tests.dropna(subset="ci_high").drop(claimed(rows).index, errors="ignore")
    if unclear.empty:
        return []
    low, high = (
        unclear.loc[at] for at in (unclear["ci_low"].idxmin(), unclear["ci_high"].idxmax())
    )
    where = f" in {places(unclear)}" * (len(unclear) < len(tests))
    allow = "the 95% CI runs" if len(unclear) == 1 else "together, the 95% CIs run"
    return [
        f"An undetected effect of {variable_name(low['variable'])} is not ruled out{where}: "
        f"{allow} from {estimate_text(low, 'ci_low')} to {estimate_text(high, 'ci_high')}."
    ]


def units_of(rows: pd.DataFrame) -> list[str]:
    """A variable's levels share a unit, but for their names."""
    units: dict[str, str] = {}
    for row in rows[rows["unit"].ne("") & rows["p"].notna()].to_dict("records"):
        unit = row["unit"]
        if row["term"] != row["variable"]:
            unit = unit.replace(f" {row['level']} minus ", " each level minus ")
        units.setdefault(unit, variable_name(row["variable"]))
    if len(units) > 1:
        each = (f"for {name}, {unit}" for unit, name in units.items())
        return [f"The unit of b is, {'; '.join(each)}."]
    return [f"The unit of b is {unit}." for unit in units]


def fit_notes(rows: pd.DataFrame, which: Any = True, setting: str = "") -> list[str]:
    """What the model says of the fits that `which` marks, once for all the places it holds for."""
    sentences, tests = [], main_tests(rows.assign(shown=which))
    notes = tests.assign(note=tests["note"].str.split(r"(?<=\.) (?=[A-Z])")).explode("note")
    for (variable, note), alike in notes[notes["shown"] & notes["note"].ne("")].groupby(
        ["variable", "note"], sort=False
    ):
        everywhere = len(alike) == (tests["variable"] == variable).sum()
        where = "" if everywhere else f" in {places(alike)}"
        said = str(note)[0].lower() + str(note)[1:]
        sentences.append(capitalised(f"{setting}for {variable_name(str(variable))}{where}, {said}"))
    return sentences


def places(rows: pd.DataFrame) -> str:
    return listing(dict.fromkeys(map(place_name, rows.to_dict("records"))), MOST_NAMED)


def _together(results: Results, tests: pd.DataFrame, setting: str, partly: bool) -> list[str]:
    count = len(tests)
    among = counted(count, "test") if "form" in tests else dimensions_counted(results.design, count)
    among += " that could be tested" * partly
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
        sentences.append(f"{setting}{said} in any of the {among}, after Holm’s correction.")
    elif len(unclear) and not setting:
        sentences.append(f"{null_clause(results, tests.iloc[0])} in {places(unclear)}.")
    if len(leads := unclear[unclear["p"] < ALPHA]) and not setting:
        sentences.append(f"In {places(leads)}, p was under .05 only before that correction.")
    return [capitalised(sentence) for sentence in sentences]
