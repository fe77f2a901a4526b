"""The results that a bundle holds beside the answers that give them."""

import pandas as pd

from analysis.formats.exporting.records import Export
from analysis.planning.planned import planned_analysis
from analysis.stats.effects import effects
from analysis.stats.responses import Responses
from analysis.stats.scores import item_scores

EFFECTS = "analysis/effects.csv"

_MEANINGS = {
    "dimension": "What was judged.",
    "item": "The item.",
    "cue": "The item that was shown or played above it.",
    "n": "How often the included people judged it.",
    "score": "Its selection rate, best-worst score or mean rating. Empty if nobody judged it.",
    "ci_low": "The lower end of the 95% interval.",
    "ci_high": "The upper end of the 95% interval.",
    "term": "The variable, or one of its levels against the reference.",
    "estimate": "The effect, in the unit given.",
    "se": "Its standard error.",
    "statistic": "t, or F where df_term is above 1.",
    "p": "Two-sided. Empty if the model could not be fitted: the note says why.",
    "p_holm": "p with Holm's correction over the dimensions.",
    "df": "The test's (denominator) degrees of freedom.",
    "df_term": "The term's degrees of freedom.",
    "people": "How many people the model had.",
    "items": "How many items it had.",
    "answers": "How many answers it had.",
    "variable": "The predictor that the term belongs to.",
    "level": "The level that the term is of, if the predictor is categorical.",
    "reference": "The level that it is compared with.",
    "unit": "What the estimate measures.",
    "sd_items": "The standard deviation between items.",
    "sd_people": "The standard deviation between people's means.",
    "sd_slopes": "The standard deviation between people's own effects.",
    "sd_residual": "The standard deviation that is left.",
    "note": "What a reader should know about the fit.",
    "predictor": "A variable of the planned model.",
    "simulated": "1, since a program made up the answers.",
}


def results_of(export: Export, responses: Responses) -> dict[str, pd.DataFrame]:
    """By path. A study without answers, or with nothing to test, has fewer."""
    if not len(responses):
        return {}
    plan = planned_analysis(export.study, responses.design, simulated=export.simulated)
    tables = {"analysis/item_scores.csv": item_scores(responses)}
    if len(found := effects(responses, plan.predictors)):
        tables[EFFECTS] = found
        if plan.predictors:
            tables["analysis/predictors.csv"] = pd.DataFrame({"predictor": plan.predictors})
    marks = {"simulated": 1} if export.simulated else {}
    return {path: table.assign(**marks) for path, table in tables.items()}


def result_columns(table: pd.DataFrame) -> dict[str, str]:
    return {name: _MEANINGS[name] for name in table}
