"""What the report's templates show."""

from typing import Any

import pandas as pd

from analysis.report.background import CROWD
from analysis.report.contents import Contents
from analysis.report.drawing import file_names
from analysis.report.tables import effects, items
from analysis.stats.effects.terms import predictors_in
from analysis.stats.findings import objections
from analysis.stats.naming import dimension_noun, dimension_title
from analysis.stats.results import Results
from predictor.sense.questions.design import is_target, units_in

TABLE_2_MARGIN = 0.10
"""The paper's Table 2 lists n-grams whose P_H is this far above the mean rate."""
MOST_ROWS = 200
"""Of items or n-grams on one dimension. The CSV files have them all."""


def page_context(contents: Contents, images: dict[str, str]) -> dict[str, Any]:
    results, controls = contents.results, contents.results.controls
    ngrams = _rows(results.sublexical)
    roles = {"Among": lambda row: f"{row['role'].capitalize()}s"}
    return {
        "study": contents.study,
        "simulated": contents.simulated,
        "flow": contents.flow,
        "plan": contents.plan,
        "background": contents.background,
        "crowd": CROWD,
        "results": results,
        "noun": dimension_noun(results.design),
        "images": images,
        "variables": predictors_in(results.design),
        "tables": {
            "effects": effects.effects_table(contents),
            "spread": effects.spread_table(results),
            "exclusions": effects.exclusions_table(contents),
            "levels": items.levels_table(results),
            "scores": items.scores_table(results),
            "matching": items.matching_table(results),
        },
        "controls": [
            {"question": question, "sentences": sentences, "table": table}
            for question, sentences, table in (
                (
                    "Is it only length, or only a real word in disguise?"
                    if "resemblance" in set(controls.held["control"])
                    else "Is it only length?",
                    objections.held_findings(results),
                    effects.held_table(results),
                ),
                (
                    "What does resemblance to real words predict alone?",
                    objections.resemblance_findings(results),
                    effects.tests_table(results, "Resemblance alone", controls.resemblance),
                ),
                (
                    "Is it only that targets differ from distractors?",
                    objections.role_findings(results),
                    effects.tests_table(results, "Within each role", controls.within_roles, roles),
                ),
                (
                    "Is it particular to what was asked?",
                    objections.crossed_findings(results),
                    effects.crossed_table(results),
                ),
            )
            if table
        ],
        "dimensions": _dimensions(results, images),
        "modalities": _modalities(results, images),
        "targets": _rows(results.targets),
        "forms": _rows(results.forms),
        "table_2": [row for row in ngrams if row["above_mean"] > TABLE_2_MARGIN][:MOST_ROWS],
    }


def _dimensions(results: Results, images: dict[str, str]) -> list[dict[str, Any]]:
    names, shown = file_names(results), []
    units = results.item_scores.assign(**units_in(results.design)[1][["role", "rating"]])
    for dimension, rows in units.dropna(subset="score").groupby("dimension", sort=False):
        ranked, name = rows.sort_values("score", ascending=False), names[str(dimension)]
        if len(ranked) > MOST_ROWS:
            ranked = pd.concat([ranked.head(MOST_ROWS // 2), ranked.tail(MOST_ROWS // 2)])
        shown.append(
            {
                "name": dimension_title(str(dimension)),
                "image": images.get(f"scores_{name}") or images.get(f"words_{name}"),
                "table": items.item_table(results, ranked, len(rows)),
            }
        )
    return shown


def _modalities(results: Results, images: dict[str, str]) -> list[dict[str, Any]]:
    """What the paper's tables show of each modality, the strongest correlation first."""
    if results.correlations.empty:
        return []
    names = file_names(results)
    rows = _rows(results.correlations.sort_values("r", ascending=False, kind="stable"))
    targets = results.words[is_target(results.words)].dropna(subset="rating")
    targets = targets.sort_values("rating", ascending=False, kind="stable")
    for row in rows:
        modality = row["modality"]
        row |= {
            "top_target": next(iter(_rows(targets, modality, 1)), None),
            "sublexical": next(iter(_rows(results.sublexical_correlations, modality)), None),
            "ngrams": _rows(results.sublexical, modality, MOST_ROWS),
            "ngram_image": images.get(f"ngrams_{names[modality]}"),
        }
    return rows


def _rows(table: pd.DataFrame, modality: str = "", most: int | None = None) -> list[dict[Any, Any]]:
    some = table[table["modality"] == modality] if modality and len(table) else table
    return some.iloc[:most].to_dict("records")
