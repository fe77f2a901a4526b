"""Each model's correlation with people's choices, and the differences between models."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from analysis.stats.correlation import correlations, pearson
from analysis.stats.rates import selection_rates
from analysis.stats.reliability import split_half
from analysis.stats.responses import Responses
from analysis.stats.significance import ALPHA, PERMUTATIONS, holm
from predictor.sense.errors import SenseError
from predictor.sense.models.model import load_model
from predictor.sense.models.store import DEFAULT_MODEL
from predictor.sense.progress import Progress, silent

OWN = "the study's own"
"""The name of the ratings that are stored with the design."""
_SAME = 1e-4
"""An encoder's rounding moves a correlation less than this, and that is no lead."""


@dataclass(frozen=True, eq=False)
class Comparison:
    models: pd.DataFrame
    """Best first: `mean_r` and its interval, modalities `significant`, and the `ceiling`."""
    differences: pd.DataFrame
    """For each pair, how far the better `model` is above the `other`."""
    modalities: pd.DataFrame
    """Each model's r in each modality."""
    people: int
    left_out: int
    """Options that not every model could rate, or that nobody has seen."""


def compare_models(
    responses: Responses, names: Sequence[str] = (DEFAULT_MODEL,), progress: Progress = silent
) -> Comparison:
    """Rate the design's words with these stored models, and compare them as `compare_ratings`."""
    design, ratings = responses.design, {}
    for model in [load_model(name) for name in dict.fromkeys(names)]:
        column = pd.Index(model.dimensions).get_indexer(design["modality"])
        rated = model.rate(design["word"].tolist(), progress)[np.arange(len(design)), column]
        ratings[model.name] = np.where(column < 0, np.nan, rated)
    return compare_ratings(responses, ratings)


def compare_ratings(
    responses: Responses, ratings: Mapping[str, ArrayLike], permutations: int = PERMUTATIONS
) -> Comparison:
    """Compare the design's own ratings with others, given by name with one per row of the design.

    A model's score is the mean over modalities of its r with the selection rates. All models
    are scored on the same words. Intervals are a jackknife over words, which leaves a word out
    of every question at once, so they hold for new words and allow for words that repeat.
    """
    rates = selection_rates(responses)
    rated = pd.DataFrame({OWN: rates["rating"]} | dict(ratings), index=rates.index, dtype=float)
    for name in rated.columns[rated.isna().all()]:
        raise SenseError(f"The model {name} rates none of this study's words and modalities.")
    usable = rated.notna().all(axis=1) & rates["rate"].notna()
    comparable = [
        modality
        for modality, words in rates[usable].groupby("modality", sort=False)
        if len(words) > 3 and np.isfinite(pearson(rated.loc[words.index].T, words["rate"])).all()
    ]
    if not comparable:
        raise SenseError(
            "Nothing can be compared yet. It takes a modality with answers about 4 words or "
            "more, whose selection rates and ratings vary."
        )
    rates = rates[usable & rates["modality"].isin(comparable)]
    rated = rated.loc[rates.index]

    ceilings = split_half(responses)[["modality", "ceiling"]]
    columns = ["modality", "n", "r", "ci_low", "ci_high", "p", "p_permutation_holm"]
    each = {
        name: correlations(rates.assign(rating=rated[name]), permutations)[columns]
        for name in rated
    }
    modalities = pd.concat(each, names=["model"]).reset_index("model").merge(ceilings)
    means = pd.Series({name: table["r"].mean() for name, table in each.items()})
    ranked = means.sort_values(ascending=False, kind="stable").index
    without = _without_each_word(rates, rated)

    def significant(name: str, column: str) -> int:
        return int(((each[name][column] < ALPHA) & (each[name]["r"] > 0)).sum())

    models = pd.DataFrame(
        {"model": name, "mean_r": means[name]}
        | _jackknife(means[name], without[name])
        | {"significant": significant(name, "p")}
        | {"significant_holm": significant(name, "p_permutation_holm")}
        | {"modalities": len(comparable), "ceiling": modalities["ceiling"].mean()}
        for name in ranked
    ).drop(columns="p")
    differences = pd.DataFrame(
        [
            {"model": a, "other": b, "difference": means[a] - means[b]}
            | _jackknife(means[a] - means[b], without[a] - without[b], limit=2)
            for a, b in combinations(ranked, 2)
        ],
        columns=["model", "other", "difference", "ci_low", "ci_high", "p"],
    )
    differences["p_holm"] = holm(differences["p"])
    left_out = len(responses.design) - len(rates)
    return Comparison(models, differences, modalities, len(responses), left_out)


def _without_each_word(rates: pd.DataFrame, rated: pd.DataFrame) -> pd.DataFrame:
    """Each model's mean r, with one row for each word that is left out."""
    word, words = pd.factorize(rates["word"])
    rate, rating = rates["rate"].to_numpy(), rated.to_numpy().T
    parts = rates.groupby("modality").indices.values()
    total = np.zeros((len(words), len(rating)))
    for rows in parts:
        whole = pearson(rating[:, rows], rate[rows])
        own = np.unique(word[rows])
        kept = word[rows] != own[:, None]
        total += whole
        total[own] += np.nan_to_num(pearson(rating[:, None, rows], rate[rows], kept)).T - whole
    return pd.DataFrame(total / len(parts), columns=rated.columns)


def _jackknife(estimate: float, without: pd.Series, limit: float = 1) -> dict[str, float]:
    freedom = len(without) - 1
    error = np.sqrt(freedom * without.var(ddof=0))
    low, high = (estimate + stdtrit(freedom, [0.025, 0.975]) * error).clip(-limit, limit)
    p = 2 * stdtr(freedom, -abs(estimate) / error) if error > _SAME else np.nan
    return {"ci_low": low, "ci_high": high, "p": p}
