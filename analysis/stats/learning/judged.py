"""What a study's answers say about its words, in the one form that every task can give."""

import unicodedata

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from analysis.stats.reliability import split_half
from analysis.stats.responses import Responses
from analysis.stats.scores import item_scores
from predictor.sense.learning.fitting import centred
from predictor.sense.questions.design import lengths_in, units_in
from predictor.sense.words.plain import normalise

FEWEST_COMPARISONS = 3
_LEAST_RELIABLE, _UNKNOWN = 0.1, 0.5
_BETWEEN = " -'’"


def judged_words(responses: Responses) -> pd.DataFrame:
    """The table that `teach` takes. Scores vary by 1 on each dimension, whatever the task.

    Pictures, names of files and choices under a cue say nothing about a spelling, and are left out.
    """
    unit, units = units_in(responses.design)
    table = item_scores(responses).assign(group=_groups(responses, unit, units))
    table["word"] = table["item"].map(normalise)
    spelled = lengths_in(units).notna() & table["word"].map(_is_no_code)
    uncued = units.filter(["cue"]).astype(object).fillna("").eq("").all(axis=1)
    table = table[spelled & uncued & (table["n"] > 0)].reset_index(drop=True)
    table["score"] = centred(
        table["score"].to_numpy(), table["group"].to_numpy(), np.ones(len(table))
    )

    by_dimension = table.assign(square=table["score"] ** 2, rarity=1 / table["n"]).groupby(
        "dimension"
    )
    freedom = by_dimension["group"].transform("size") - by_dimension["group"].transform("nunique")
    spread = np.sqrt(by_dimension["square"].transform("sum") / freedom)
    halves = split_half(responses).set_index("modality").reindex(table["dimension"])
    reliable = halves["reliability"].fillna(_UNKNOWN).clip(lower=_LEAST_RELIABLE).to_numpy()
    error = (1 - reliable) / (table["n"] * by_dimension["rarity"].transform("mean"))
    table = table.assign(
        score=table["score"] / spread,
        weight=1 / (reliable + error),
        ceiling=halves["ceiling"].to_numpy(),
    )
    telling = (freedom >= FEWEST_COMPARISONS) & (spread > 1e-9) & table.duplicated("group", False)
    return table.loc[telling, ["dimension", "word", "group", "score", "weight", "ceiling"]]


def _is_no_code(word: str) -> bool:
    """Hindi, Thai and others write vowels as marks, which `isalpha` does not take for letters."""
    return all(each in _BETWEEN or unicodedata.category(each)[0] in "LM" for each in word)


def _groups(responses: Responses, unit: np.ndarray, units: pd.DataFrame) -> np.ndarray:
    """Choices compare only the items that answered questions link. Ratings compare them all."""
    if not responses.task.relative:
        return pd.factorize(units["modality"])[0]
    seen = np.flatnonzero(responses.total())
    question = pd.factorize(responses.design["question"])[0]
    shape = len(units), question.max() + 1
    stands_in = csr_array((np.ones(len(seen)), (unit[seen], question[seen])), shape)
    return connected_components(stands_in @ stands_in.T, directed=False)[1]
