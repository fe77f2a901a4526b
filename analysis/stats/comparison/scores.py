"""Each model's correlation with people's choices, and the differences between models."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from analysis.stats.correlation import correlations, pearson
from analysis.stats.rates import scored_words
from analysis.stats.reliability import split_half
from analysis.stats.responses import Responses
from analysis.stats.scores import item_scores
from analysis.stats.significance import ALPHA, PERMUTATIONS, ROUNDING, affordable, holm
from predictor.sense.errors import SenseError
from predictor.sense.models.card import MANY, language_in
from predictor.sense.models.model import load_model
from predictor.sense.models.store import MODELS, model_for
from predictor.sense.progress import Progress, silent
from predictor.sense.questions.design import has_ratings, lengths_in, units_in
from predictor.sense.wording import listing
from predictor.sense.words.languages import language_named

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
    """Words that not every model could rate, or that nobody has seen."""


def compare_models(
    responses: Responses,
    names: Sequence[str] = (),
    progress: Progress = silent,
    language: str | None = None,
) -> Comparison:
    """Rate the design's words with these stored models, and compare them as `compare_ratings`.

    Each must suit the words' `language`, which is that of the models unless it is given.
    """
    theirs = (code for name in names if (code := language_in(MODELS.read(name))) != MANY)
    language = language_named(language or next(theirs, "")).code
    names = [model_for(language, name) for name in names] or [model_for(language)]
    design, ratings = responses.design, {}
    written = lengths_in(design).notna().to_numpy()
    if not written.any():
        raise SenseError("A model rates written words, and this study's items are not.")
    code, words = pd.factorize(design["word"].where(written))
    for model in [load_model(name) for name in dict.fromkeys(names)]:
        column = pd.Index(model.dimensions).get_indexer(design["modality"])
        if (column < 0).all():
            raise SenseError(
                f"The model {model.name} rates none of this study's dimensions. It rates "
                f"{listing(model.dimensions, 12)}, and the study asks about "
                f"{listing(design['modality'].unique(), 12)}.",
                "model",
            )
        if (taught := model.fitted_to(words.tolist())).mean() > 0.5:
            raise SenseError(
                f"The model {model.name} has learned from this study's words, as answers or as "
                "norms, so they cannot test it. Its page says how it does on held-out words."
            )
        rated = model.rate(words.tolist(), progress)[code, column]
        ratings[model.name] = np.where((column >= 0) & written & ~taught[code], rated, np.nan)
    return compare_ratings(responses, ratings)


def compare_ratings(
    responses: Responses, ratings: Mapping[str, ArrayLike], permutations: int = PERMUTATIONS
) -> Comparison:
    """Compare the design's own ratings, if any, with others: by name, one per row of the design.

    A model's score is the mean over modalities of its r with the item scores. All models
    are scored on the same words. Intervals are a jackknife over words, which leaves a word out
    of every question at once, so they hold for new words and allow for words that repeat.
    """
    design = responses.design
    if "cue" in design and design["cue"].fillna("").ne("").any():
        raise SenseError("Models cannot be compared where questions have cues, which none can see.")
    rates = scored_words(responses, item_scores(responses))
    own = {OWN: design["rating"]} if has_ratings(design) else {}
    rated = pd.DataFrame(own | dict(ratings), index=design.index, dtype=float)
    if (total := len(rates)) < len(design):
        rated = rated.groupby(units_in(design)[0]).first()
    if len(empty := rated.columns[rated.isna().all()]):
        raise SenseError(f"The model {empty[0]} rates none of this study's words and modalities.")
    usable = rated.notna().all(axis=1) & rates["rate"].notna()
    comparable = [
        modality
        for modality, words in rates[usable].groupby("modality", sort=False)
        if len(words) > 3 and np.isfinite(pearson(rated.loc[words.index].T, words["rate"])).all()
    ]
    if not comparable:
        raise SenseError(
            "Nothing can be compared yet. It takes a modality with answers about 4 words or "
            "more, whose scores and ratings vary."
        )
    rates = rates[usable & rates["modality"].isin(comparable)]
    rated = rated.loc[rates.index]

    ceilings = split_half(responses)[["modality", "ceiling"]]
    columns = ["modality", "n", "r", "ci_low", "ci_high", "p", "p_permutation_holm"]
    shuffles = affordable(rates, permutations)
    each = {
        name: correlations(rates.assign(rating=rated[name]), shuffles)[columns] for name in rated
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
    left_out = total - len(rates)
    return Comparison(models, differences, modalities, len(responses), left_out)


def _without_each_word(rates: pd.DataFrame, rated: pd.DataFrame) -> pd.DataFrame:
    """Each model's mean r, with one row for each word that is left out."""
    word, words = pd.factorize(rates["word"])
    parts = rates.groupby("modality").indices.values()
    total = np.zeros((len(words), rated.shape[1]))
    for rows in parts:
        x, y = rated.to_numpy()[rows], rates[["rate"]].to_numpy()[rows]
        x, y = np.broadcast_arrays(x - x.mean(axis=0), y - y.mean())
        terms = np.stack([np.ones(x.shape), x, y, x * x, y * y, x * y], axis=1)
        own = np.zeros((len(words), *terms.shape[1:]))
        np.add.at(own, word[rows], terms)
        n, sx, sy, xx, yy, xy = (terms.sum(axis=0) - own).swapaxes(0, 1)
        xx, yy, xy = xx - sx * sx / n, yy - sy * sy / n, xy - sx * sy / n
        total += xy / np.sqrt(np.where(np.minimum(xx, yy) > ROUNDING, xx * yy, np.inf))
    return pd.DataFrame(total / len(parts), columns=rated.columns)


def _jackknife(estimate: float, without: pd.Series, limit: float = 1) -> dict[str, float]:
    freedom = len(without) - 1
    error = np.sqrt(freedom * without.var(ddof=0))
    low, high = (estimate + stdtrit(freedom, [0.025, 0.975]) * error).clip(-limit, limit)
    p = 2 * stdtr(freedom, -abs(estimate) / error) if error > _SAME else np.nan
    return {"ci_low": low, "ci_high": high, "p": p}
