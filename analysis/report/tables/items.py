"""Tables that describe the items and their scores."""

from functools import partial
from operator import itemgetter

import pandas as pd

from analysis.report.tables.table import (
    HOLM,
    Columns,
    Table,
    count,
    heading,
    measure,
    place,
    table_of,
    where,
)
from analysis.stats.levels import level_means
from analysis.stats.naming import dimension_title, score_text
from analysis.stats.results import Results
from analysis.stats.wording import MISSING, amount, between, capitalised, interval, number, p_value


def scores_table(results: Results) -> Table | None:
    scores = results.item_scores.dropna(subset="score").groupby("dimension")["score"]
    rows = results.reliability.join(scores.agg(["mean", "std", "min", "max"]), on="dimension")
    score = partial(score_text, results.task)
    columns: Columns = {
        "Items": partial(count, "items"),
        "Judgements per item": lambda row: between([row["fewest"], row["most"]], "{:,}".format),
        "M": lambda row: score(row["mean"]),
        "SD": lambda row: score(row["std"]),
        "Range": lambda row: between([row["min"], row["max"]], score),
        "Reliability": lambda row: number(row["reliability"]),
    }
    note = "Reliability is split-half, with the Spearman–Brown correction."
    note += " An item counts once under each cue." * ("cue" in results.item_scores)
    if unjudged := results.item_scores["n"].eq(0).sum():
        note += f" Items that nobody judged are left out: {unjudged:,}."
    title = f"The items’ {results.task.score_name}s"
    return table_of(title, rows, {heading(results): place}, columns, note)


def correlations_table(results: Results) -> Table | None:
    if results.correlations.empty or results.correlations["r"].isna().all():
        return None
    columns: Columns = {
        "n": partial(count, "n"),
        "r": lambda row: number(row["r"]),
        "95% CI": lambda row: interval(row["ci_low"], row["ci_high"]),
        "Permutation p": lambda row: p_value(row["p_permutation"]),
        HOLM: lambda row: p_value(row["p_permutation_holm"]),
        "Partial r": lambda row: number(row["r_partial"]),
        "Partial p": lambda row: p_value(row["p_partial"]),
    }
    title = f"Correlation of {results.task.score_name} with predicted rating, over items"
    note = (
        "The partial r holds length constant, and its permutation p is not corrected. No p here "
        "allows for differences between people, so no claim rests on them."
    )
    stubs: Columns = {heading(results): lambda row: dimension_title(row["modality"])}
    return table_of(title, results.correlations, stubs, columns, note)


def matching_table(results: Results) -> Table | None:
    rows = results.matching
    if rows.empty:
        return None
    keys = [key for key in ("dimension", "form") if key in rows]
    one, other, d = (rows[name].map(amount) for name in ("mean_targets", "mean_distractors", "d"))
    cells = rows.assign(cell=one + " / " + other + " (" + d + ")")
    wide = cells.set_index([*keys, "variable"])["cell"].unstack(sort=False).fillna(MISSING)
    columns: Columns = {measure(name): itemgetter(name) for name in wide}
    note = "Each cell has the targets’ mean / the distractors’ mean, and Cohen’s d in brackets."
    title = "How alike the targets and distractors were"
    return table_of(title, wide.reset_index(), {heading(results): place}, columns, note)


def item_table(results: Results, rows: pd.DataFrame, total: int) -> Table | None:
    """Of some of one dimension's `total` item scores, each with its `role` and `rating`."""
    score = partial(score_text, results.task)
    named_by = [key for key in ("item", "cue", "role") if key in rows and rows[key].ne("").any()]
    stubs: Columns = {capitalised(key): itemgetter(key) for key in named_by}
    columns: Columns = {
        "n": partial(count, "n"),
        capitalised(results.task.score_name): lambda row: score(row["score"]),
        "95% CI": lambda row: interval(row["ci_low"], row["ci_high"], score),
    }
    if rows["rating"].notna().any():
        columns["Predicted rating"] = lambda row: number(row["rating"])
    note = f"These are the two ends of the order. The file item_scores.csv has all {total:,}."
    title = f"{dimension_title(rows['dimension'].iloc[0])}: each item’s score"
    return table_of(title, rows, stubs, columns, note * (len(rows) < total))


def levels_table(results: Results) -> Table | None:
    if not results.predictors:
        return None
    rows = level_means(results.design, results.item_scores, results.effects)
    score = partial(score_text, results.task)
    stubs: Columns = where(results) | {
        "Category": lambda row: f"{measure(row['variable'])}: {row['level']}"
    }
    if rows["option"].ne("").any():
        stubs["Option"] = itemgetter("option")
    columns: Columns = {
        "n": partial(count, "items"),
        "M": lambda row: score(row["mean"]),
        "SD": lambda row: score(row["sd"]),
    }
    title = f"The items’ {results.task.score_name}s by category"
    once = ", counted once under each cue" * ("cue" in results.item_scores)
    return table_of(title, rows, stubs, columns, f"n = the number of items{once}.")
