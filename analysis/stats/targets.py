"""Are targets chosen more often than chance?"""

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from analysis.stats.rates import by_modality
from analysis.stats.significance import ROUNDING, holm
from predictor.sense.questions.design import is_target

ALL = "all"
COLUMNS = [
    *("modality", "targets", "rate", "chance", "ci_low", "ci_high", "p", "p_holm"),
    *("difference", "difference_low", "difference_high"),
]


def target_rates(rates: pd.DataFrame) -> pd.DataFrame:
    """The targets' mean selection rate against chance, per modality and in a last row, "all".

    The unit is the word, not the answer: some words attract everyone for reasons of their own,
    and testing single answers against chance would take that for an effect. `difference` is b in

        rate = (a constant for each question) + b · [the word is a target] + error,

    with a t-test and 95% interval on (words - questions - 1) degrees of freedom. A question's
    rates have a fixed sum, so b also fixes `rate`: with 3 targets in 7, it is 3/7 + 4b/7.
    `p_holm` is corrected over the modalities.

    >>> rates = pd.DataFrame({"question": "Q1", "modality": "visual", "rate": [.8, .6, .4, .2],
    ...                       "role": ["target", "target", "distractor", "distractor"]})
    >>> target_rates(rates)[["modality", "rate", "chance", "difference", "p"]].round(2)
      modality  rate  chance  difference     p
    0   visual   0.7     0.5         0.4  0.11
    1      all   0.7     0.5         0.4  0.11
    """
    parts = [*by_modality(rates), (ALL, rates[rates["rate"].notna()])]
    rows = [{"modality": modality} | _against_chance(words) for modality, words in parts]
    table = pd.DataFrame(rows).reindex(columns=COLUMNS)
    table["p_holm"] = np.append(holm(table["p"].iloc[:-1]), np.nan)
    return table


def _against_chance(words: pd.DataFrame) -> dict:
    rate, target = words["rate"].to_numpy(), is_target(words).to_numpy()
    question, questions = pd.factorize(words["question"])
    if not target.any():
        return {"targets": 0}

    def question_mean(values: np.ndarray) -> np.ndarray:
        return (np.bincount(question, values) / np.bincount(question))[question]

    chance = question_mean(rate)[target].mean()
    row = {"targets": target.sum(), "rate": rate[target].mean(), "chance": chance}
    x, y = target - question_mean(target), rate - question_mean(rate)
    freedom = len(words) - len(questions) - 1
    if not x.any():
        return row
    row["difference"] = b = x @ y / (x @ x)
    unexplained = np.square(y - b * x).sum()
    if freedom < 1 or unexplained < ROUNDING:
        return row
    error = np.sqrt(unexplained / freedom / (x @ x))
    low, high = b + stdtrit(freedom, [0.025, 0.975]) * error
    scale = x @ x / target.sum()
    return row | {
        "ci_low": max(chance + scale * low, 0),
        "ci_high": min(chance + scale * high, 1),
        "p": 2 * stdtr(freedom, -abs(b / error)),
        "difference_low": low,
        "difference_high": high,
    }
