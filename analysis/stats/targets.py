"""Are targets chosen more often than chance?"""

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from analysis.stats.groups import groups_of
from analysis.stats.rates import by_modality
from analysis.stats.responses import Responses
from analysis.stats.significance import ROUNDING, holm
from predictor.sense.questions.design import is_target

ALL = "all"
COLUMNS = [
    *("modality", "targets", "rate", "chance", "ci_low", "ci_high", "p", "p_holm"),
    *("difference", "difference_low", "difference_high"),
]


def target_rates(rates: pd.DataFrame, responses: Responses | None = None) -> pd.DataFrame:
    """The targets' mean selection rate against chance, per modality and in a last row, "all".

    The unit is the word, not the answer: some words attract everyone for reasons of their own,
    and testing single answers against chance would take that for an effect. `difference` is b in

        rate = (a constant for each question) + b · [the word is a target] + error,

    with a t-test and 95% interval on (words - questions - 1) degrees of freedom. A question's
    rates have a fixed sum, so b also fixes `rate`: with 3 targets in 7, it is 3/7 + 4b/7.
    `p_holm` is corrected over the modalities. The `responses` that gave the rates add the doubt
    that comes from people who differ in how much they favour targets.

    >>> rates = pd.DataFrame({"question": "Q1", "modality": "visual", "rate": [.8, .6, .4, .2],
    ...                       "role": ["target", "target", "distractor", "distractor"]})
    >>> target_rates(rates)[["modality", "rate", "chance", "difference", "p"]].round(2)
      modality  rate  chance  difference     p
    0   visual   0.7     0.5         0.4  0.11
    1      all   0.7     0.5         0.4  0.11
    """
    seen = rates[rates["rate"].notna()]
    lean = is_target(seen) - is_target(seen).groupby(seen["question"]).transform("mean")
    rates = rates.assign(lean=lean)
    parts = [*by_modality(rates), (ALL, rates.loc[seen.index])]
    spreads = np.zeros(len(parts))
    if responses is not None and len(responses) > 1:
        modality = pd.factorize(rates["modality"])[0]
        spreads = np.hstack([_by_people(rates, responses, by) for by in (modality, 0 * modality)])
    rows = [
        {"modality": modality} | _against_chance(words, spread, len(responses or ()) - 1)
        for (modality, words), spread in zip(parts, spreads, strict=True)
    ]
    table = pd.DataFrame(rows).reindex(columns=COLUMNS)
    table["p_holm"] = np.append(holm(table["p"].iloc[:-1]), np.nan)
    return table


def _by_people(rates: pd.DataFrame, responses: Responses, group: np.ndarray) -> np.ndarray:
    """Each group's variance of Σ lean · rate over people, less the noise that its words show."""
    row, trial, count = responses.row, responses.trial, group.max() + 1
    lean, rate, shown = (rates[name].to_numpy(float)[row] for name in ("lean", "rate", "shown"))
    error, group = responses.mark - rate, group[row]

    def summed_squares(unit: np.ndarray, values: np.ndarray) -> np.ndarray:
        of_unit = np.zeros(unit.max() + 1, int)
        of_unit[unit] = group
        return np.bincount(of_unit, np.bincount(unit, values) ** 2, count)

    people = summed_squares(groups_of(responses.person, group), lean * error / shown)
    # Within an answer, whatever does not go with the role is noise. A pair has no such part.
    length = np.sqrt(np.bincount(trial, lean**2))[trial].clip(ROUNDING)
    along, size = summed_squares(trial, lean * error / length), np.bincount(trial)[trial]
    answers, options = np.bincount(group, 1 / size, count), np.bincount(group, minlength=count)
    free = options - 2 * answers
    across = (np.bincount(group, error**2, count) - along) / free.clip(1)
    noise = np.where(free > 0.5, across, along / answers.clip(1))
    return (people - noise * np.bincount(group, (lean / shown) ** 2, count)).clip(0)


def _against_chance(words: pd.DataFrame, by_people: float, others: int) -> dict:
    rate, target = words["rate"].to_numpy(), is_target(words).to_numpy()
    question, questions = pd.factorize(words["question"])
    if not target.any():
        return {"targets": 0}
    means = (np.bincount(question, rate) / np.bincount(question))[question]
    chance = means[target].mean()
    row = {"targets": target.sum(), "rate": rate[target].mean(), "chance": chance}
    x, y = words["lean"].to_numpy(), rate - means
    freedom = len(words) - len(questions) - 1
    if not x.any():
        return row
    row["difference"] = b = x @ y / (x @ x)
    unexplained = np.square(y - b * x).sum()
    if freedom < 1 or unexplained < ROUNDING:
        return row
    by_words = unexplained / freedom * (x @ x)
    error = np.sqrt(by_words + by_people) / (x @ x)
    if by_people:  # Satterthwaite's rule
        freedom = (by_words + by_people) ** 2 / (by_words**2 / freedom + by_people**2 / others)
    low, high = b + stdtrit(freedom, [0.025, 0.975]) * error
    scale = x @ x / target.sum()
    return row | {
        "ci_low": max(chance + scale * low, 0),
        "ci_high": min(chance + scale * high, 1),
        "p": 2 * stdtr(freedom, -abs(b / error)),
        "difference_low": low,
        "difference_high": high,
    }
